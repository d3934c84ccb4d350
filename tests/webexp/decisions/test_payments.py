import os
import random
import time

import pytest

from tests.support.participant import Participant


def test_exactly_the_listed_amounts_count_as_paid_once(any_lab):
    client = any_lab.client()
    early = Participant(client, "early").answer(7)
    Participant(client, "unlucky").answer(3, right=False)
    listed = any_lab.run("bonuses").stdout
    assert listed == "early,0.07\n"
    early.answer(7)
    Participant(client, "late").answer(29)
    assert "$0.07 to 1 person" in any_lab.mark_paid(listed).stderr
    assert "Already recorded" in any_lab.mark_paid(listed).stderr
    assert any_lab.bonuses() == {"early": "0.07", "late": "0.29"}
    any_lab.mark_paid("early,0.07\n")  # the same amount, but from the list that was just printed
    assert any_lab.bonuses() == {"late": "0.29"}


def test_an_old_list_stays_old_when_one_of_its_lines_is_owed_again(lab):
    client = lab.client()
    one, _ = Participant(client, "a1").answer(2), Participant(client, "b2").answer(3)
    listed = lab.run("bonuses").stdout
    for part in listed.splitlines():
        lab.mark_paid(part)
    one.answer(2)
    assert lab.bonuses() == {"a1": "0.02"}
    lab.mark_paid(listed)
    assert lab.bonuses() == {"a1": "0.02"}


def test_a_file_saved_before_a_debt_was_listed_does_not_pay_it(lab, tmp_path):
    person = Participant(lab.client(), "a1").answer(2)
    lab.mark_paid(lab.run("bonuses").stdout)
    os.utime(tmp_path / "paid.txt", (time.time() - 60,) * 2)
    person.answer(2)
    assert lab.bonuses() == {"a1": "0.02"}
    lab.run("bonuses", "--mark-paid", tmp_path / "paid.txt")
    assert lab.bonuses() == {"a1": "0.02"}


def test_what_is_paid_adds_up_to_what_was_earned(lab):
    chance, client = random.Random(1), lab.client()
    people = {name: Participant(client, name) for name in ("a1", "b2", "c3")}
    earned, paid = dict.fromkeys(people, 0), dict.fromkeys(people, 0)
    for _ in range(8):
        listed = lab.bonuses()
        for name, person in people.items():
            count = chance.randint(0, 2)
            person.answer(count)
            earned[name] += count
        for name, amount in listed.items():
            paid[name] += int(amount.replace(".", ""))
        for _ in range(chance.randint(1, 2) * bool(listed)):
            lab.mark_paid("".join(f"{name},{amount}\n" for name, amount in listed.items()))
    assert lab.bonuses() == {
        name: f"0.{earned[name] - paid[name]:02}" for name in people if earned[name] > paid[name]
    }


@pytest.mark.parametrize(
    "content",
    [
        "007,0.10\r\nb2,0.02\r\n".encode("utf-16"),  # PowerShell's `>`
        "\ufeff007;0,1\n\n;\nb2;0,02",
        'Paid on 3 May\nid,amount\n"b2" , "$0.02"\n007\t.10\n',
    ],
)
def test_a_list_saved_another_way_is_the_same_list(lab, content):
    client = lab.client()
    Participant(client, "007").answer(10), Participant(client, "b2").answer(2)
    lab.mark_paid(content)
    assert not lab.bonuses()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("a1,0.02\nnobody,0.01", "line 2: nobody in this study"),
        ("a1,0.02\na1,0.02", "line 2: a1 is listed twice"),
        ("a1,2", "more than the 0.02 owed"),
        ("a1,0.015", "line 1: expected"),
        ("a1,\nb2,0.01", "line 1: expected"),
        ("a1 0.02", "line 1: expected"),
        ("", "no `id,amount` lines"),
    ],
)
def test_a_bad_list_records_nothing(lab, content, cause):
    Participant(lab.client(), "a1").answer(2)
    assert cause in lab.mark_paid(content, fails=True).stderr
    assert lab.bonuses() == {"a1": "0.02"}


def test_a_correction_is_paid_and_shown_with_its_reason(any_lab):
    client = any_lab.client()
    Participant(client, "a1").answer(3).answer(rt_ms=31_000)
    any_lab.mark_paid("a1,0.03")
    any_lab.run("correct", "a1", "--amount", "1.20", "--reason", "<b>Lost power</b>")
    any_lab.run("correct", "a1", "--amount", "-0.05", "--reason", "Typo")
    assert (
        "cannot take away"
        in any_lab.run("correct", "a1", "--amount", "-2", "--reason", "x", fails=True).stderr
    )
    assert any_lab.bonuses() == {"a1": "1.15"}
    page = client.get(any_lab.log_in(client)("/admin/person", id=" a1 ").headers["Location"]).text
    for fact in ("4 of 50, 4 correct, 1 late", "paid</dt><dd>$0.03", "$1.15", "&lt;b&gt;Lost power"):
        assert fact in page
