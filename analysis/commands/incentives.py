import json
from pathlib import Path

import click


@click.command()
@click.argument("source", metavar="DIAGRAM.toml")
@click.option(
    "--protected", multiple=True, metavar="NAME", help="Check counterfactual fairness with respect to NAME."
)
@click.option("--out", type=click.Path(path_type=Path), help="Draw the diagram in a .png, .svg or .pdf file.")
@click.option("--json", "as_json", is_flag=True, help="Print only JSON.")
def command(source: str, protected: tuple[str, ...], out: Path | None, as_json: bool) -> None:
    """Find the incentives in a causal influence diagram.

    The file names a decision, its utilities, and either edges or fully specified variables. The built-in
    examples quiz-bonus and quiz-contrary-bonus can stand in for it.
    """
    from analysis.causal.incentives import criteria
    from analysis.causal.incentives.diagram import build_diagram
    from analysis.causal.layout import named_lists
    from analysis.causal.scm.builder import check_known
    from analysis.causal.scm.schema import blame, locate, read_model_file

    file = read_model_file(locate(source))
    with blame(source):
        diagram, problem = build_diagram(file)
        for name in protected:
            check_known(name, list(diagram.graph))
        model = None
        if problem:
            from analysis.causal.incentives import findings

            model = findings.examine(problem, protected, bool(file.variables[problem.decision].mechanisms))
    possible = criteria.incentives(diagram)
    if out:
        from analysis.causal.incentives.drawing import draw
        from stimuli.support.output import staged_file

        with staged_file(out) as path:
            draw(diagram, possible, path)
    if as_json:
        click.echo(json.dumps(possible | {"model": model} if model else possible, indent=2))
        return
    click.echo(f"Incentives that the diagram allows\n\n{named_lists(possible)}\n")
    if model:
        click.echo(findings.describe(model) + "\n")
    for name in () if model else protected:
        verdict = "Perhaps no" if name in possible["response"] else "In every model, some"
        click.echo(f"{verdict} optimal policy is counterfactually fair with respect to {name}.\n")
    click.echo(f"The drawing is in {out}." if out else "Add --out FILE.png for a drawing.")
