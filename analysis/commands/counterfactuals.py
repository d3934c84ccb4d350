import json
from pathlib import Path
from typing import Any

import click


@click.command()
@click.argument("scenario")
@click.option("--query", "queries", multiple=True, help='For a model, a query such as "P(Y[X=1]=1 | X=0)".')
@click.option("--action", default="action", show_default=True, help="For records, the action's column.")
@click.option(
    "--outcome", default="outcome", show_default=True, help="For records, the 0 or 1 outcome's column."
)
@click.option(
    "--intent", "intents", multiple=True, help="For records, an intent's column.  [default: intent, intent_*]"
)
@click.option(
    "--min-kappa",
    type=click.FloatRange(0, 1),
    default=0.9,
    show_default=True,
    help="For records, the agreement at which actors count as equivalent.",
)
@click.option("--json", "as_json", is_flag=True, help="Print only JSON.")
def command(
    scenario: str,
    queries: tuple[str, ...],
    action: str,
    outcome: str,
    intents: tuple[str, ...],
    min_kappa: float,
    as_json: bool,
) -> None:
    """Print observational, experimental and intent-specific reward tables.

    SCENARIO is a model in a TOML file, trial records in a CSV or Excel file, or one of these:

    \b
    greedy-casino  paradoxical-switching  greedier-casino
    paradoxical-switching-4  confounded-physicians  quiz
    """
    from stimuli.tables import SUFFIXES, UNREAD_SUFFIXES

    if Path(scenario).suffix.lower() not in SUFFIXES + UNREAD_SUFFIXES:
        data, text = _answer(scenario, queries) if queries else _tabulate(scenario)
    elif queries:
        raise click.UsageError("--query needs a model, and this is a file of records.")
    else:
        from analysis.causal.counterfactuals.estimates import estimate_tables
        from analysis.causal.counterfactuals.records import read_records
        from analysis.causal.counterfactuals.text import describe_estimates

        data = estimate_tables(read_records(Path(scenario), action, outcome, intents), min_kappa)
        text = describe_estimates(data)
    click.echo(json.dumps(data, indent=2) if as_json else text)


def _tabulate(scenario: str) -> tuple[dict[str, Any], str]:
    from analysis.causal.bandits.scenario import load_bandit
    from analysis.causal.counterfactuals.exact import exact_tables
    from analysis.causal.counterfactuals.text import describe_exact

    tables = exact_tables(load_bandit(scenario))
    return tables, describe_exact(tables)


def _answer(scenario: str, queries: tuple[str, ...]) -> tuple[dict[str, Any], str]:
    from analysis.causal.bandits.scenario import load_natural_model
    from analysis.causal.scm.query import answer
    from analysis.causal.scm.schema import blame

    model, answers = load_natural_model(scenario), {}
    for query in queries:
        with blame(f"--query {query[:80]}"):
            answers[query] = round(answer(model, query), 15)
    return {"queries": answers}, "\n".join(f"{query} = {p:.6g}" for query, p in answers.items())
