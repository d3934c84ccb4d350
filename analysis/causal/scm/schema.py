"""The TOML file that holds a model or a diagram: its keys, their types, and reading it."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any
from unicodedata import normalize

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError
from pydantic_core import ErrorDetails

from stimuli.errors import InputError
from stimuli.support.text import read_text

MAX_FILE_MB = 2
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
    if path.is_file() and path.stat().st_size > MAX_FILE_MB * 10**6:
        raise InputError(f"{path} is larger than the limit of {MAX_FILE_MB} MB for a model.")
    # Names that look alike must be alike, also when they were pasted from a word processor.
    text = normalize("NFC", read_text(path)).replace("\N{NO-BREAK SPACE}", " ")
    try:
        return ModelFile.model_validate(tomllib.loads(text))
    except ValidationError as error:
        raise InputError("\n".join(f"{path}: {_explain(fault)}" for fault in error.errors()[:5])) from None
    except ValueError as error:
        raise InputError(
            f'{path} is not valid TOML: {error}. Check the commas, brackets and "straight quotes" there.'
        ) from None
    except RecursionError:
        raise InputError(f"{path} nests its lists too deeply. A table needs one level per parent.") from None


def _explain(fault: ErrorDetails) -> str:
    place = "".join(f", item {key + 1}" if isinstance(key, int) else f".{key}" for key in fault["loc"])[1:]
    if fault["type"] != "extra_forbidden":
        problem = "Input should be a table" if fault["type"] == "model_type" else fault["msg"]
        return f"{place}: {problem}."
    key = str(fault["loc"][-1])
    known = list((VariableEntry if len(fault["loc"]) > 1 else ModelFile).model_fields)
    if key in ModelFile.model_fields:
        return f"{place}: Move {key} above the first [variables] heading."
    guess = get_close_matches(key.lower(), known, n=1)
    return f"{place}: Unknown key. " + (f"Did you mean {guess[0]}?" if guess else f"Use {', '.join(known)}.")
