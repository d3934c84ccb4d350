import json
from pathlib import Path

import click
from click.core import ParameterSource

from stimuli.support.console import working

_PATH = click.Path(path_type=Path)


@click.command()
@click.option("--d", type=float, help="Size for this effect, as Cohen's d, between every two conditions.")
@click.option(
    "--plan", "plan_file", metavar="FILE", type=_PATH, help="Size for the hypotheses of a plan.toml."
)
@click.option(
    "--study",
    metavar="DATA",
    type=_PATH,
    help="Check the plan against this rehearsal or export of its study.",
)
@click.option("--pilot", metavar="DATA", type=_PATH, help="Take the effects from this data folder.")
@click.option("--design", metavar="ID", help="Use only the pilot's participants who took this design.")
@click.option("--power", default=0.8, show_default=True, help="The wanted chance of finding each effect.")
@click.option("--alpha", default=0.05, show_default=True, help="The two-sided significance level.")
@click.option("--exclusion-rate", type=float, help="The share who will be lost.  [default: as in the source]")
@click.option("--curve", metavar="FILE", type=_PATH, help="Draw the power curves: .png, .pdf or .svg.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(
    d: float | None,
    plan_file: Path | None,
    study: Path | None,
    pilot: Path | None,
    design: str | None,
    power: float,
    alpha: float,
    exclusion_rate: float | None,
    curve: Path | None,
    as_json: bool,
) -> None:
    """Size the next study, for the published effects, a pilot's, a chosen one or a plan."""
    if design and not pilot:
        raise click.UsageError("--design chooses among a pilot's designs. Give --pilot too.")
    if study and not plan_file:
        raise click.UsageError("--study checks a plan against its study. Give --plan too.")
    sets_alpha = click.get_current_context().get_parameter_source("alpha") is not ParameterSource.DEFAULT
    if plan_file and (d is not None or sets_alpha):
        raise click.UsageError(
            "A plan has its own smallest_d and alpha. Change them there, or leave --plan out."
        )
    from analysis import power as sizing
    from analysis.dataset.load import load_everyone
    from analysis.findings.plan.fit import in_planned_order, plan_for, refuse_the_untestable
    from analysis.power import rules, summary
    from stimuli.plan.file import read_plan

    source = sizing.pilot_effects(pilot, design) if pilot else sizing.published_effects()
    if plan_file:
        planned, conditions = read_plan(plan_file), None
        if study:
            dataset = in_planned_order(load_everyone(study), plan_file)
            plan_for(dataset, plan_file)
            refuse_the_untestable(planned, dataset)
            conditions = dataset.conditions
            click.echo("\n".join(rules.in_words(planned, dataset)) + "\n", err=as_json)
            if not (planned.hypotheses or as_json or curve):
                return click.echo("The plan has no hypothesis to size.")
        plan = sizing.plan_for_hypotheses(planned, source, power, exclusion_rate, conditions)
    elif d is not None:
        plan = sizing.plan_for_effect(d, source, power, alpha, exclusion_rate)
    else:
        with working("Simulating the tests"):
            plan = sizing.plan_study(source, power, alpha, exclusion_rate)
    if curve:
        from analysis.power.figure import save_curves

        save_curves(plan, curve)
    click.echo(json.dumps(summary.as_json(plan), indent=2) if as_json else summary.as_text(plan))
    if (
        plan_file
        and planned.exclude.model_dump(exclude_defaults=True)
        and not pilot
        and exclusion_rate is None
    ):
        click.echo(
            f"\nThe {plan.exclusion_rate:.1%} who are lost are those of the published study, and do not "
            "allow for the plan's own exclusions.\nGive the share that you expect with --exclusion-rate.",
            err=as_json,
        )
