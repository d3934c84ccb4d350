"""A small data folder, for tests to vary."""

import json

from tests.analysis.simulated import design, study

PEOPLE = """participant,condition,exclusion,age,strategy,design
007,no_hint,,30,counter_intent,d1
NA,weak_hint,,41,,d1
p3,weak_hint,incomplete,,,d1
"""
TRIALS = """participant,trial,cue,choice,correct,rt_ms,reveal_ms,intent,intent_rt_ms,interrupted
007,1,dart,board,0,1812.5,600.5,board,900.5,0
007,2,cow,pasture,1,950.25,400.5,milk,700.5,0
NA,1,cow,milk,0,2100.5,800.5,,,1
NA,2,dart,throw,1,1300.5,500.5,,,0
p3,1,dart,throw,1,999.5,300.5,,,0
"""
STUDY = study(design(trials=2))


def folder(path, people=PEOPLE, trials=TRIALS, described=None, encoding="utf-8"):
    path.mkdir(exist_ok=True)
    (path / "participants.csv").write_text(people, encoding=encoding)
    (path / "trials.csv").write_text(trials, encoding=encoding)
    if described:
        (path / "study.json").write_text(json.dumps(described))
    return path


def through_r(text):
    """As write.csv(read.csv(file, na.strings = "")) leaves a table."""
    return "\n".join(",".join(cell or "NA" for cell in line.split(",")) for line in text.splitlines())
