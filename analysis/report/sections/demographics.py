"""Who the analysed participants were."""

from collections.abc import Sequence

import pandas as pd

from analysis.findings.analyse import Findings
from analysis.report import apa
from analysis.report.blocks import Blocks, Heading, Paragraph
from analysis.report.text import counted, label, listing, sentences
from analysis.report.wording.procedure import country

QUESTIONS = {
    "age_band": "Age groups were",
    "gender": "Gender was given as",
    "country": "Country of residence was",
    "first_language": "First language was",
    "politics": "Political leaning was",
}
IN_PAPER = ("age_band", "gender")
MOST_ANSWERS = 7


def paper(findings: Findings) -> Blocks:
    people = findings.people
    age = _age(people["age"].dropna(), len(people)) if "age" in people else ""
    yield Paragraph(sentences(age, *_described(people, IN_PAPER)))


def supplement(findings: Findings) -> Blocks:
    yield Heading("Sample")
    yield Paragraph(
        sentences(*_described(findings.people, [name for name in QUESTIONS if name not in IN_PAPER]))
    )


def _described(people: pd.DataFrame, columns: Sequence[str]) -> list[str]:
    return [_answers(people[column], QUESTIONS[column]) for column in columns if column in people]


def _age(ages: pd.Series, everyone: int) -> str:
    if ages.empty:
        return ""
    mean, sd = apa.mean_sd(ages.to_numpy())
    if len(ages) == 1:
        return f"The one participant who gave an age was {ages.min():g} years old."
    who = counted(len(ages), "analysed participant") + (" who gave an age" if len(ages) < everyone else "")
    if ages.min() == ages.max():
        return f"The {who} were all {ages.min():g} years old."
    return f"The {who} were {ages.min():g} to {ages.max():g} years old ({apa.M} = {mean}, {apa.SD} = {sd})."


def _answers(answers: pd.Series, opening: str) -> str:
    given = answers[answers != ""]
    if given.empty:
        return ""
    # "Female" and "female" are one answer, shown in its commonest spelling.
    tally = [(same.mode()[0], len(same)) for _, same in given.groupby(given.str.casefold())]
    if answers.name != "age_band":
        tally.sort(key=lambda entry: -entry[1])
        if len(tally) > MOST_ANSWERS + 1:
            tally[MOST_ANSWERS:] = [("something else", sum(count for _, count in tally[MOST_ANSWERS:]))]
    parts = listing(
        f"{(country if answers.name == 'country' else label)(name)} ({count:,}; "
        f"{apa.percent(count / len(answers))})"
        for name, count in tally
    )
    silent = len(answers) - len(given)
    return f"{opening} {parts}{f'; {silent:,} did not say' if silent else ''}."
