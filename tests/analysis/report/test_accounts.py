import re

import pytest

from tests.analysis.findings.intent.players import CASINO, STRONG, WEAK, play
from tests.analysis.report.reading import read, under
from tests.analysis.simulated import block, simulate_blocks


@pytest.mark.parametrize(
    ("kinds", "reward", "sentence"),
    [
        ({"counter": 12}, WEAK, "Countering one’s own intent fits the choices better than choosing the weak"),
        ({"follow": 12}, WEAK, "These data cannot tell countering one’s own intent from choosing the weak"),
        (
            {"follow": 12},
            STRONG,
            "Following one’s intent needs no learning, so this does not show a strategy.",
        ),
    ],
)
def test_the_report_says_which_account_fits(tmp_path, kinds, reward, sentence):
    text = read(tmp_path, *play(kinds, reward, trials=30))
    assert sentence in text
    assert "one’s own intent" in under(text, "Summary")


def test_in_the_casino_the_report_claims_only_switching(tmp_path):
    people, trials, study = play({"counter": 12}, CASINO, trials=20)
    text = read(tmp_path, people.assign(strategy="counter_intent"), trials, study)
    assert "show whether people learn to switch, and not whether they counter an impulse" in text
    for claim in (
        "Own intent, or the word?",
        "mostly countered",
        "strong intents",
        "Always countering",
        "counts as counter-intent",
    ):
        assert claim not in text


def test_intent_in_one_block_is_told_as_such_and_the_agents_play_every_block(tmp_path):
    turned = block("turned", 10, reward=STRONG, measure_intent=True, deadline="hard", time_limit_s=4)
    blocks = [block("learn", 10), turned]
    people, trials, study = simulate_blocks({"a": blocks, "b": blocks}, n=4)
    made = trials["intent"].count()
    text = read(tmp_path, people, trials, study)
    assert (f"Intent was reported on {made} trials by 8 participants in the turned block (Table S") in text
    assert f"not counting {80 - made} without an intent or a choice" in text
    assert "the score from always following minus the actual score" in text
    assert "Their intents are assumed, not fitted" in text
    assert len(re.findall(r"CDT agent \| (49|50|51)% ", text)) == 2
