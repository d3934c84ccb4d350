"""What is stored about a participant, and what becomes of it."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files

from webexp.storage import schema
from webexp.study.folder import Study
from webexp.study.recruiters import recruiter_for
from webexp.study.settings import DEMOGRAPHICS

ID_COLUMNS = ["recruiter_id", "id_key"]
INTENT_COLUMNS = ["intent", "intent_rt_ms"]


@dataclass(frozen=True)
class Variable:
    table: str
    columns: list[str]
    content: str
    purpose: str

    @property
    def is_an_id(self) -> bool:
        return self.columns == ID_COLUMNS

    @property
    def is_erasable(self) -> bool:
        if self.table == schema.ledger.name:
            return self.columns == ["note"]
        return self.table == schema.trials.name or set(self.columns) <= schema.BLANK.keys()


def variables() -> list[Variable]:
    tables = tomllib.loads(files(__package__).joinpath("variables.toml").read_text("utf-8"))
    return [Variable(table, **entry) for table, entries in tables.items() for entry in entries]


def never_filled(study: Study) -> set[str]:
    """The columns that this study leaves empty."""
    design = study.design
    unused = DEMOGRAPHICS.keys() - set(design.demographics)
    if not any(condition.measure_intent for condition in design.conditions):
        unused.update(INTENT_COLUMNS)
    if not recruiter_for(study.settings.recruitment).id_parameter:
        unused.update(ID_COLUMNS)
    return unused
