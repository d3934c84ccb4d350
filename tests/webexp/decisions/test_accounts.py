import pytest

from tests.support.participant import Participant


def correct(lab, amount, *options, fails=False):
    return lab.run("correct", "a1", "--amount", amount, "--reason", "Lost power", *options, fails=fails)


def test_a_correction_is_paid_and_kept_with_its_reason(any_lab):
    Participant(any_lab.client(), "a1").answer(3)
    any_lab.mark_paid("a1,0.03")
    assert "$0.03 paid, $0.00 owed" in correct(any_lab, "1.20").stdout
    correct(any_lab, "-0.05")
    assert "cannot take away" in correct(any_lab, "-2", fails=True).stderr
    assert any_lab.bonuses() == {"a1": "1.15"}
    assert "correction of $1.20" in (history := any_lab.run("history", "a1").stdout)
    assert history.count("(Lost power)") == 2


def test_an_outsized_correction_is_questioned_and_can_be_undone(lab):
    Participant(lab.client(), "a1").answer(3)
    assert "$60.00 is more than the $1.70" in correct(lab, "60", fails=True).stderr
    done = correct(lab, "60", "--yes")
    assert lab.bonuses() == {"a1": "60.03"}
    lab.undo(done)
    assert lab.bonuses() == {"a1": "0.03"}


@pytest.mark.parametrize("is_paid", [False, True])
def test_money_that_may_have_gone_out_cannot_be_taken_back(lab, is_paid):
    Participant(lab.client(), "a1").answer(3)
    done = correct(lab, "0.50")
    lab.run("bonuses")
    if is_paid:
        lab.run("bonuses", "--paid", 1)
    lab.undo(done, fails=True)
    correct(lab, "-0.01", fails=True)
    lab.run("bonuses", "--paid", 1)
    correct(lab, "0.10")
    assert lab.bonuses() == {"a1": "0.10"}
