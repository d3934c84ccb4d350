"""Declarations of each kind, and a way to put them into a study."""

import tomlkit

SEEN = {"name": "seen", "kind": "choice", "text": "Have you met this task?", "options": ["yes", "no"]}
CHECK = {
    "name": "understood",
    "when": "before",
    "kind": "choice",
    "text": "What do you choose?",
    "options": ["A word", "A colour", "A number"],
    "answer": "A word",
    "attempts": 3,
}
OFTEN = ["Never", "Rarely", "Sometimes", "Often", "Always"]
PLANS = {"name": "plans", "kind": "scale", "text": "I plan ahead.", "options": OFTEN, "score": "care"}
RUSHES = PLANS | {"name": "rushes", "text": "I rush into things.", "reversed": True}
SLEEP = {"name": "sleep", "kind": "number", "text": "How many hours did you sleep?", "min": 0, "max": 24}
PEN = {"name": "pen", "kind": "text", "text": "What is the pen’s price?", "answer": [0.17, "seventeen"]}
REMARKS = {"name": "remarks", "kind": "text", "text": "Anything else?"}


def ask(lab, *questions):
    """They replace those that the study has."""
    path = lab.folder / "study.toml"
    settings = path.read_text("utf-8").partition("\n[[questions]]")[0]
    path.write_text(f"{settings}\n{tomlkit.dumps({'questions': list(questions)})}", "utf-8")
