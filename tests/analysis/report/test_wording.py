import numpy as np
import pandas as pd
import pytest

import analysis
from analysis.report.text import plain
from analysis.report.wording.claims import claim
from analysis.stats import means
from analysis.stats.result import Result
from stimuli.plan.ids import TestId
from tests.analysis.report.reading import read, text_of, under
from tests.analysis.simulated import design, findings_of, simulate, study, write

ID = TestId("regret")


def hints(no, weak, strong):
    return {"no_hint": no, "weak_hint": weak, "strong_hint": strong}


@pytest.mark.parametrize(
    ("effects", "answer"),
    [
        (hints(0, 0, 1), "A plainer hint reduced errors. Regret was lower in the strong hint condition"),
        (hints(0, 0, 0), "These data do not decide. No pair of conditions that was tested differed"),
        (hints(1, 0, 0), "A plainer hint increased errors. Regret was lower in the no hint condition"),
        (hints(0, -1, 1), "The evidence is mixed."),
        ({"red": 0, "blue": 1}, "The conditions mattered, but the report cannot say why."),
    ],
)
def test_the_first_answer_follows_the_effect(effects, answer):
    assert f"isolate their intent?\n{answer}" in text_of(findings_of(*simulate(effects, seed=3)))


@pytest.mark.parametrize(
    ("learning", "word"), [(0.4, "rose"), (0, "showed no significant trend"), (-0.4, "fell")]
)
def test_no_trend_decides_whether_intent_is_reactive(learning, word):
    assert (
        f"These data do not decide. Intent itself was not recorded. Over the trials, accuracy {word} in "
        f"{'each' if learning else 'any'} condition."
    ) in text_of(findings_of(*simulate(learning=learning, seed=3)))


@pytest.mark.parametrize(
    ("countering", "skill", "answer"),
    [
        (3, 0, "Most do not, by their own account."),
        (27, 1, "Most do, by their own account, and accuracy agrees."),
    ],
)
def test_the_third_answer_follows_the_accounts(countering, skill, answer):
    people, trials = simulate({"no_hint": skill}, seed=3)
    people["strategy"] = np.where(people.index < countering, "counter_intent", "guessing")
    assert f"unprompted?\n{answer}" in text_of(findings_of(people, trials))


def test_a_rise_that_stays_below_chance_is_not_success():
    people, trials = simulate({"no_hint": -1.5}, learning=0.4, seed=3)
    text = text_of(findings_of(people.assign(strategy="counter_intent"), trials))
    assert "but accuracy does not show it" in text and "below chance, and accuracy rose" in text


def test_a_difference_that_welch_doubts_decides_nothing():
    people, trials = simulate({"no_hint": 0, "strong_hint": 0}, n=[55, 4], skill_sd=0, seed=3)
    wrong = dict(zip(people["participant"][55:], (2, 4, 25, 30), strict=True))
    few = trials["participant"].isin(wrong)
    trials.loc[few, "correct"] = (trials["trial"] > trials["participant"].map(wrong))[few].astype(int)
    said = under(text_of(findings_of(people, trials)), "1. Can people isolate their intent?")
    assert said.startswith("These data do not decide.") and "Welch’s test, which allows unequal" in said


def test_strategies_are_described_in_the_direction_found():
    people, trials = simulate({"intent": 1, "counter_intent": 0})
    text = text_of(findings_of(people.assign(strategy=people["condition"], condition="no_hint"), trials))
    assert "these comparisons are descriptive" in text
    assert "had lower regret than those who reported the counter-intent strategy" in text


def test_wording_follows_the_adjusted_p():
    result = Result("t", 2.2, (50,), 0.03, 52, p_holm=0.09, family_size=3)
    assert plain(claim(ID, result, "it rose", "it did not")) == "It did not, t(50) = 2.20, pHolm = .090."


