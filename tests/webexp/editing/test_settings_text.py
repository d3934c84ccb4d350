import re
import tomllib
from copy import deepcopy
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webexp.editing.settings_text import arrange, change

RELEASED = (Path(__file__).parents[1] / "released/0.1.0/study/study.toml").read_text("utf-8")
# The same settings can be spelt in all of these ways. Each comment begins with a capital.
DOTTED = '''quiz.trials = 5  # After a value
# Above the list
[[conditions]]
name = "a"
blocks.one.hint = """
[[conditions]]
# in a text"""  # After a text
# Above the second
[[ "conditions" ]]  # After a heading
name = 'b'
reward.strong = 1  # In a reward
reward.weak = 0
[ethics]
[[conditions]]
name = "c"
# At the end'''
HEADED = """[quiz.example]
cue = "x"
[[conditions]]
name = "a"
[conditions.reward]  # After a heading
strong = 1
weak = 0
# Above an override
[conditions.blocks.one]
hint = "x"

[[conditions]]
name = "b"
blocks = { one = { hint = "#" }, two = { feedback = false } }  # After a table
[[conditions]]
name = "c"
""".replace("\n", "\r\n")
INLINE = """conditions = [  # Before
  { name = "a", hint = "# no comment" },  # Within # it
  { name = "b", blocks.one.hint = "x" }, { name = "c" },
]
"""
SPELLINGS = [RELEASED, DOTTED, HEADED, INLINE]

TEXT = st.text(st.sampled_from("a \"'\\#[]=\n\r\t\x1b\x7f\x85\u2028é😀"))
VALUE = st.none() | TEXT | st.booleans() | st.lists(TEXT, max_size=2) | st.just({"intent": 0.15, "other": 1})
KEYS = [("hint",), ("reward",), ("blocks", "one", "hint"), ("blocks", "a b", "text")]
PLACES = [("title",), ("ethics", "retention"), ("quiz", "trials"), ("quiz", "example", "cue")]
PLACES += [("conditions", index, *keys) for index in range(3) for keys in KEYS]


def comments(toml):
    return sorted(re.findall(r"# [A-Z][^\r\n]*", toml))


def without_empty_tables(value):
    if isinstance(value, list):
        return list(map(without_empty_tables, value))
    if not isinstance(value, dict):
        return value
    return {key: one for key in value if (one := without_empty_tables(value[key])) not in ({}, None)}


@pytest.mark.parametrize("toml", SPELLINGS, ids=["released", "dotted", "headed", "inline"])
@settings(max_examples=20, deadline=None)
@given(
    st.dictionaries(st.sampled_from(PLACES), VALUE, max_size=4),
    st.permutations([0, 1, 2, None]),
    st.integers(1, 4),
)
def test_only_what_is_asked_changes_and_every_comment_stays(toml, values, order, kept):
    expected = deepcopy(tomllib.loads(toml))
    for (*path, key), value in values.items():
        table = expected
        for part in path:
            table = table[part] if isinstance(part, int) else table.setdefault(part, {})
        table[key] = value
    expected["conditions"] = [{} if at is None else expected["conditions"][at] for at in order[:kept]]
    edited = arrange(change(toml, values), "conditions", order[:kept])
    assert without_empty_tables(tomllib.loads(edited)) == without_empty_tables(expected)
    assert comments(edited) == comments(toml)
    assert ("\r\n" in edited) == ("\r\n" in toml)


def test_a_comment_moves_with_its_entry_but_that_above_the_first_heads_the_list():
    toml = "# All\n[[a]]\nn = 1  # One\n\n# Two\n[[a]]\nn = 2\n\n# Last\n[identity]\n"
    swapped = "# All\n# Two\n[[a]]\nn = 2\n\n[[a]]\nn = 1  # One\n\n# Last\n[identity]\n"
    assert arrange(toml, "a", [1, 0]) == swapped
    assert arrange(toml, "b", [None]) == toml.replace("# Last", "[[b]]\n\n# Last")
