"""The study's own questions and scores by condition. No text that someone typed is ever shown."""

from collections.abc import Callable, Iterator

import pandas as pd

from analysis.dataset.questions import Asked, declared, privacy
from analysis.findings.analyse import Findings
from analysis.report import apa
from analysis.report.blocks import Blocks, Heading, Paragraph, Table, ref, see
from analysis.report.text import italic, label, listing, sentences, title
from analysis.report.wording.scores import asking, defined

# A summary of fewer people would give their private answers away.
MIN_PRIVATE = 5

Rows = Iterator[list[str]]


def method(findings: Findings) -> Blocks:
    yield Paragraph(asking(findings.dataset, see("answers")))


def paper(findings: Findings) -> Blocks:
    scores = [each for each in _asked(findings) if each.kind == "score"]
    yield Heading("Scores")
    if scores:
        yield Paragraph(sentences(*map(defined, scores), f"{ref('scores')} gives the means."))
        rows = [_row(findings, title(each.name), each, each.name, _mean) for each in scores]
        yield _table(findings, "scores", "Score", scores, rows, f"Cells are {apa.M} ({apa.SD}).")


def supplement(findings: Findings) -> Blocks:
    questions = [each for each in _asked(findings) if each.kind != "score"]
    rows = [row for each in questions for row in _question(findings, each)]
    note = f"Cells are counts with their share of those who answered, or {apa.M} ({apa.SD})."
    if any(each.items[0].get("reversed") for each in questions):
        note += " Ratings are as ticked, and not reversed."
    yield Heading("Questions")
    yield _table(findings, "answers", "Answer", questions, rows, note)
    if absent := [
        italic(label(name)) for name in declared(findings.dataset.study) if name not in findings.people
    ]:
        yield Paragraph(f"These data leave out the answers on {listing(absent)}.")


def _asked(findings: Findings) -> list[Asked]:
    people = findings.people
    return [
        each
        for each in declared(findings.dataset.study).values()
        if each.name in people and people["design"].isin(each.designs).any()
    ]


def _question(findings: Findings, asked: Asked) -> Rows:
    def row(name: str, cell: Callable[[pd.Series], str], suffix: str = "") -> list[str]:
        return _row(findings, name, asked, asked.name + suffix, cell)

    when = "after" if asked.follows_quiz else "before"
    yield [
        f"{italic(title(asked.name))}, {when} the quiz: {' '.join(asked.items[0].get('text', '').split())}"
    ]
    if asked.kind == "choice":
        for option in asked.options:
            yield row(option, lambda given: _count(given.str.casefold() == option.casefold()))  # noqa: B023
    elif asked.kind == "scale" and len(asked.options) > 1:
        ends = (f"{point}{f' ({name})' * bool(name)}" for point, name in enumerate(asked.options, 1))
        first, *_, last = ends
        yield row(f"From {first} to {last}", _mean)
    elif asked.is_numeric:
        yield row("Mean", _mean)
    else:
        yield row("Wrote an answer", lambda given: f"{len(given):,}")
    if asked.has_answer:
        yield row("Right at the first attempt" if asked.is_check else "Right", _count, "_correct")
    if asked.is_check:
        yield row("Right in the end", _count, "_passed")


def _row(
    findings: Findings, name: str, asked: Asked, column: str, cell: Callable[[pd.Series], str]
) -> list[str]:
    people, dataset = findings.people, findings.dataset
    values = asked.values(people, column)
    groups = [values[people["condition"] == each] for each in findings.present] * (len(findings.present) > 1)
    least = MIN_PRIVATE if privacy(dataset.study, dataset.private)[column] else 0

    def shown(group: pd.Series, others: list[pd.Series]) -> str:
        # One hidden cell could be worked out from the others and the total.
        if group.count() == 0 or any(0 < each.count() < least for each in others):
            return apa.MISSING
        gaps = cell is _mean and group.hasnans
        return cell(group.dropna()) + f"\n{italic('n')} = {group.count():,}" * gaps

    return [name, *(shown(group, groups) for group in groups), shown(values, [values])]


def _table(
    findings: Findings, name: str, what: str, asked: list[Asked], rows: list[list[str]], note: str
) -> Table:
    people, several = findings.people, len(findings.present) > 1
    sizes = people["condition"].value_counts()
    heads = [(title(each), sizes[each]) for each in findings.present] * several + [("All", len(people))]
    partial = [italic(label(each.name)) for each in asked if not people["design"].isin(each.designs).all()]
    return Table(
        name,
        f"{what}s{' by Condition' * several}",
        [what, *(f"{head}\n({italic('n')} = {size:,})" for head, size in heads)],
        rows,
        sentences(
            note,
            f"A dash stands for no answers, or for private ones where a group has fewer than {MIN_PRIVATE}."
            * any(apa.MISSING in row for row in rows),
            f"For {listing(partial)}, only those count who were asked in the latest form." if partial else "",
        ),
    )


def _mean(values: pd.Series) -> str:
    return apa.mean_and_sd(values.to_numpy())


def _count(is_so: pd.Series) -> str:
    return f"{is_so.sum():,.0f} ({apa.percent(is_so.mean())})"
