"""Trials without feedback give nothing away before the finish."""

import re

import pytest

from tests.support.participant import Participant

DESIGN = """
    [[blocks]]
    name = "learn"
    trials = 1
    [[blocks]]
    name = "blind"
    trials = 3
    feedback = false
    [[conditions]]
    name = "all"
"""


@pytest.fixture
def client(lab):
    lab.design(DESIGN)
    return lab.client()


def test_right_and_wrong_answers_get_the_same_pages_until_the_finish(lab, client):
    def pages(name, right):
        person = Participant(client, name).answer().answer(right=right).answer(right=right, rt_ms=31_000)

        def look():
            return [client.get(person.page + path).text for path in ("", "/stop")]

        seen = look()
        person.submit("stop", answers="keep")
        seen += [*look(), client.get(person.link).text]
        lab.run("undo", re.findall(r"\b[0-9a-f]{6,}\b(?=.*[Ss]topped)", lab.run("history", name).output)[0])
        seen += look()
        person.answer(right=right)
        seen += look()
        return [page.replace(person.page, "") for page in seen], person.finish().read()

    (right, rich), (wrong, poor) = pages("a1", True), pages("b2", False)
    assert right == wrong
    assert "you keep any bonus that you have earned" in right[1] and "$0.01 for each correct" in right[2]
    assert "Welcome back" in right[5]
    assert "4 of 4" in rich and "$0.03" in rich and "1 of your correct answers came later" in rich
    assert "1 of 4" in poor and "came later" not in poor


def test_the_bonus_is_told_before_that_block_and_once_the_run_cannot_go_on(client):
    person = Participant(client, "a1").answer()
    assert "you keep your bonus of $0.01" in client.get(f"{person.page}/stop").text
    person.answer().submit("stop", answers="erase")
    assert "a bonus of <strong>$0.02" in person.read()
