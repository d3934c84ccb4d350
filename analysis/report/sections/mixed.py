"""The conditions compared over items as well as people."""

from analysis.findings.analyse import Findings
from analysis.report import apa
from analysis.report.blocks import Blocks, Heading, Paragraph, see
from analysis.report.text import counted, italic, label, listing, sentences, the_conditions
from analysis.report.wording.claims import pairwise
from analysis.report.wording.names import during, middle
from analysis.report.wording.tables import family_rows, results_table
from analysis.stats.learning import STEP
from analysis.stats.mixed import FORMULA, MixedModel
from analysis.stats.result import NotComputable

TERMS = {
    "participant": "participants",
    "participant_slope": "participants’ slopes",
    "cue": "cues",
    "cue_by_condition": "cues within conditions",
}


def paper(findings: Findings) -> Blocks:
    if not findings.families("regret", "accuracy"):
        return
    models, fitted = _models(findings), _fitted(findings)
    singular = [f"the {label(block)} block" for block, model in fitted.items() if block and model.singular]
    yield Heading("Generalisation over items")
    yield Paragraph(
        sentences(
            "A logistic mixed model of each answer on condition and trial, fitted "
            f"{'for each block ' * bool(findings.blocks)}by Laplace’s approximation, had crossed random "
            "effects of participants and cues, and let the effect of condition vary by "
            f"cue{see('mixed')}." * bool(fitted),
            *(_outcome(findings, block, model) for block, model in models.items()),
            f"The fit was singular in {listing(singular)}, and is reported unsimplified." if singular else "",
            "No simpler model took its place, so the results hold for these items only."
            * (len(fitted) < len(models)),
        )
    )


def _outcome(findings: Findings, block: str, model: MixedModel | NotComputable) -> str:
    if isinstance(model, NotComputable):
        return (
            f"A mixed model over participants and cues could not be fitted{during(block)}, because {model}."
        )
    measure = f"accuracy in the middle of the {label(block)} block" if block else middle(block)
    return sentences(
        pairwise(findings, "mixed", measure, few=1, block=block, named=bool(block)),
        *(
            f"The model leaves out {the_conditions([name])}{during(block)}, because there {why}."
            for name, why in model.left_out.items()
            if name in findings.present
        ),
        "" if block else _singular(model),
    )


def supplement(findings: Findings) -> Blocks:
    yield Heading("Mixed model")
    where = "block" if findings.blocks else "quiz"
    for number, (block, model) in enumerate(_fitted(findings).items()):
        spreads = listing(
            f"{apa.number(sd)} for {TERMS.get(term) or label(term)}" for term, sd in model.spreads.items()
        )
        data = (
            f"{counted(model.answers, 'answer')}{during(block)} from "
            f"{counted(sum(model.people.values()), 'participant')} on {counted(model.cues, 'cue')}"
        )
        yield Paragraph(
            sentences(
                f"It was also fitted to {data}."
                if number
                else f"The model, {FORMULA}, was fitted with a logit link to {data}; {italic('t')} is the "
                f"distance from mid-{where} in units of {STEP} trials.",
                f"The standard deviations of the random effects, in log odds, were {spreads}.",
                ""
                if model.correlation is None
                else f"People’s levels and slopes correlated at {apa.number(model.correlation, 2, True)}.",
                _singular(model),
                *(f"The fitting program warned: “{remark}”" for remark in model.remarks),
            )
        )
    yield results_table(
        "mixed",
        f"Accuracy in Mid-{where.title()}, Over Participants and Cues",
        family_rows(findings, "mixed", 3),
        f"Wald tests. {apa.EFFECTS['odds_ratio']} is the ratio of the odds of a correct answer.",
        estimate="Log odds",
        effect="odds_ratio",
    )


def _models(findings: Findings) -> dict[str, MixedModel | NotComputable]:
    return findings.block_models or {"": findings.mixed_model}


def _fitted(findings: Findings) -> dict[str, MixedModel]:
    return {block: model for block, model in _models(findings).items() if isinstance(model, MixedModel)}


def _singular(model: MixedModel) -> str:
    if not model.singular:
        return ""
    zero = [TERMS[term] for term in model.singular if term in TERMS]
    what = [f"the variance was estimated as zero for {listing(zero)}"] if zero else []
    what += ["participants’ levels and slopes correlated perfectly"] * ("correlation" in model.singular)
    return f"The fit was singular ({'; '.join(what)}), and is reported unsimplified."
