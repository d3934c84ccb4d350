import json

import pytest

from analysis.causal.scm.schema import BUILT_IN
from stimuli.errors import InputError
from tests.analysis.causal.examples import model_of, run

CASINO = BUILT_IN["greedy-casino"].read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("A + 2 * B - 1", 6),
        ("-A / 4", -0.75),
        ("A // B + A % B", 2),
        ("max(A, B, 1) - min(A, B)", 1),
        ("xor(A > B, not B)", 1),
        ("A and B", 1),
        ("A < B or B >= 3", 0),
        ("(A > 0) + (B > 0)", 2),
        ("0.1 + 0.2 == 0.3", 1),
        ("0 if A == 3 else 1 / (A - 3)", 0),
    ],
)
def test_formulas(formula, expected):
    fixed = 'A = { formula = "3" }\nB = { formula = "2" }\n'
    assert model_of(fixed + f'C = {{ formula = "{formula}" }}')["C"].values == (expected,)


@pytest.mark.parametrize(
    "formula",
    [
        "open('x', 'w')",
        "A.real",
        "9 ** 9 ** 9",
        "[A]",
        "A[0]",
        "A +",
        "'a' * 9",
        "1 / A",
        "9" * 400,
        "None",
        "",
    ],
)
def test_anything_else_is_no_formula(formula):
    with pytest.raises(InputError, match=r"variables\.C: .*formula"):
        model_of(f'A = {{ chance = 0.5 }}\nC = {{ formula = "{formula}" }}')


def test_misspelt_text_in_a_formula_is_caught():
    with pytest.raises(InputError, match="A is never 'hihg'"):
        model_of("""A = { values = ["low", "high"], chance = 0.5 }\nC = { formula = "A == 'hihg'" }""")


def test_rounded_thirds_are_thirds():
    model = model_of("A = { values = [1, 2, 3], probabilities = [0.333, 0.333, 0.333] }")
    assert model.probability({"A": 3}) == pytest.approx(1 / 3)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_alike_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "casino.toml"
    path.write_text(
        CASINO.replace("# a win", "# gagné").replace("= 0.5", "=\xa00.5"), encoding=encoding, newline="\r\n"
    )
    assert json.loads(run("counterfactuals", path, "--json").stdout)["experimental"] == [{"p": 0.3}] * 2


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("decision", "descision", "line 2, descision: there is no such setting; write 'decision'"),
        ("D = { chance", "D = { chnace", "variables.D.chnace: there is no such setting; write 'chance'"),
        ('parents = ["X"', 'decision = "X"\nparents = ["X"', "move it above the first [heading]"),
        ('["Y"]', '"Y"', "utilities: this should be a list"),
        ('["Y"]', '["y"]', "utilities: 'y' is unknown. Did you mean 'Y'?"),
        ('["Y"]', '["D"]', "The reward does not depend on X"),
        ('"X"\n', "“X”\n", "line 2"),
        ("D = { chance = 0.5 }", "D = 0.5", "variables.D: this should be a table"),
        ("D = { chance = 0.5 }", "D = { chance = 50 }", "variables.D: chance must be a number from 0 to 1"),
        ("D = { chance = 0.5 }", "D = { chance = nan }", "from 0 to 1, not nan"),
        ("D = { chance = 0.5 }", "D = { probabilities = [0.5, 0.4] }", "add up to 0.9"),
        ("D = { chance = 0.5 }", "D = {}", "exactly one of"),
        ("D = { chance = 0.5 }", 'D = { formula = "Y" }', "There is a cycle"),
        ("D = { chance = 0.5 }", 'D = { values = [1, "a"], chance = 0.5 }', "all numbers"),
        ("[0.40, 0.20]]", "[0.40]]", "chance, item 1, item 2 must be a list of 2 items"),
        ("0.10, 0.50", '"0.10", 0.50', "chance, item 1, item 1, item 1 must be a number"),
        ("xor(D, B)", "D + B", "its values must be arms: X has no value 2"),
        ("xor(D, B)", "xor(D, Q)", "variables.I: 'Q' is unknown"),
        pytest.param("title", "x = " + "[" * 5000 + "\ntitle", "too deeply", id="deep"),
        pytest.param("title", "#" * 2_000_001 + "\ntitle", "limit of 2 MB", id="huge"),
    ],
)
def test_mistakes_name_the_file_and_the_place(tmp_path, old, new, message):
    path = tmp_path / "casino.toml"
    path.write_text(CASINO.replace(old, new, 1), encoding="utf-8")
    result = run("counterfactuals", path)
    assert (result.exit_code, result.stdout) == (1, "")
    assert str(path) in result.stderr
    assert message in result.stderr


def test_a_huge_table_is_refused_before_it_is_built():
    wide = f"{{ values = {list(range(100))}, formula = '0' }}"
    with pytest.raises(InputError, match="limit of 1,000,000 entries"):
        model_of("".join(f"{name} = {wide}\n" for name in "ABCDEF") + 'G = { formula = "A+B+C+D+E+F" }')
