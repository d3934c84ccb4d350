import json

import pandas as pd
import pytest

import analysis
from tests.analysis.findings.intent.simulated import simulate_intent
from tests.analysis.report.reading import read, text_of
from tests.analysis.simulated import findings_of, simulate, unmixed, write


def asked_only_in(condition, people, trials):
    others = trials["participant"].isin(people.loc[people["condition"] != condition, "participant"])
    return people, trials.assign(**trials[["intent", "intent_rt_ms"]].mask(others))


@pytest.mark.parametrize(
    ("parameters", "answer"),
    [
        ({}, "No drift was found in reported intent."),
        ({"n": 3, "strong": 0.6}, "These data do not decide. Reported intent showed no significant drift"),
        ({"drift": -0.04}, "Reported intent changed with experience. It moved toward the weak associate"),
        ({"drift": 0.04}, "Reported intent changed with experience. It moved toward the strong associate"),
        (
            {"misreporting": 0.3},
            "Reported intent changed with experience. It moved toward the weak associate",
        ),
        ({"strong": 1 - 1e-9}, "Reported intent never changed."),
        ({"shuffle": 0}, "These data do not decide. The trend in reported intent could not be"),
    ],
)
@pytest.mark.long
def test_the_second_answer_follows_reported_intent(parameters, answer):
    text = text_of(findings_of(*simulate_intent(**parameters)))
    assert f"unchanged by experience?\n{answer}" in text
    assert ("may simply mark the weak word twice" in text) == ("toward the weak" in answer)


def test_a_difference_that_asking_may_have_made_is_not_credited_to_the_hint():
    data = simulate_intent(conditions={"no_hint": -0.2, "strong_hint": 0.3})
    assert "A plainer hint reduced errors." in text_of(findings_of(*data))
    text = text_of(findings_of(*asked_only_in("strong_hint", *data)))
    assert "isolate their intent?\nThese data do not decide." in text
    assert "Intent was not asked for in the no hint condition, so asking is confounded" in text
    assert "1,500 trials by 30 participants in the strong hint condition" in text


def test_materials_that_fail_are_told_at_the_top():
    top = text_of(findings_of(*simulate_intent(strong=0.3))).split("\nPaper\n")[0]
    assert "reported intent was not shown to be so on most trials" in top


def test_without_intents_the_report_has_none_of_this():
    findings = findings_of(*simulate(n=5))
    assert findings.intent is None
    assert "reported intent" not in text_of(findings).lower()


THIN = {
    "no choices": (lambda trials: trials.drop(columns="choice"), "That needs the choice column"),
    "no cues": (lambda trials: trials.drop(columns="cue"), "the share of strong intents showed"),
    "no intent times": (
        lambda trials: trials.drop(columns="intent_rt_ms"),
        "time that countering takes from intent to choice",
    ),
    "no times": (lambda trials: trials.assign(interrupted=1), "Every trial was late"),
    "one trial": (lambda trials: trials[trials["trial"] == 1], "behaviour cannot be classified"),
    "nobody counters": (
        lambda trials: trials.assign(intent=trials["choice"]),
        "reported intent on 0% of them.",
    ),
    "one intent": (
        lambda trials: trials.assign(intent=trials["intent"].where(trials.index == 20), intent_rt_ms=None),
        "1 trial by 1 participant in the no hint condition",
    ),
    "gaps": (
        lambda trials: trials.assign(intent=trials["intent"].where(trials["trial"] > 10), intent_rt_ms=None),
        "not counting 150 without an intent",
    ),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("thin", "said"), THIN.values(), ids=THIN)
def test_thin_data_still_gives_a_report(tmp_path, thin, said):
    people, trials = simulate_intent(5)
    findings = unmixed(analysis.analyse(analysis.load(write(tmp_path, people, thin(trials)))))
    assert said in text_of(findings)
    assert json.dumps(findings.as_json(), allow_nan=False)


def test_behaviour_is_reported_without_written_strategies(tmp_path):
    people, trials = simulate_intent(5)
    text = read(tmp_path, people.drop(columns="strategy"), trials)
    assert "In the later half of their trials, of 15 participants" in text
    assert "Cohen’s κ" not in text


@pytest.mark.long
def test_the_files_hold_each_participants_scores(tmp_path):
    people, trials = asked_only_in("weak_hint", *simulate_intent(6, fading=True))
    findings = unmixed(analysis.analyse(analysis.load(write(tmp_path, people, trials))))
    analysis.write_report(findings, tmp_path / "out")
    measures = pd.read_csv(tmp_path / "out/measures.csv", index_col="participant")
    true = trials.dropna(subset="intent").groupby("participant")["true_strong"].sum()
    assert len(measures) == 18
    assert measures["counter_score"].dropna().to_dict() == true.to_dict()
    results = json.loads((tmp_path / "out/results.json").read_text())
    assert results["intent"]["means"]["counter_score"]["value"] == pytest.approx(true.mean())
    assert {"intent_scores", "intent_over_trials"} <= set(results["figures"])
