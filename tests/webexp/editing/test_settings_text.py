import tomllib
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from webexp.editing.settings_text import change

TOML = (Path(__file__).parents[1] / "released/0.1.0/study/study.toml").read_text("utf-8")
TEXT = st.text(st.sampled_from("a \"'\\#[]=\n\r\t\x1b\x7f\x85\u2028é😀"), min_size=1).map(
    lambda text: f"<{text}>"
)


@settings(max_examples=40)
@given(TEXT, st.lists(st.booleans(), min_size=4, max_size=4).filter(any))
def test_any_text_is_stored_as_typed_and_nothing_else_changes(text, kept):
    expected = tomllib.loads(TOML)
    conditions = [*expected["conditions"], {"name": "new"}]
    conditions = [
        one | {"hint": text} if is_kept else None for one, is_kept in zip(conditions, kept, strict=True)
    ]
    edited = change(TOML, {("title",): text, ("ethics", "retention"): text, ("conditions",): conditions})
    expected |= {"title": text, "conditions": [one for one in conditions if one]}
    expected["ethics"]["retention"] = text
    assert tomllib.loads(edited) == expected
    comments = [[line for line in toml.split("\n") if line.startswith("# ")] for toml in (TOML, edited)]
    assert comments[0] == comments[1]
