"""Each participant's final code: what people decided, or else what the program suggests."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from analysis.strategies.coder.suggestions import suggest_for
from analysis.strategies.sheet.layout import read_layout
from analysis.strategies.sheet.reader import CODE_COLUMNS, disagreements, read_sheet
from analysis.strategies.sheet.uncounted import uncounted_codes
from stimuli.errors import InputError


@dataclass(frozen=True)
class Coding:
    """`table` is indexed by participant.

    strategy          the final code; missing if uncoded
    source            person, program, disagreement or empty
    suggested, review the program's code, and whether it doubts it
    coder_1, coder_2  the codes in the sheet
    person            the code that people settled on
    """

    table: pd.DataFrame


def code_strategies(participants: pd.DataFrame, sheet: Path | str | None = None) -> Coding:
    """Code everyone in `participants`. The sheet outranks `strategy`, which outranks the suggestion."""
    given = participants.set_index("participant").reindex(columns=["strategy_text", "strategy"]).astype("str")
    suggestions = suggest_for(given["strategy_text"])
    entered = pd.DataFrame()
    if sheet:
        entries = read_sheet(Path(sheet), suggestions)
        if uncounted := uncounted_codes(entries, read_layout(Path(sheet))):
            raise InputError(f"{sheet}: {uncounted[0]}")
        entered = entries.codes
    codes = entered.reindex(index=given.index, columns=CODE_COLUMNS).astype("str")

    disputed = disagreements(codes)
    person = codes["resolved"].fillna(codes["coder_1"]).fillna(codes["coder_2"])
    person = person.fillna(given["strategy"].replace("", None)).mask(disputed)
    strategy = person.fillna(suggestions["suggested"]).mask(disputed)
    source = pd.Series("empty", index=given.index).case_when(
        [(disputed, "disagreement"), (person.notna(), "person"), (strategy.notna(), "program")]
    )
    return Coding(
        pd.DataFrame({"strategy": strategy, "source": source}).assign(
            **suggestions[["suggested", "review"]], **codes[["coder_1", "coder_2"]], person=person
        )
    )
