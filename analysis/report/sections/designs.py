"""What changed while the study ran, who took which design, and whether it matters."""

from collections.abc import Iterator
from itertools import pairwise

from analysis.dataset.study import Design
from analysis.findings.analyse import Findings
from analysis.findings.measures import counts
from analysis.report.blocks import Blocks, Heading, Notice, Paragraph, Table, ref
from analysis.report.text import bold, capital, counted, label, listing, sentences, title
from analysis.report.wording import claim, pair_rows, result_row, results_table
from analysis.stats.result import Result

SETTINGS = {
    "trials": "number of trials",
    "time_limit_s": "time limit in seconds",
    "refill": "refilling of slots",
    "ethics": "ethics details",
    "triplets": "word list",
    "consent_version": "consent text",
    "pay.base": "base pay",
    "pay.bonus": "bonus",
    "pay.currency": "currency",
    "pay.minutes": "stated duration",
}


def notice(findings: Findings) -> Notice:
    designs = findings.dataset.designs
    changed = dict.fromkeys(name for pair in pairwise(designs) for name, _, _ in _changes(*pair))
    return Notice(
        sentences(
            bold(f"This report pools {len(designs)} designs."),
            f"They differ in: {listing(changed)}." if changed else "The data do not say how they differ.",
            f"{ref('designs')} shows who took which.",
            "Regret is a count, and so is larger in a longer quiz." if SETTINGS["trials"] in changed else "",
            _robustness(findings),
            "To analyse one design alone, add --design and its ID to the command.",
        )
    )


def blocks(findings: Findings) -> Blocks:
    designs = findings.dataset.designs
    if len(designs) < 2:
        return
    ids = [design["id"] for design in designs]
    taken, analysed = (
        counts(people["design"], people["condition"], ids, findings.conditions)
        for people in (findings.dataset.randomised, findings.people)
    )
    changes = [
        capital("; ".join(_describe(*change) for change in _changes(*pair))) or "Not recorded"
        for pair in pairwise(designs)
    ]
    rows = [
        [id, change, *(f"{taken.at[id, name]} ({analysed.at[id, name]})" for name in findings.conditions)]
        for id, change in zip(ids, ["—", *changes], strict=True)
    ]
    overall = findings.tests["design_adjusted_by_condition"]
    yield Heading("Designs", level=1)
    yield Paragraph(
        sentences(
            "The study changed while it ran, and each participant kept the design that they began with "
            f"({ref('designs')}).",
            claim(
                overall,
                "the comparison of conditions within designs",
                "with design adjusted for, the share of wrong answers differed between conditions",
                "with design adjusted for, the share of wrong answers did not differ significantly between "
                "conditions",
            ),
            _robustness(findings),
            f"{ref('design_tests')} has the tests.",
        )
    )
    yield Table(
        "designs",
        "Participants in Each Design",
        ["Design", "Change from the design above", *map(title, findings.conditions)],
        rows,
        "Cells count those who consented and, in parentheses, those analysed.",
        text_columns=2,
    )
    yield results_table(
        "design_tests",
        "Share of Wrong Answers by Condition, Adjusted for Design",
        [result_row("All conditions", overall), *pair_rows(findings, "design_adjusted", 3)],
        "Each row tests condition in a two-way analysis of variance with design as the other factor.",
        effect="partial_eta_squared",
    )


def design_changes(findings: Findings, test: str) -> str:
    """What adjusting for design does to a test of regret, given by the end of its id. Empty if nothing."""
    pooled, adjusted = findings.tests[f"regret{test}"], findings.tests.get(f"design_adjusted{test}")
    if adjusted is None or not isinstance(pooled, Result):
        return ""
    if not isinstance(adjusted, Result):
        return "cannot be checked"
    if pooled.significant != adjusted.significant:
        return "becomes significant" if adjusted.significant else "is no longer significant"
    if pooled.significant and adjusted.estimate and adjusted.estimate.value * pooled.statistic < 0:
        return "reverses"
    return ""


def _robustness(findings: Findings) -> str:
    if not isinstance(findings.tests["regret_by_condition"], Result):
        return ""
    names = {"_by_condition": "the overall test"} | {
        f":{a}-{b}": f"{label(a)} against {label(b)}" for a, b in findings.pairs
    }
    if failed := [
        f"{name} {change}" for id, name in names.items() if (change := design_changes(findings, id))
    ]:
        return bold(f"The results on regret do not all hold with design adjusted for: {listing(failed)}.")
    return "The conclusions on regret are the same with design adjusted for."


def _changes(before: Design, after: Design) -> Iterator[tuple[str, object, object]]:
    if len(before) == 1 or len(after) == 1:  # study.json does not describe one of them
        return
    old, new = _settings(before), _settings(after)
    for name in dict.fromkeys([*old, *new]):
        if old.get(name) != new.get(name):
            yield name, old.get(name), new.get(name)


def _settings(design: Design) -> dict[str, object]:
    """Every setting under a readable name, including any that a later version adds."""
    flat = {key: value for key, value in design.items() if key not in ("id", "pay", "texts", "conditions")}
    flat |= {f"pay.{key}": value for key, value in design.get("pay", {}).items()}
    flat |= {f"{key} text": [value] for key, value in design.get("texts", {}).items()}
    flat |= {"consent_version": [flat.get("consent_version"), flat.pop("consent text", None)]}
    flat["conditions"] = [condition["name"] for condition in design.get("conditions", [])]
    for condition in design.get("conditions", []):
        flat[f"hint in the {condition['name']} condition"] = [condition.get("hint")]
        flat[f"asking for intent in the {condition['name']} condition"] = condition.get("measure_intent")
    return {SETTINGS.get(key) or label(key): value for key, value in flat.items()}


def _describe(name: str, old: object, new: object) -> str:
    if name == SETTINGS["triplets"] and isinstance(old, list) and isinstance(new, list):
        return f"{name} ({counted(sum(item not in old for item in new), 'item')} new or changed)"
    if type(old) in (int, float) and type(new) in (int, float):
        form = ".2f" if name == SETTINGS["pay.base"] else "g"
        return f"{name} ({old:{form}} to {new:{form}})"
    return name
