"""The columns that questions give. Each row follows the declarations of its own design."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from webexp.export.column import FLAG, Column
from webexp.participation.participant import Run
from webexp.study.design import Design
from webexp.study.questions.declaration import Question, Value, scores
from webexp.study.questions.demographics import Demographic
from webexp.study.recruiters import without_ids

TYPED = (
    "A typed recruiter ID reads [ID]. "
    "Text that a spreadsheet would run as a formula has an apostrophe put before it."
)


def demographic_column(question: Demographic) -> Column:
    return _column(question, question.name, question.values, question.meaning, lambda tried: tried[0])


def own_columns(designs: Iterable[Design]) -> list[Column]:
    """One for each name, whichever designs use it."""
    versions: dict[str, dict[str, Column]] = {}
    for design in designs:
        of_questions = (column for question in design.questions for column in _of_question(question))
        of_scores = (_of_score(name, items) for name, items in scores(design.questions).items())
        for column in (*of_questions, *of_scores):
            versions.setdefault(column.name, {})[design.id] = column
    return [_merged(by_design) for by_design in versions.values()]


def _merged(by_design: dict[str, Column]) -> Column:
    def told(part: str) -> str:
        designs: dict[str, list[str]] = {}
        for design, column in by_design.items():
            designs.setdefault(getattr(column, part), []).append(design)
        if len(designs) == 1:
            return next(iter(designs))
        return " ".join(
            f"In design {', '.join(ids)}: {text.removesuffix('.')}." for text, ids in designs.items()
        )

    return replace(
        next(iter(by_design.values())),
        values=told("values"),
        meaning=told("meaning"),
        compute=lambda run: by_design[run.design.id].of(run) if run.design.id in by_design else None,
        # What was promised to anyone holds for the whole column.
        only="private" if any(column.only for column in by_design.values()) else None,
    )


def _of_question(one: Question) -> Iterator[Column]:
    name, first = one.name, "first " * (one.attempts > 1)
    meaning = f"Asked {one.when} the quiz: {one.quoted} Empty if skipped."
    meaning += " This is the first answer." * bool(first)
    meaning += " As ticked, not reversed." * one.reversed + f" {TYPED}" * (one.kind == "text")
    yield _column(one, name, _values(one), meaning, lambda tried: tried[0])
    if one.right_answers:
        right = " or ".join(f"“{answer}”" for answer in one.right_answers)
        meaning = f"1 if the {first}answer to {name} was {right}. A skip is 0."
        yield _column(one, f"{name}_correct", FLAG, meaning, lambda tried: int(one.is_right(tried[0])))
    if one.attempts > 1:
        yield _column(one, f"{name}_attempts", f"1 to {one.attempts}", f"The attempts used at {name}.", len)
        meaning = f"1 if the last attempt at {name} was right."
        yield _column(one, f"{name}_passed", FLAG, meaning, lambda tried: int(one.is_right(tried[-1])))


def _values(one: Question) -> str:
    if one.kind == "scale":
        return "; ".join(f"{point} = {label}" for point, label in one.choices.items())
    if one.kind == "number":
        limits = (f", {name} {limit}" for name, limit in one.limits.items())
        return "whole " * one.whole + "number" + "".join(limits)
    return "; ".join(one.options) or "text"


def _column(
    one: Question, name: str, values: str, meaning: str, read: Callable[[list[Value]], object]
) -> Column:
    def compute(run: Run) -> object:
        tried = _tried(run, one)
        return read(tried) if tried else None

    return Column(name, values, meaning, compute, "private" if one.private else None)


def _of_score(name: str, items: Sequence[Question]) -> Column:
    def compute(run: Run) -> int | None:
        points = [item.points(tried[0]) if (tried := _tried(run, item)) else None for item in items]
        return None if None in points else sum(filter(None, points))

    listed = ", ".join(item.name + " (reversed)" * item.reversed for item in items)
    if items[0].kind == "scale":
        values = f"{len(items)} to {sum(len(item.options) for item in items)}"
        meaning = f"The sum of {listed}. Empty if one is missing."
    else:
        values, meaning = f"0 to {len(items)}", f"Right answers to {listed}. Empty if one was not reached."
    return Column(name, values, meaning, compute, "private" if any(item.private for item in items) else None)


def _tried(run: Run, question: Question) -> list[Value]:
    tried = run.row.answers.get(question.name, [])
    if question.kind == "text":
        return [text and without_ids(text, run.row.recruiter_id) for text in tried]
    return tried
