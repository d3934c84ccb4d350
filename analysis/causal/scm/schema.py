"""The TOML file that holds a model or a diagram: its keys, their types, and reading it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any
from unicodedata import normalize

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from stimuli.errors import InputError
from stimuli.support.text import read_text
from stimuli.support.toml import parse_toml

MAX_VARIABLES = 100
BUILT_IN = {path.stem: path for path in sorted((Path(__file__).parents[1] / "scenarios").glob("*.toml"))}

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]
Edge = Annotated[list[Name], Field(min_length=2, max_length=2)]


class VariableEntry(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    values: list[Any] | None = None
    parents: list[Name] | None = None
    formula: str | None = None
    chance: Any = None
    probabilities: list[Any] | None = None

    @property
    def mechanisms(self) -> list[str]:
        return [key for key in ("formula", "chance", "probabilities") if getattr(self, key) is not None]


class ModelFile(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    title: str = ""
    decision: Name | None = None
    utilities: list[Name] = []
    nodes: list[Name] = []
    edges: list[Edge] | None = None
    variables: dict[Name, VariableEntry] = Field({}, max_length=MAX_VARIABLES)


def locate(source: str) -> Path:
    """The file that `source` names, or the built-in scenario of that name."""
    if source in BUILT_IN and not Path(source).is_file():
        return BUILT_IN[source]
    if not Path(source).exists():
        raise InputError(f"{source} is neither a file nor a built-in scenario ({', '.join(BUILT_IN)}).")
    return Path(source)


@contextmanager
def blame(place: object) -> Iterator[None]:
    """Put the place before the message of any mistake found inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def read_model_file(path: Path) -> ModelFile:
    # Names that look alike must be alike, also when they were pasted from a word processor.
    return parse_toml(ModelFile, normalize("NFC", read_text(path)).replace("\N{NO-BREAK SPACE}", " "), path)
