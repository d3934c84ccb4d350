"""Over odd data sets, no sentence names a group, a model or an n that its result did not use."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest

from analysis.report.blocks import Paragraph, texts
from analysis.report.contents import compose
from analysis.report.text import plain
from analysis.report.text import tests_in as reported_in
from stimuli.plan.file import parse_plan
from tests.analysis.findings.intent.simulated import simulate_intent
from tests.analysis.simulated import findings_of

NAMES = ["no_hint", "weak_hint", "strong_hint", "amber", "beige", "coral", "denim"]
PLAN = parse_plan(
    """hypotheses = [
        {name = "H1", test = "regret:no_hint-weak_hint", direction = "positive", smallest_d = 0.5},
        {name = "H2", test = "chance:no_hint", direction = "either", smallest_d = 0.5},
    ]""",
    "plan.toml",
)
# The words for each model, and the families whose results would bear them out.
MODELS = {
    "logistic model": ("learning",),
    "Welch’s test on its coefficients": ("learning_by_condition",),
    "Conditions were compared by analysis of variance": ("regret_by_condition",),
    "come from linear models": ("intent_drift", "countering_trend"),
    "The model of the time": ("countering_cost",),
    "A logistic mixed model": ("mixed",),
    "regressed on the trial number": ("slope",),
}


def odd_study(seed):
    """1 to 7 conditions of 0 to 60 people, with ceilings, and gaps in times, strategies and intents."""
    rng = np.random.default_rng(seed)
    names = NAMES[: 1 + seed % 7]
    sizes = rng.choice([1, 2, 3, 4, 8, 20, 60], len(names), p=[0.15, 0.2, 0.15, 0.15, 0.2, 0.1, 0.05])
    effects = dict(zip(names, rng.uniform(-0.3, 0.3, len(names)), strict=True))
    people, trials = simulate_intent(sizes, seed, conditions=effects, lost=rng.choice([0, 0.2]))
    trials = trials[trials["trial"] <= rng.choice([1, 12, 12, 20])].copy()
    for name in names:
        members = people["condition"] == name
        theirs = trials["participant"].isin(people.loc[members, "participant"])
        match rng.integers(10):
            case 0:
                people.loc[members, "exclusion"] = "age"
            case 1:
                trials.loc[theirs, "correct"] = 1
            case 2:
                trials.loc[theirs, "interrupted"] = 1
            case 3:
                people.loc[members, "strategy"] = None
            case 4:
                trials.loc[theirs, ["intent", "intent_rt_ms"]] = None
    if seed % 2:
        return findings_of(people, trials)
    findings = findings_of(people, trials.drop(columns=["intent", "intent_rt_ms"]), mixed=True)
    return replace(findings, plan=PLAN)


def check_basis(id, result, findings):
    """The result's own n and degrees of freedom come from the test, not from the record of who it used."""
    basis = result.basis
    assert sum(basis.sizes.values()) == result.n, id
    if result.distribution == "F" and id.family != "design_adjusted":
        assert result.df[0] == len(basis.compared) - 1, id
    if basis.model == "student":
        assert result.df == (result.n - 2,), id
    if id.family.endswith("_by_condition") and "intent" not in id and "countered" not in id:
        assert {*basis.sizes, *basis.left_out} == set(findings.conditions), id


def check_sentence(sentence, findings):
    bases = [findings.results[id].basis for id in reported_in(sentence)]
    used, words = {name for basis in bases for name in basis.compared}, plain(sentence)
    named = {name for name in NAMES if name.replace("_", " ") in words.lower()}
    assert named <= used, words
    if re.search("between conditions|(each|any) condition", words):
        assert used == set(findings.conditions), words
    sizes = {size for basis in bases for size in (*basis.sizes.values(), sum(basis.sizes.values()))}
    stated = re.findall(r"\b[nN] = (\d+)|(\d+) analysed participants", words)
    assert {int(a or b) for a, b in stated} <= sizes, words


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(21))
def test_every_sentence_keeps_to_what_was_computed(seed):
    findings = odd_study(seed)
    for id, result in findings.results.items():
        check_basis(id, result, findings)

    page = compose(findings).page
    for paragraph in (block.text for block in page if isinstance(block, Paragraph)):
        for sentence in re.split(r"(?<=\.) (?=[A-Z])", paragraph):
            if reported_in(sentence):
                check_sentence(sentence, findings)
            else:
                assert (
                    not re.search(r"[tF²]\([\d., N=]+\) =", plain(sentence)) or "Welch’s version" in sentence
                )
        for id in reported_in(paragraph):
            for name in set(findings.results[id].basis.left_out) & set(findings.present):
                assert re.search(f"{name.replace('_', ' ')}[^.]* missing from", plain(text_of(page))), id

    text = plain(text_of(page))
    for words, families in MODELS.items():
        assert words not in text or any(map(findings.family, families)), words
    if len(findings.people):
        stated = re.search(r"analysed (\d+) participants? in (\d) condition", text).groups()
        assert tuple(map(int, stated)) == (len(findings.people), findings.people["condition"].nunique())
    assert not re.search(r"\bnan\b|\{|None\b", text)
    assert json.dumps(findings.as_json(), allow_nan=False)

    # Nothing is dropped, but for refits and the published slope test, which have a use only at times.
    always = {id for id in findings.results if not id.startswith(("randomised_", "published_", "exclusion_"))}
    assert always <= set(reported_in(text_of(page)))


def text_of(blocks):
    return "\n".join(text for block in blocks for text in texts(block))
