"""The study's own questions: their names, keys and scores, and whether the consent text lists them."""

import re
from collections.abc import Iterator

from webexp.study.file_names import CONSENT_FILE
from webexp.study.findings import Finding, note, problem
from webexp.study.folder import Study
from webexp.study.questions.declaration import Question, scores, topics
from webexp.study.questions.names import fault_of

MAX_QUESTIONS = 100
MAX_OPTIONS = {"choice": 300, "scale": 11}
MAX_ATTEMPTS = 5
# A page of questions is one request, whose size the server limits.
MAX_OPEN_TEXTS = 10

KINDS_WITH = {
    "options": ("choice", "scale"),
    "reversed": ("scale",),
    "min": ("number",),
    "max": ("number",),
    "whole": ("number",),
    "answer": ("choice", "number", "text"),
}

# The key at fault, and what to do about it.
Faults = Iterator[tuple[str, str]]


def declarations(study: Study) -> Iterator[Finding]:
    questions = study.design.questions
    if len(questions) > MAX_QUESTIONS:
        cure = f"the limit is {MAX_QUESTIONS}. Remove some"
        yield problem(("questions", MAX_QUESTIONS), f"there are {len(questions)} questions, and {cure}")
        return
    for index, one in enumerate(questions):
        for key, text in list(_misplaced(one)) or (*_options(one), *_answer(one), *_attempts(one)):
            yield problem(("questions", index, key), text)
    texts = [index for index, one in enumerate(questions) if one.kind == "text" and not one.right_answers]
    if len(texts) > MAX_OPEN_TEXTS:
        cure = f"the limit is {MAX_OPEN_TEXTS}. Remove some"
        yield problem(
            ("questions", texts[MAX_OPEN_TEXTS]), f"{len(texts)} questions ask for free text; {cure}"
        )
    if questions:
        before = sum(one.when == "before" for one in questions)
        yield Finding("ok", f"Questions: {before} before the quiz and {len(questions) - before} after it.")


def _misplaced(one: Question) -> Faults:
    for key, kinds in KINDS_WITH.items():
        if one.kind not in kinds and getattr(one, key) is not Question.model_fields[key].default:
            yield key, f"only a {' or '.join(kinds)} question has this. Remove it, or change the kind"


def _options(one: Question) -> Faults:
    if one.min is not None and one.max is not None and one.min >= one.max:
        yield "min", f"this must be below max, which is {one.max}. Change one of them"
    for key, limit in one.limits.items():
        if one.whole and limit % 1:
            yield key, "the answer must be whole, so write a whole number here too"
    if one.kind not in MAX_OPTIONS:
        return
    most, labels = MAX_OPTIONS[one.kind], [label.casefold() for label in one.choices.values()]
    if not 2 <= len(one.options) <= most:
        yield "options", f"a {one.kind} needs 2 to {most} options, and this has {len(one.options)}"
    elif one.kind == "choice" and not all(re.fullmatch(r"[^\0-\x1f]+", option) for option in one.options):
        yield "options", "an option is empty, or holds a line break or a tab. Type it again"
    elif len(set(labels)) < len(one.options):
        yield "options", "two options read the same. Change or remove one"


def _answer(one: Question) -> Faults:
    for key in one.right_answers:
        if one.kind == "choice" and str(key) not in one.options:
            yield "answer", f"{key!r} is not among the options. Copy one of them exactly"
        elif one.kind == "number" and isinstance(key, str):
            yield "answer", f"write {key!r} as a plain number, with no quotes or unit, or make the kind text"
        elif one.kind == "number" and not one.admits(float(key)):
            yield "answer", f"nobody could enter {key}. Change it, or min, max or whole"
    if one.score is not None and one.kind != "scale" and not one.right_answers:
        yield "score", "a score adds up right answers or scale values. Give this an answer, or remove this"


def _attempts(one: Question) -> Faults:
    if one.attempts > MAX_ATTEMPTS:
        yield "attempts", f"allow at most {MAX_ATTEMPTS}"
    elif one.attempts > 1 and not (one.when == "before" and one.right_answers):
        cure = "It must come before the quiz and have a right answer"
        yield "attempts", f"only a comprehension check can be tried again. {cure}"


def names(study: Study) -> Iterator[Finding]:
    """Each becomes a column, and so does what is derived from it."""
    questions = study.design.questions[:MAX_QUESTIONS]
    owners = {
        f"{one.name}_{ending}": f"a column of the question {one.name!r}"
        for one in questions
        for ending in ("correct", "attempts", "passed")
        if one.right_answers
    }
    first_items = {name: items[0] for name, items in scores(questions).items()}
    for index, one in enumerate(questions):
        opens_a_score = one.score is not None and first_items[one.score] is one
        for key, owner in {"name": "a question", "score": "a score"}.items():
            if key == "score" and not opens_a_score:
                continue
            name = getattr(one, key)
            clash = name in owners and f"{name!r} is already the name of {owners[name]}. Rename one of them"
            if fault := fault_of(name) or clash:
                yield problem(("questions", index, key), fault)
            owners.setdefault(name, owner)
        if one.score is not None and (one.kind == "scale") != (first_items[one.score].kind == "scale"):
            cure = "Give each kind a score of its own"
            yield problem(
                ("questions", index, "score"), f"this mixes right answers with scale values. {cure}"
            )


def consent(study: Study) -> Iterator[Finding]:
    questions, text = study.design.questions[:MAX_QUESTIONS], study.design.texts["consent"]
    if unnamed := [topic for topic in topics(questions) if topic not in text]:
        cure = "{{ questions }} lists what is asked"
        yield Finding("note", f"this text does not mention {unnamed[0]} in those words. {cure}", CONSENT_FILE)
    elif shown := [index for index, one in enumerate(questions) if one.right_answers and not one.topic]:
        cure = 'To keep it for later, give it a topic such as "a few puzzles"'
        yield note(("questions", shown[0], "text"), f"the consent text quotes this question. {cure}")


CHECKS = (declarations, names, consent)
