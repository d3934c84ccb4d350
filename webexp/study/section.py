"""What the parts of `study.toml` are made of."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field


def _fits_in_a_result_id(name: str) -> str:
    if not (name.isascii() and name.isidentifier() and name == name.lower() and name[0].isalpha()):
        raise ValueError("start with a letter, and use only lower-case letters, digits and _")
    return name


Text = Annotated[str, Field(min_length=1, max_length=300)]
Name = Annotated[Text, AfterValidator(_fits_in_a_result_id)]
Count = Annotated[int, Field(strict=True, ge=1, le=1_000_000)]


def in_any_case(word: object) -> str:
    return str(word).strip().lower()


def added_later(default: object) -> Any:
    """A field that stays out of a design's content at its default, so that older designs keep their IDs."""
    return Field(default, exclude_if=lambda value: value == default)


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)
