"""A simulated study of 16 people that asks every kind of question."""

import numpy as np

from tests.analysis.simulated import design, simulate, study, write

CONDITIONS = {"no_hint": 0, "strong_hint": 1}
SECRET = "my sister Ann told me"


def question(name, kind, **keys):
    return {"name": name, "kind": kind, "text": f"Text of {name}?", "private": kind == "text"} | keys


QUESTIONS = [
    question("check", "choice", when="before", options=["left", "right"], answer="left", attempts=2),
    question("seen", "choice", options=["Yes", "no"]),
    question("ill", "choice", options=["yes", "no"], private=True),
    question("bat", "number", answer=5, score="reflection"),
    question("lily", "number", answer=47, score="reflection"),
    question("calm", "scale", when="before", options=["never", "", "always"], reversed=True, score="worry"),
    question("remark", "text"),
]


def asked(questions=QUESTIONS):
    """The first four people fail the check, have seen the task, are ill, and have the lowest worry."""
    people, trials = simulate(CONDITIONS, n=8, trials=10)
    row = np.arange(len(people))
    bat, lily, calm = row % 2, (row % 4 > 1).astype(int), np.where(row == 3, 3, 1 + row % 2)
    people = people.assign(
        gender="female",
        check=np.where(np.isin(row, [0, 9]), "right", "left"),
        check_correct=1 - np.isin(row, [0, 9]),
        check_attempts=1 + np.isin(row, [0, 9]),
        check_passed=1 - (row == 0),
        seen=np.select([row == 1, row == 8], ["Yes", ""], "no"),
        ill=np.where(row == 2, "yes", "no"),
        bat=10 - 5 * bat,
        bat_correct=bat,
        lily=24 + 23 * lily,
        lily_correct=lily,
        reflection=bat + lily,
        calm=calm,
        worry=4 - calm,
        remark=SECRET,
    )
    return people, trials, study(design(conditions=CONDITIONS, trials=10, questions=questions), study_id="s1")


def asked_folder(folder, plan="", questions=QUESTIONS):
    write(folder, *asked(questions))
    (folder / "plan.toml").write_text(plan)
    return folder
