import pytest
from pydantic import BaseModel, ConfigDict, Field

from stimuli.support.toml import TomlError, parse_toml


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Size(Table):
    width: int = 1


class Item(Table):
    name: str
    size: Size = Size()


class Shelf(Table):
    title: str = ""
    size: Size = Size()
    items: tuple[Item, ...] = Field(min_length=1)


TEXT = """title = "A shelf"
# width = 0, or size.width = 0
[size]
width = 2

[[items]]
name = "first"

[[items]]
name = "second"
size = { width = 3 }

[[items]]
name = "third"
size.width = 4
"""


@pytest.mark.parametrize(
    ("old", "new", "location", "line", "cause"),
    [
        ("= 2", '= "two"', ("size", "width"), 4, "whole number"),
        ("= 3", "= 3.5", ("items", 1, "size", "width"), 11, "whole number"),
        ("= 4", "= []", ("items", 2, "size", "width"), 15, "whole number"),
        ('name = "first"', "", ("items", 0, "name"), 6, "missing; add it"),
        ('"second"', "2", ("items", 1, "name"), 10, "in quotes"),
        ("width = 2", "widht = 2", ("size", "widht"), 4, "write 'width'"),
        ("width = 2", "colour = 2", ("size", "colour"), 4, "remove it, or use width"),
        ("width = 2", 'title = ""', ("size", "title"), 4, "move it above the first [heading]"),
        ("title", "name", ("name",), 1, "move it under [items]"),
        ('"second"', "“second”", (), 10, "straight quotes"),
        ("width = 2", "width = 2\nwidth = 2", (), 5, "only once"),
        ("= 2", "=\xa02", (), 4, "special space"),
        ("\n[size]", "\r[size]", (), 2, "line endings"),
        ("A shelf", r"C:\Users\shelf", (), 1, "write / in a path"),
        ("= 4", "= [", (), 15, "close each bracket"),
        pytest.param("= 2", "= " + "9" * 5000, (), 4, "19 digits", id="digits"),
        pytest.param("= 2", "= 0x" + "f" * 5000, ("size", "width"), 4, "19 digits", id="hexadecimal"),
        pytest.param("= 2", "= " + "[" * 5000, (), None, "100 levels", id="lists"),
        pytest.param("= 2", "= " + "[" * 101 + "]" * 101, ("size",), 3, "100 levels", id="closed lists"),
        pytest.param("width = 2", "a." * 500_000 + "a = 2", (), 4, "100 levels", id="dots"),
        pytest.param("title", "#" * 2_000_001, (), None, "limit of 2 MB", id="huge"),
    ],
)
def test_a_mistake_has_its_location_line_and_cure(old, new, location, line, cause):
    with pytest.raises(TomlError) as error:
        parse_toml(Shelf, TEXT.replace(old, new, 1), "shelf.toml")
    (problem,) = error.value.problems
    assert (problem.location, problem.line) == (location, line)
    assert cause in problem.cause


def test_every_mistake_is_told_once_and_items_count_from_one():
    with pytest.raises(TomlError) as error:
        parse_toml(Shelf, "title = 1\n[[items]]\n", "shelf.toml")
    assert str(error.value).splitlines() == [
        'shelf.toml, line 1, title: write this in quotes, "like this".',
        "shelf.toml, line 2, items.1.name: this is missing; add it.",
    ]


@pytest.mark.parametrize(("written", "cause"), [("[]", "at least 1, and has 0"), ("[1, 2, 3]", "at most 2 ")])
def test_a_list_of_the_wrong_length_is_told_its_limit(written, cause):
    class Pair(Table):
        numbers: tuple[int, ...] = Field(min_length=1, max_length=2)

    with pytest.raises(TomlError, match=cause):
        parse_toml(Pair, f"numbers = {written}", "pair.toml")
