from itertools import product
from math import prod

import numpy as np
import pytest

from analysis.causal.scm.model import Model, Potential
from analysis.causal.scm.query import answer
from stimuli.errors import InputError
from tests.analysis.causal.examples import model_of, random_variable

# The lecture of Carey et al.'s Figure 1, with numbers of our own. Going online keeps two in five away.
LECTURE = """
L = { chance = 0.25 }
A = { parents = ["L"], chance = [0.9, 0.5] }
T = { parents = ["L", "A"], chance = [[0.2, 0.6], [0.4, 0.7]] }
"""


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("P(A=1)", 0.75 * 0.9 + 0.25 * 0.5),
        ("P(L=1 | A=1)", 0.125 / 0.8),
        ("P(L == 1 | do(A == 1))", 0.25),
        ("P(T=1 | do(L=1))", 0.5 * 0.4 + 0.5 * 0.7),
        ("P(T[L=1]=1)", 0.5 * 0.4 + 0.5 * 0.7),
        ("P(T=1 | do(L=1), A=0)", 0.4),
        ("P(T[L=0, A=A[L=1]]=1)", 0.5 * 0.2 + 0.5 * 0.6),  # the mediation formula
        ("P(T[A=A[L=1]]=1)", 0.75 * 0.4 + 0.25 * 0.55),
        ("P(A[L=1]=1 | L=0, A=1)", 0.5 / 0.9),
        ("P(A[L=0]=0, A[L=1]=1)", 0),
    ],
)
def test_queries_match_hand_calculation(query, expected):
    assert answer(model_of(LECTURE), query) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(25))
def test_random_models_obey_the_truncated_product_and_composition(seed):
    rng, variables = np.random.default_rng(seed), []
    for name in "ABCD":
        parents = [variable for variable in variables if rng.random() < 0.6]
        variables.append(random_variable(rng, name, parents, rng.integers(2, 4)))
    model = Model(variables)
    for values in product(*(variable.values for variable in variables)):
        row = dict(zip("ABCD", values, strict=True))
        factors = {v.name: v.table[tuple(row[name] for name in (*v.parents, v.name))] for v in variables}
        assert model.probability(row) == pytest.approx(prod(factors.values()))
        after = {Potential(name, {"B": row["B"]}): row[name] for name in "ACD"}
        assert model.probability(after) == pytest.approx(prod(factors[name] for name in "ACD"))
    plain, nested = Potential("D", {"A": 1}), Potential("D", {"A": 1, "B": Potential("B", {"A": 1})})
    assert model.probability({plain: 1, nested: 1}) == pytest.approx(model.probability({plain: 1}))


def test_text_values_can_be_queried():
    model = model_of("""
    mood = { values = ["low", "very high"], chance = 0.3 }
    act = { formula = "'go' if mood == 'very high' else 'stay'" }
    """)
    assert answer(model, "P(act=go)") == pytest.approx(0.3)
    assert answer(model, "P(act[mood='very high']=go | act=stay)") == 1


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("P(T=1", "Expected '\\)', but found the end"),
        ("P(T=1) + 1", "Expected the end"),
        ("P(Z=1)", "no variable 'Z'"),
        ("P(T=2)", "T has no value 2"),
        ("P(T=A)", "not with a variable"),
        ("P(T[do(L=1)]=1)", "Expected '='"),
        ("P(T[L=1, L=0]=1)", "each variable once"),
        ("P(T=1 | L=0, L=1)", "probability 0"),
        ("P(" + "T[A=" * 200, "limit of 500"),
    ],
)
def test_bad_queries_are_explained(query, message):
    with pytest.raises(InputError, match=message):
        answer(model_of(LECTURE), query)


def test_a_model_too_large_to_enumerate_is_refused_with_the_limit():
    with pytest.raises(InputError, match="1,000,000 settings"):
        model_of("".join(f"V{n} = {{ chance = 0.5 }}\n" for n in range(80)))
