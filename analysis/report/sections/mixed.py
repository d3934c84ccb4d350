"""The conditions compared over items as well as people."""

from analysis.findings.analyse import Findings
from analysis.report import apa
from analysis.report.blocks import Blocks, Heading, Paragraph, see
from analysis.report.text import counted, italic, label, listing, sentences, the_conditions
from analysis.report.wording.claims import pairwise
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
    model = findings.mixed_model
    if not findings.family("regret"):
        return
    yield Heading("Generalisation over items")
    if isinstance(model, NotComputable):
        yield Paragraph(
            f"A mixed model over participants and cues could not be fitted, because {model}. No simpler "
            "model took its place, so the results hold for these items only."
        )
        return
    yield Paragraph(
        sentences(
            "A logistic mixed model of each answer on condition and trial, fitted by Laplace’s "
            "approximation, had crossed random effects of participants and cues, and let the effect of "
            f"condition vary by cue{see('mixed')}.",
            pairwise(findings, "mixed", "accuracy in mid-quiz", few=1),
            *(
                f"The model leaves out {the_conditions([name])}, because there {why}."
                for name, why in model.left_out.items()
                if name in findings.present
            ),
            _singular(model),
        )
    )


def supplement(findings: Findings) -> Blocks:
    model = findings.mixed_model
    if isinstance(model, NotComputable):
        return
    spreads = listing(
        f"{apa.number(sd)} for {TERMS.get(term) or label(term)}" for term, sd in model.spreads.items()
    )
    yield Heading("Mixed model")
    yield Paragraph(
        sentences(
            f"The model, {FORMULA}, was fitted with a logit link to {counted(model.answers, 'answer')} from "
            f"{counted(sum(model.people.values()), 'participant')} on {counted(model.cues, 'cue')}; "
            f"{italic('t')} is the distance from mid-quiz in units of {STEP} trials.",
            f"The standard deviations of the random effects, in log odds, were {spreads}.",
            ""
            if model.correlation is None
            else f"People’s levels and slopes correlated at {apa.number(model.correlation, bounded=True)}.",
            _singular(model),
            *(f"The fitting program warned: “{remark}”" for remark in model.remarks),
        )
    )
    yield results_table(
        "mixed",
        "Accuracy in Mid-Quiz, Over Participants and Cues",
        family_rows(findings, "mixed", 3),
        f"Wald tests. {apa.EFFECTS['odds_ratio']} is the ratio of the odds of a correct answer.",
        estimate="Log odds",
        effect="odds_ratio",
    )


def _singular(model: MixedModel) -> str:
    if not model.singular:
        return ""
    zero = [TERMS[term] for term in model.singular if term in TERMS]
    what = (
        f"the variance was estimated as zero for {listing(zero)}"
        if zero
        else "participants’ levels and slopes correlated perfectly"
    )
    return f"The fit was singular ({what}), and is reported unsimplified."
