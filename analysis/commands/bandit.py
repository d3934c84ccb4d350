import json
import sys
from pathlib import Path

import click


class _SeveralAgents(click.Command):
    """Lets one --agent take several names, which click's options cannot do."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spread, listing = [], False
        for previous, argument in zip(["", *args], args, strict=False):
            if argument.startswith("-"):
                listing = argument.partition("=")[0] == "--agent"
            elif listing and previous != "--agent":
                spread.append("--agent")
            spread.append(argument)
        return super().parse_args(ctx, spread)


@click.command(cls=_SeveralAgents)
@click.argument("scenario")
@click.option(
    "--agent",
    "agents",
    multiple=True,
    metavar="NAME...",
    help="rdt, cdt, rdt-plus, rdt-star, fused, hi-rdt, epsilon-greedy, ucb1, exp3, intent or random. "
    "With several actors, name one: rdt-p1.  [default: the RDT and CDT agents]",
)
@click.option("--trials", type=click.IntRange(1, 1_000_000), default=1000, show_default=True)
@click.option("--runs", type=click.IntRange(1, 100_000), default=1000, show_default=True)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="A folder for the figures.")
@click.option("--json", "as_json", is_flag=True, help="Print only JSON.")
def command(
    scenario: str, agents: tuple[str, ...], trials: int, runs: int, seed: int, out: Path | None, as_json: bool
) -> None:
    """Simulate agents on a bandit with unobserved confounders.

    SCENARIO comes before --agent. It is a TOML file, or one of these:

    \b
    greedy-casino  paradoxical-switching  greedier-casino
    paradoxical-switching-4  confounded-physicians  quiz
    """
    from analysis.causal.bandits.roster import default_agents, find_player
    from analysis.causal.bandits.scenario import load_bandit
    from analysis.causal.bandits.simulation import simulate
    from analysis.causal.layout import grid

    bandit = load_bandit(scenario)
    players = {name.lower(): find_player(bandit, name.lower()) for name in agents or default_agents(bandit)}
    with click.progressbar(
        length=trials * len(players), label="Simulating", file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        results = {name: simulate(bandit, p, trials, runs, seed, bar.update) for name, p in players.items()}
    summaries = {name: result.summary() for name, result in results.items()}
    document = json.dumps(
        {"scenario": scenario, "trials": trials, "runs": runs, "seed": seed, "agents": summaries}, indent=2
    )
    title = f"{Path(scenario).stem}: {runs:,} simulated runs of {trials:,} trials"
    if out:
        from analysis.causal.bandits.figures import save_curves, save_figures
        from stimuli.support.output import staged_folder

        with staged_folder(out) as folder:
            save_figures(results, title, folder)
            save_curves(results, folder / "curves.csv")
            (folder / "bandit.json").write_text(document + "\n", encoding="utf-8")
    if as_json:
        click.echo(document)
        return
    rows = [
        [name, *("-" if x is None else f"{x:.2f}" for x in row.values())] for name, row in summaries.items()
    ]
    click.echo(f"{title}\n\n{grid([['agent', 'regret', 'SD', 'SE', 'optimal at the end'], *rows])}\n")
    click.echo(f"The figures are in {out}." if out else "Add --out DIR for the figures.")
