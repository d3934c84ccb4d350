"""study.json: what the export says about how the study was run. Every key may be absent."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from stimuli.errors import InputError
from stimuli.support.text import read_text

# The checked file, as plain dicts and lists.
Study = dict[str, Any]
Design = dict[str, Any]
Event = dict[str, Any]

FORMAT = 1


class _Part(BaseModel):
    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True, allow_inf_nan=False)


class _Pay(_Part):
    currency: str = ""
    base: float | None = None
    bonus: float | None = None
    minutes: float | None = None


class _Eligibility(_Part):
    min_age: int | None = None
    countries: list[str] = []
    first_languages: list[str] = []


class _Condition(_Part):
    name: str
    hint: str | None = None
    measure_intent: bool | None = None


class _Triplet(_Part):
    cue: str
    strong: str
    weak: str


class _Design(_Part):
    id: str
    trials: int | None = None
    time_limit_s: float | None = None
    pay: _Pay | None = None
    eligibility: _Eligibility | None = None
    ethics: dict[str, str | None] = {}
    conditions: list[_Condition] = []
    triplets: list[_Triplet] = []
    texts: dict[str, str] = {}


class _Event(_Part):
    kind: str  # export, report, close, open, plan or exclusion
    at: str | None = None
    consented: int | None = None  # people, by then
    participant: str | None = None
    label: str | None = None
    undone: bool = False
    text: str | None = None  # of a plan


class _Study(_Part):
    format: int = FORMAT
    title: str | None = None
    simulated: bool = False
    conditions: list[str] = []
    designs: list[_Design] = []
    history: list[_Event] | None = None


def read_study(path: Path) -> Study:
    try:
        study = _Study.model_validate_json(read_text(path))
    except ValidationError as error:
        first = error.errors()[0]
        place = "".join(f", {part}" for part in first["loc"])
        raise InputError(f"{path}{place}: {first['msg']}. Export the study again.") from None
    if study.format > FORMAT:
        raise InputError(f"{path} has format {study.format}, from a newer version. Upgrade intent-study.")
    return study.model_dump(exclude_unset=True, exclude_none=True)
