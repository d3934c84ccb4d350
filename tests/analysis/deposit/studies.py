"""Small simulated studies with everything that an archive must handle."""

import pandas as pd

from tests.analysis.findings.intent.simulated import simulate_intent
from tests.analysis.findings.plan.plans import plan_text
from tests.analysis.simulated import block, design, simulate_blocks, study, write

PLAN = plan_text(
    ("regret:no_hint-strong_hint", "positive", 0.3),
    ("slope:no_hint-weak_hint", "either", 1.5),
    ("rt:weak_hint-strong_hint", "negative", 0.5),
    ("chance:no_hint", "positive", 0.2),
    ("countered:no_hint-strong_hint", "positive", 0.4),
    ("strong_intent", "positive", 0.5),
    top='alpha = 0.04\n[exclude]\nflags = ["flag_fast"]\n',
)
# What must appear nowhere in an archive.
SECRETS = ("opposite of my gut", "conservative", "2026-03-04", "has dyslexia", "her mother", "call back")


def private_study(folder, sizes=(9, 4, 5), ids="p{:03}"):
    """As 0.1.0 exported it, and then edited by hand. The first five people are excluded."""
    people, trials = simulate_intent(sizes, conditions={"no_hint": 0, "weak_hint": 0.1, "strong_hint": 0.3})
    names = {id: ids.format(number) for number, id in enumerate(people["participant"])}
    people = people.drop(columns="true_misreports").assign(
        participant=people["participant"].map(names),
        exclusion=pd.Series(
            ["duplicate", "wrote that she has dyslexia", "her mother withdrew her", "country"]
        ),
        age=[30, 30, 30, 17, 24, 25, 64, 65, *[41] * (len(people) - 8)],
        gender="female",
        politics="conservative",
        strategy=None,
        strategy_text="I always picked the opposite of my gut feeling.",
        started_at="2026-03-04T10:00:00Z",
        flag_fast=(people.index == 4).astype(int),
        notes="call back",
    )
    trials = trials.assign(participant=trials["participant"].map(names), remark="call back")
    history = [
        {"kind": "plan", "at": "2026-03-04T09:00:00Z", "consented": 0, "text": PLAN},
        {"kind": "export", "at": "2026-03-04T11:00:00Z", "consented": 10},
        {
            "kind": "exclusion",
            "consented": 10,
            "participant": ids.format(0),
            "label": "duplicate",
            "note": "call back",
        },
    ]
    write(folder, people, trials, study(design(), study_id="s1", history=history, memo="call back"))
    (folder / "plan.toml").write_text(PLAN)
    return folder


def block_study(folder, n=(14, 22)):
    """Every kind of test on blocks, with a hard deadline, and a block in which the mark decides."""
    casino = block("casino", 7, reward={"intent": 0.15, "other": 0.45}, measure_intent=True)
    hurried = block("test", 15, deadline="hard", time_limit_s=3, text="Hurry.", measure_intent=True)
    blocks = [block("learn", 12), hurried, casino]
    write(folder, *simulate_blocks({"a": blocks, "b": blocks}, {"b": [1, 0.5, 0]}, n=n, lost=0.1))
    tests = [f"{family}:a-b@test" for family in ("regret", "rt", "accuracy", "timeouts", "change_difference")]
    tests += ["change:b@casino", "gain:a@test", "gain:b", "chance:b@test", "slope:a-b", "strong_intent"]
    (folder / "plan.toml").write_text(plan_text(*((test, "either", 0.5) for test in tests)))
    return folder
