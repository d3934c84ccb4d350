"""Can people isolate their intent?"""

from collections.abc import Sequence

from analysis.findings.analyse import Findings
from analysis.findings.questions import ranked
from analysis.report import apa
from analysis.report.text import brief_listing, from_tests, label, listing, sentences, the_conditions
from analysis.report.wording.answers import UNDECIDED
from analysis.report.wording.caveats import told
from analysis.report.wording.claims import MOST
from stimuli.plan.ids import TestId

# For a difference in regret: the verdict, and what it means.
DIFFERENCES = {
    "hint_helped": (
        "A plainer hint reduced errors.",
        "People who can notice their first impulse and act against it would show this, but so would people "
        "who pick the word that seems less related. Choices alone cannot tell the two apart.",
    ),
    "reversed": (
        "A plainer hint increased errors.",
        "The theory predicts the opposite, that a plainer hint about the first impulse lowers regret.",
    ),
    "mixed": ("The evidence is mixed.", "The theory predicts that every plainer hint lowers regret."),
    "other_contrasts": (
        "The conditions mattered, but the report cannot say why.",
        "These are not the dissertation’s contrasts, so their bearing on intent depends on what the "
        "conditions told people.",
    ),
    "undercut": (UNDECIDED, "That cannot be credited to the conditions."),
}


def isolable(findings: Findings) -> list[str]:
    answer = findings.questions["isolable"]
    if answer.verdict == "untested":
        said = [
            UNDECIDED,
            "The answer needs a comparison of regret between conditions, and none was possible.",
        ]
    elif answer.verdict in ("no_difference", "no_benefit"):
        said = [
            UNDECIDED
            if answer.verdict == "no_difference"
            else "The hints did not bring the published benefit.",
            headline(findings),
            _largest_gap(findings, answer.tests),
            "That does not show that people cannot isolate their intent: the conditions may have had no "
            "effect for another reason, or one too small for this sample to reveal.",
        ]
    else:
        verdict, meaning = DIFFERENCES[answer.verdict]
        said = [verdict, _lower_regret(findings, answer.tests), meaning]
    if any(findings.results[id].welch_disagrees for id in answer.tests):
        said.append(told(findings, "welch"))
    if intent := findings.intent:
        said.append(
            "Asked directly, participants reported the strong associate as their intent on "
            f"{apa.share(intent.estimate('strong_intent'), ' of trials')}, and chose against what they "
            f"reported on {apa.share(intent.estimate('countered'))}."
        )
    return said


def headline(findings: Findings) -> str:
    """What the conditions did to regret, in a sentence."""
    answer = findings.questions["isolable"]
    if answer.verdict in ("no_difference", "no_benefit"):
        return "No pair of conditions that was tested differed significantly in regret."
    if answer.verdict == "untested":
        return ""
    doubt = DIFFERENCES["undercut"][1] if answer.verdict == "undercut" else ""
    return sentences(_lower_regret(findings, answer.tests), doubt)


def _lower_regret(findings: Findings, pairs: Sequence[TestId]) -> str:
    if len(pairs) > MOST:
        named = brief_listing([" than in ".join(map(label, pair)) for pair in ranked(findings, pairs)])
        return f"Regret was lower in {named}{from_tests(*pairs)}."
    mean, found = findings.compared.groupby("condition")["regret"].mean(), ranked(findings, pairs)

    def described(names: list[str]) -> str:
        return f"{the_conditions(names)} ({apa.M} = {listing(apa.number(mean[name]) for name in names)})"

    clauses = [
        f"lower in {described([better])} than in {described([high for low, high in found if low == better])}"
        for better in dict.fromkeys(low for low, _ in found)
    ]
    return f"Regret was {', and '.join(clauses)}{from_tests(*pairs)}."


def _largest_gap(findings: Findings, pairs: Sequence[TestId]) -> str:
    gaps = {id: gap for id in pairs if (gap := findings.results[id].estimate)}
    id = max(gaps, key=lambda id: abs(gaps[id].value))
    size = apa.interval(gaps[id], between=" wrong answers, unadjusted 95% CI ")
    return f"The largest difference, {' minus '.join(map(label, id.groups))}, was {size}{from_tests(id)}."
