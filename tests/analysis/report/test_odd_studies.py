"""Studies on which a report could easily say something that is not so."""

import re

import numpy as np
import pandas as pd
import pytest

import analysis
from tests.analysis.findings.intent.simulated import simulate_intent
from tests.analysis.report.reading import cautions, read, under
from tests.analysis.simulated import design, simulate, study, unmixed, write

HELPED = {"no_hint": 0, "strong_hint": 1}
FIRST, THIRD = "1. Can people isolate their intent?", "3. Do people learn to counter their intent unprompted?"


def scoring(**scores):
    people, trials = simulate(dict.fromkeys(scores, 0), n=list(map(len, scores.values())))
    rng = np.random.default_rng(0)
    right = [rng.permutation(50) < score for group in scores.values() for score in group]
    return people, trials.assign(correct=np.concatenate(right).astype(int)).drop(columns="choice")


def test_a_condition_that_a_model_dropped_is_named(tmp_path):
    data = scoring(no_hint=[20, 25, 22, 18, 30, 24], weak_hint=[26, 21, 28, 30, 24, 27], strong_hint=[46, 48])
    said = under(read(tmp_path, *data), "Learning")
    assert "mid-quiz did not differ significantly between the no hint and weak hint conditions" in said
    assert re.search("The strong hint condition is missing from .* because it has fewer than 3 part", said)


def test_a_pilot_tells_only_what_was_done(tmp_path):
    text = read(tmp_path, *simulate(n=2))
    assert "logistic model" not in text
    assert text.lower().count("not computable") == 1


def test_a_column_that_the_data_lack_is_no_failed_test(tmp_path):
    people, trials = simulate()
    text = read(tmp_path, people, trials.drop(columns="reveal_ms"))
    assert "not computable" not in text and "reveal-to-choice" not in text.lower()


@pytest.mark.parametrize("described", [None, study()], ids=["one condition", "one of three"])
def test_one_condition_is_compared_with_nothing(tmp_path, described):
    text = read(tmp_path, *simulate({"no_hint": 0}), described)
    assert "30 participants in 1 condition" in text
    assert "no conditions were compared" in text
    assert not re.search("between conditions,? [Fχ]|(?<!no )[Cc]onditions (are|were) compared", text)
    assert text.lower().count("not computable") <= 1


def guessing_in_two_designs(later):
    long = simulate(n=20, skill_sd=0, prefix="a")
    short = simulate(dict.fromkeys(later, 0), n=20, trials=20, skill_sd=0, seed=1, prefix="b")
    people = pd.concat([long[0].assign(design="d1"), short[0].assign(design="d2")])
    return people, pd.concat([long[1], short[1]]), study(design(), design("d2", later, trials=20))


def test_counts_of_unlike_length_are_not_compared(tmp_path):
    data = guessing_in_two_designs(["no_hint", "new"])
    findings = unmixed(analysis.analyse(analysis.load(write(tmp_path, *data))))
    # Guessers get half of 20 wrong, so the true difference is 0.
    assert abs(findings.tests["regret:weak_hint-new"].effect.value) < 0.7
    assert findings.people["regret"].max() > 20
    assert "counted over the first 20" in under(read(tmp_path, *data), "Regret")


def test_conditions_that_never_ran_together_are_not_called_randomised(tmp_path):
    text = read(tmp_path, *guessing_in_two_designs(["no_hint", "new"]))
    assert "one of 4 conditions" not in text
    assert "weak hint, or strong hint), and later to one of 2 conditions (no hint or new)" in text
    assert "not randomised: weak hint against new and strong hint against new" in cautions(text)


def test_the_drift_is_credited_to_those_who_gave_it(tmp_path):
    people, trials = simulate_intent(10, lost=0.2)
    said = under(read(tmp_path, people, trials), "2. Is intent reactive, unchanged by experience?")
    assert f"Among the {(people['exclusion'] == '').sum()} analysed participants" in said


def test_the_hint_is_credited_only_with_unconfounded_pairs(tmp_path):
    people, trials = simulate_intent(conditions={"no_hint": -0.2, "strong_hint": 0.1, "c": 0.4, "d": 0.4})
    unasked = trials["participant"].isin(people["participant"][:60])
    trials = trials.assign(**trials[["intent", "intent_rt_ms"]].mask(unasked))
    said = under(read(tmp_path, people, trials), FIRST)
    assert re.match(
        r"A plainer hint reduced errors. Regret was lower in the strong hint condition \(M = [\d.]+\) "
        r"than in the no hint condition \(M = [\d.]+\)\. ",
        said,
    )


def test_the_first_answer_leads_with_what_is_shown(tmp_path):
    assert under(read(tmp_path, *simulate(HELPED)), FIRST).startswith("A plainer hint reduced errors.")


