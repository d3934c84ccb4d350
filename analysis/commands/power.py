import json
from pathlib import Path

import click

_PATH = click.Path(path_type=Path)


@click.command()
@click.option("--pilot", metavar="DATA", type=_PATH, help="Take the effects from this data folder.")
@click.option("--design", metavar="ID", help="Use only the pilot's participants who took this design.")
@click.option("--power", default=0.8, show_default=True, help="The wanted chance of finding each effect.")
@click.option("--alpha", default=0.05, show_default=True, help="The two-sided significance level.")
@click.option("--exclusion-rate", type=float, help="The share who will be lost.  [default: as in the source]")
@click.option("--curve", metavar="FILE", type=_PATH, help="Draw the power curves: .png, .pdf or .svg.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(
    pilot: Path | None,
    design: str | None,
    power: float,
    alpha: float,
    exclusion_rate: float | None,
    curve: Path | None,
    as_json: bool,
) -> None:
    """Size the next study, from the published effects or a pilot's."""
    if design and not pilot:
        raise click.UsageError("--design chooses among a pilot's designs. Give --pilot too.")
    from analysis.power import pilot_effects, plan_study, published_effects, summary

    plan = plan_study(
        pilot_effects(pilot, design) if pilot else published_effects(), power, alpha, exclusion_rate
    )
    if curve:
        from analysis.power.figure import save_curves

        save_curves(plan, curve)
    click.echo(json.dumps(summary.as_json(plan), indent=2) if as_json else summary.as_text(plan))
