"""Who the analysed participants were."""

import pandas as pd

from analysis.findings.analyse import Findings
from analysis.report import apa
from analysis.report.blocks import Blocks, Heading, Paragraph
from analysis.report.text import counted, label, listing, sentences

QUESTIONS = {
    "age_band": "Age groups were",
    "gender": "Gender was given as",
    "country": "Country of residence was",
    "first_language": "First language was",
    "politics": "Political leaning was",
}
MOST_ANSWERS = 7


def blocks(findings: Findings) -> Blocks:
    people = findings.people
    if people.empty:
        return
    described = sentences(
        _age(people["age"].dropna(), len(people)) if "age" in people else "",
        *(_answers(people[column], opening) for column, opening in QUESTIONS.items() if column in people),
    )
    yield Heading("Sample")
    yield Paragraph(described or "The data hold no demographics.")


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
        f"{label(name)} ({count:,}; {apa.percent(count / len(answers))})" for name, count in tally
    )
    silent = len(answers) - len(given)
    return f"{opening} {parts}{f'; {silent:,} did not say' if silent else ''}."