@pytest.mark.parametrize("flag", ["automated", "clock", "from_a_later_version"])
def test_no_verdict_rests_on_flagged_people(tmp_path, flag):
    people, trials = simulate(HELPED)
    text = read(tmp_path, people.assign(**{f"flag_{flag}": 1}), trials)
    assert under(text, FIRST).startswith("These data do not decide.")
    for place in (cautions(text), under(text, FIRST), under(text, "Regret"), under(text, "Learning")):
        assert "was raised for 60 of the 60 analysed participants" in place


@pytest.mark.parametrize(
    ("column", "values", "said"),
    [
        ("timed_out", lambda trials: (trials["trial"] <= 41).astype(int), "82% of the trials were late"),
        ("rt_ms", lambda trials: trials["rt_ms"].mask(trials.index == 3, 35 * 60_000), "include 1 trial of"),
    ],
)
def test_what_undercuts_the_times_stands_at_the_top_and_beside_them(tmp_path, column, values, said):
    people, trials = simulate(HELPED)
    text = read(tmp_path, people, trials.assign(interrupted=0, **{column: values}))
    assert said in cautions(text) and said in under(text, "Reaction times")
    assert said not in under(text, "Regret")


def test_no_verdict_rests_on_doubtful_codes(tmp_path):
    people, trials = simulate(HELPED)
    text = read(tmp_path, people.assign(strategy="", strategy_text="zxqv blorp wug"), trials)
    assert under(text, THIRD).startswith("These data do not decide")
    for place in (cautions(text), under(text, "Reported strategies")):
        assert "doubted its code for 60 of 60" in place


def test_disagreements_that_remove_a_class_decide_nothing(tmp_path):
    people, trials = simulate(HELPED)
    sheet = people[["participant"]].assign(coder_1="guessing", coder_2="guessing")
    sheet.loc[:13, "coder_1"] = "counter_intent"
    sheet.to_csv(tmp_path / "sheet.csv", index=False)
    people = people.assign(strategy="", strategy_text="I guessed")
    text = read(tmp_path, people, trials, codes=tmp_path / "sheet.csv")
    assert under(text, THIRD).startswith("These data do not decide")
    for place in (cautions(text), under(text, "Reported strategies")):
        assert "leave out 14 of 60 strategy texts, and with them most of the counter-intent group" in place


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"pay": {"currency": "USD", "base": 0, "bonus": 0}}, "They received no pay."),
        (
            {"pay": {"currency": "JPY", "base": 0, "bonus": 2}},
            "no base pay, but 2 JPY for each correct answer",
        ),
        ({"pay": {"currency": "USD", "base": 1, "bonus": 0}}, "was accepted but marked as late"),
        ({"eligibility": {"countries": ["GB", "DE"]}}, "live in the United Kingdom or Germany."),
    ],
)
def test_the_method_reads_as_an_author_would_write_it(tmp_path, changes, said):
    assert said in read(tmp_path, *simulate(n=1), study(design(**changes)))


def test_a_rise_in_pay_is_stated(tmp_path):
    people, trials = simulate(n=2)
    raised = design("d2", pay={"currency": "USD", "base": "2", "bonus": 0})
    text = read(tmp_path, people.assign(design=["d1", "d2"] * 3), trials, study(design(), raised))
    assert "received 1.20 USD plus 0.01 USD for each correct answer given in time, or 2.00 USD." in text


def test_returns_are_dropouts_and_other_labels_are_by_hand(tmp_path):
    people, trials = simulate(n=5)
    people.loc[[0, 1, 5, 10], "exclusion"] = ["returned", "returned", "rejected", "failed check"]
    text = read(tmp_path, people, trials[~trials["participant"].isin(people["participant"][:2])])
    assert "2 dropped out and 2 were excluded by hand, which" in text
    assert "who withdrew. The exclusions by hand include 1 rejected submission." in text
    assert "Dropped out: returned the submission | 2 | 0 | 0 | 2" in text
    assert "Excluded by hand: failed check | 0 | 0 | 1 | 1" in text


def figures(folder, *data):
    return analysis.draw_figures(unmixed(analysis.analyse(analysis.load(write(folder, *data)))))


def test_small_groups_are_drawn_as_their_points(tmp_path):
    curves = figures(tmp_path, *simulate(n=2))["regret"].axes[0]
    assert not curves.collections
    assert len(curves.lines) == 6 + 3 + 2  # people, means and agents


@pytest.mark.parametrize("pattern", ["{long}_{}", "{long}_{}_{long}"])
def test_long_names_get_distinct_labels(tmp_path, pattern):
    names = [pattern.format(end, long="a_rather_long_name_" * 5) for end in "xy"]
    drawn = figures(tmp_path, *simulate(dict.fromkeys(names, 0), n=2, trials=5))
    assert len({text.get_text() for text in drawn["regret"].legends[0].texts[:2]}) == 2
    assert len({text.get_text() for text in drawn["reaction_time"].axes[0].get_yticklabels()[:2]}) == 2


def test_the_references_say_where_to_find_them(tmp_path):
    text = read(tmp_path, *simulate(n=1), study())
    assert "Los Angeles]. eScholarship." in text
    assert "402–407. https://doi.org/10.3758/BF03195588" in text
