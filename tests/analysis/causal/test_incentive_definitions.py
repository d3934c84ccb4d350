import json
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from analysis.causal.incentives import criteria, definitions
from analysis.causal.incentives.diagram import Diagram
from analysis.causal.incentives.policies import Policies
from analysis.causal.scm.model import Model, means
from analysis.causal.scm.problem import Problem, build_problem
from tests.analysis.causal.examples import parse, random_variable, run

HEAD = 'decision = "D"\nutilities = ["U"]\n[variables]\n'


def incentives(variables):
    return definitions.incentives(Policies(build_problem(parse(HEAD + variables))))


def random_problem(seed):
    rng, variables = np.random.default_rng(seed), []
    for name in "ABCDEUV":
        parents = [v for v in variables if v.name != "U" and rng.random() < (0.85 if name == "U" else 0.5)]
        variable = random_variable(rng, name, parents[-2:] if name == "D" else parents)
        variables.append(variable if parents else replace(variable, table=np.array([0.5, 0.5])))
    return Problem(Model(variables), "D", ("U", "V"))


@pytest.mark.long
def test_an_incentive_by_definition_always_meets_the_graphical_criterion():
    seen = {"control": 0, "response": 0}
    for seed in range(300):
        problem = random_problem(seed)
        allowed = criteria.incentives(Diagram.of(problem))
        for kind, nodes in definitions.incentives(Policies(problem)).items():
            assert set(nodes) <= set(allowed[kind]), seed
            seen[kind] += bool(nodes)
    assert min(seen.values()) > 30, seen


def optimal_models(problem):
    """Every deterministic policy is put into the model and tried."""
    variables, tried = problem.model.variables, []
    shape = variables["D"].table.shape
    for actions in product(range(2), repeat=int(np.prod(shape[:-1]))):
        policy = np.eye(2)[list(actions)]
        model = Model((variables | {"D": replace(variables["D"], table=policy.reshape(shape))}).values())
        tried.append((model.weights @ problem.utility(model.actual), policy, model))
    best = max(value for value, _, _ in tried)
    return best, [(policy, model) for value, policy, model in tried if value > best - 1e-9]


def responds(model, name):
    return any((model.solve({name: x})["D"] != model.actual["D"]).any() for x in range(2))


def controls(problem, model, name):
    _, context = np.unique(Policies(replace(problem, model=model)).context, return_inverse=True)
    nested = (model.solve({name: model.solve({"D": d})[name]}) for d in range(2))
    changes = (problem.utility(solution) - problem.utility(model.actual) for solution in nested)
    return any(np.abs(means(change, context, model.weights)).max() > 1e-9 for change in changes)


@pytest.mark.parametrize("seed", range(60))
def test_the_definitions_and_theorem_12_agree_with_trying_every_policy(seed):
    problem = random_problem(seed)
    policies, (best, optimal) = Policies(problem), optimal_models(problem)
    found = definitions.incentives(policies)
    assert policies.expected_utility(policies.any_optimal()) == pytest.approx(best)
    for name in "ABCE":
        assert (name in found["response"]) == all(responds(model, name) for _, model in optimal)
        assert (name in found["response"]) != any(definitions.is_fair(policies, p, name) for p, _ in optimal)
    # With two actions, a lottery can never cancel what neither action avoids.
    for name in "ABCDEUV":
        assert (name in found["control"]) == all(controls(problem, model, name) for _, model in optimal)


def test_the_model_that_proves_lemma_20():
    assert incentives('D = {}\nX = { formula = "D" }\nU = { formula = "X" }')["control"] == ["D", "U", "X"]


def test_the_model_that_proves_lemma_22():
    found = incentives("""
    X = { values = [-1, 0, 1], formula = "1" }
    Z = { values = [-1, 1], chance = 0.5 }
    W = { formula = "X * Z" }
    D = { parents = ["W"], values = [-1, 0, 1] }
    U = { formula = "D * Z" }
    """)
    assert found["response"] == ["W", "X", "Z"]


def test_a_lottery_over_tied_actions_can_remove_a_control_incentive():
    # Actions 0 and 1 tie. Setting X as action 2 would helps the first exactly as much as it harms the second.
    tied = """
    D = { values = [0, 1, 2] }
    X = { formula = "D == 2" }
    U = { formula = "-5 if D == 2 else X * (1 if D == 0 else HARM)" }
    """
    assert "X" not in incentives(tied.replace("HARM", "-1"))["control"]
    assert "X" in incentives(tied.replace("HARM", "2"))["control"]


def examine(source, *options):
    return json.loads(run("incentives", source, "--json", *options).stdout)["model"]


def test_a_stated_policy_is_judged_for_fairness(tmp_path):
    variables = """
    race = { chance = 0.5 }
    married = { chance = 0.5 }
    age = { chance = 0.5 }
    address = { parents = ["race"], chance = [0.2, 0.8] }
    D = { parents = ["address", "married"], formula = "married" }
    U = { formula = "D == address" }
    """
    (tmp_path / "m.toml").write_text(HEAD + variables)
    options = [f"--protected={name}" for name in ("race", "married", "age")]
    found = examine(tmp_path / "m.toml", *options)
    assert (found["expected_utility"], found["stated_policy_utility"]) == pytest.approx((1, 0.5))
    verdicts = [
        (bool(f["fair_optimal_policy"]), f["stated_policy_is_fair"]) for f in found["fairness"].values()
    ]
    assert verdicts == [(False, True), (True, False), (True, True)]
    assert (
        "own policy is not fair with respect to married"
        in run("incentives", tmp_path / "m.toml", *options).stdout
    )


def test_only_a_bonus_for_contrariness_pays_for_misreporting_intent():
    assert [rule["actions"] for rule in examine("quiz-bonus")["optimal_actions"]] == [[0, 1], [0, 1]]
    assert examine("quiz-contrary-bonus")["optimal_actions"] == [
        {"context": {"intent": 0}, "actions": [1]},
        {"context": {"intent": 1}, "actions": [0]},
    ]