def test_a_disagreement_with_welch_is_told():
    result = means.anova({"many": np.tile([9, 10, 11], 10), "few": np.array([5, 16, 27])})
    text = plain(claim(ID, result, "regret differed between conditions", ""))
    assert text.startswith("Regret differed between conditions, F(1, 31)")
    assert "Welch’s version, which allows unequal variances, disagrees: it was not significant" in text


def test_flow_shows_attrition_and_flags_exclude_nobody(tmp_path):
    people, trials = simulate(n=20)
    people.loc[:9, "exclusion"] = "incomplete"
    people.loc[[20, 40, 41], "exclusion"] = ["country", "preview", "bot"]
    text = read(tmp_path, people.assign(flag_fast=people.index >= 57), trials)
    for line in (
        "Consented | 20 | 20 | 19 | 59",
        "Dropped out: had not finished | 10 | 0 | 0 | 10",
        "Excluded by hand: bot | 0 | 0 | 1 | 1",
        "Analysed | 10 | 19 | 18 | 47",
        "Implausibly fast answers | 0 | 0 | 3 | 3",
        "The dropout rate differed between conditions",
        "The conditions lost different shares of their participants",
    ):
        assert line in text


def test_the_method_claims_only_what_study_json_says(tmp_path):
    data = simulate(n=3, trials=12)
    bare = read(tmp_path / "bare", *data)
    assert not any(word in bare for word in ("Prolific", "USD", "at random to", "ethics"))
    told = read(
        tmp_path / "told", *data, study(design(trials=12, ethics={"board": "IRB 2", "protocol": "7"}))
    )
    for claimed in (
        "on Prolific",
        "1.20 USD plus 0.01 USD",
        "IRB 2 (protocol 7)",
        "had 12 trials, not 50",
        "“Hint number 2.”",
    ):
        assert claimed in told


def test_a_difference_that_the_designs_made_is_not_credited_to_the_hint(tmp_path):
    hard = simulate({"no_hint": -1, "strong_hint": -1}, n=[30, 5], prefix="a")
    easy = simulate({"no_hint": 1, "strong_hint": 1}, n=[5, 30], prefix="b")
    people = pd.concat([hard[0].assign(design="d1"), easy[0].assign(design="d2")])
    second = design("d2", time_limit_s=60)
    second["conditions"][2]["hint"] = "A new hint."
    data = (people, pd.concat([hard[1], easy[1]]), study(design(), second))

    text = read(tmp_path, *data)
    top, rest = text.split("What the data say")
    assert "They differ in: time limit in seconds and hint in the strong hint condition" in top
    assert "no hint against strong hint is no longer significant" in top
    assert "isolate their intent?\nThese data do not decide." in rest
    assert "d1 | — | 30 (30) | 0 (0) | 5 (5)" in rest
    assert "An answer later than" not in rest

    alone = read(tmp_path, *data, design="d2")
    assert "35 participants" in alone
    assert "An answer later than 60 s" in alone


def test_an_erasure_is_no_withdrawal_and_a_language_is_a_departure(tmp_path):
    people, trials = simulate(n=3)
    people.loc[0, "exclusion"] = "erased"
    text = read(tmp_path, people, trials, study(design(language="de")))
    assert "The dropouts include 1 whose answers were erased." in text
    assert "The study was in German, not English." in text
    assert "worded for this study, in German" in text


def test_codes_that_nobody_checked_are_counted(tmp_path):
    people, trials = simulate(n=2)
    people = people.assign(strategy="", strategy_text=["I guessed"] * 5 + [""])
    sheet = tmp_path / "sheet.csv"
    sheet.write_text(
        "participant,coder_1,coder_2\np00000,other,other\np00001,guessing,guessing\np00002,intent,other\n"
    )
    text = text_of(analysis.analyse(analysis.load(write(tmp_path / "data", people, trials)), codes=sheet))
    assert "Human coders assigned 2 codes. A program assigned 2 further codes" in text
    assert "1 empty text and 1 unresolved disagreement" in text
    # By hand: observed 2/3, expected 1/3.
    assert "The two coders agreed on 67% of 3 texts, Cohen’s κ = .50" in text
