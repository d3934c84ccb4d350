import pytest

import analysis
from tests.support.questions import CHECK, PEN, PLANS, REMARKS, RUSHES, SEEN, SLEEP, ask
from webexp.export.columns import PARTICIPANTS, TRIALS
from webexp.server.readiness import review
from webexp.study.folder import load_study
from webexp.study.questions.names import fault_of

MISTAKES = [
    (SEEN | {"name": "age"}, "name", "such as 'my_age'"),
    (SEEN | {"name": "flag_mine"}, "name", "Choose another"),
    (SEEN | {"name": "Seen before"}, "name", "as in seen_before"),
    (SEEN | {"name": "a__b"}, "name", "a single _"),
    (SEEN | {"name": "x" * 41}, "name", "at most 40"),
    (SEEN | {"name": "plans"}, "name", "already the name of a question"),
    (SEEN | {"name": "care"}, "name", "already the name of a score"),
    (SEEN | {"name": "understood_passed"}, "name", "a column of the question 'understood'"),
    (RUSHES | {"score": "regret"}, "score", "the program itself"),
    (RUSHES | {"score": "rushes"}, "score", "already the name of a question"),
    (PEN | {"score": "care"}, "score", "mixes right answers with scale values"),
    (SEEN | {"score": "naive"}, "score", "Give this an answer"),
    (SEEN | {"answer": "No"}, "answer", "not among the options"),
    (SEEN | {"answer": True}, "answer", "a text in quotes"),
    (PEN | {"answer": []}, "answer", "a list of them"),
    (SLEEP | {"answer": "8"}, "answer", "a plain number"),
    (SLEEP | {"answer": 25}, "answer", "nobody could enter 25"),
    (RUSHES | {"answer": 1}, "answer", "only a choice or number or text"),
    (SEEN | {"reversed": True}, "reversed", "only a scale"),
    (REMARKS | {"min": 0}, "min", "only a number"),
    (SLEEP | {"options": ["a", "b"]}, "options", "only a choice or scale"),
    (SLEEP | {"min": 30}, "min", "below max"),
    (SLEEP | {"max": 0.5, "whole": True}, "max", "a whole number here too"),
    (SLEEP | {"max": 1e20}, "max", "up to 15 digits"),
    (SLEEP | {"max": "24 h"}, "max", "without quotes or a unit"),
    (SEEN | {"options": ["yes"]}, "options", "2 to 300"),
    (SEEN | {"options": ["yes", "Yes "]}, "options", "read the same"),
    (SEEN | {"options": ["yes", ""]}, "options", "is empty"),
    (RUSHES | {"options": list(range(12))}, "options", "2 to 11"),
    (PEN | {"attempts": 2}, "attempts", "must come before the quiz"),
    (CHECK | {"name": "again", "attempts": 6}, "attempts", "at most 5"),
    (SEEN | {"kind": "slider"}, "kind", "'choice', 'scale', 'number' or 'text'"),
    (SEEN | {"privat": True}, "privat", "write 'private'"),
]


def test_each_mistake_gets_its_line_and_its_cure(lab):
    for question, key, cure in MISTAKES:
        ask(lab, CHECK, PLANS, question)
        lines = (lab.folder / "study.toml").read_text("utf-8").splitlines()
        line = max(number for number, text in enumerate(lines, 1) if text.startswith(f"{key} = "))
        (found,) = review(lab.folder, live=False).problems
        assert (found.setting, found.line) == (("questions", 2, key), line) and cure in found.text, found


@pytest.mark.parametrize(("question", "most"), [(SEEN, 100), (REMARKS, 10)])
def test_the_number_of_questions_is_limited(lab, question, most):
    for count in (most, most + 1):
        ask(lab, *(question | {"name": f"q{number}"} for number in range(count)))
        assert [f"limit is {most}" in one.text for one in review(lab.folder).problems] == [True] * (
            count - most
        )


def test_the_consent_text_lists_what_is_asked(lab):
    def notes():
        return " ".join(one.text for one in review(lab.folder).findings if one.level == "note")

    ask(lab, SEEN, PEN)
    assert "quotes this question" in notes()
    ask(lab, SEEN, *(one | {"topic": "your habits"} for one in (PLANS, RUSHES)))
    assert "“Have you met this task?” and your habits" in load_study(lab.folder).design.texts["consent"]
    assert "question" not in notes()
    (lab.folder / "consent.md").write_text("Write to {{ email }}. We ask your {{ demographics }}.")
    assert "{{ questions }} lists what is asked" in notes()


def test_no_question_can_take_the_name_of_a_column(lab, tmp_path):
    lab.set(trials=4, measure_intent=True)
    lab.run("rehearse", "--participants", 9, "--out", tmp_path / "data")
    found = analysis.analyse(analysis.load(tmp_path / "data"))
    columns = {*found.people, *found.measures, *found.trials, *(one.name for one in (*PARTICIPANTS, *TRIALS))}
    assert {"accuracy", "countered", "age_band"} < columns
    assert [name for name in sorted(columns) if not fault_of(name)] == []
