"""What `analysis incentives` says about a fully specified model, as data and as text."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from analysis.causal.incentives import definitions
from analysis.causal.incentives.policies import Policies
from analysis.causal.layout import assignment, grid, named_lists
from analysis.causal.scm.problem import Problem
from stimuli.errors import InputError

SHOWN_CONTEXTS = 40


def examine(problem: Problem, protected: Sequence[str], states_policy: bool) -> dict[str, Any]:
    if problem.decision in protected:
        raise InputError(f"{problem.decision} is the decision. Give --protected an attribute of the person.")
    policies = Policies(problem)
    found: dict[str, Any] = definitions.incentives(policies) | {
        "expected_utility": policies.expected_utility(policies.any_optimal()),
        "optimal_actions": _rules(policies, policies.optimal),
        "fairness": {name: _fairness(policies, name, states_policy) for name in protected},
    }
    if states_policy:
        found["stated_policy_utility"] = policies.expected_utility(policies.stated())
    return found


def _fairness(policies: Policies, name: str, states_policy: bool) -> dict[str, Any]:
    policy = definitions.unresponsive_policy(policies, name)
    found: dict[str, Any] = {"fair_optimal_policy": None if policy is None else _rules(policies, policy)}
    if states_policy:
        found["stated_policy_is_fair"] = definitions.is_fair(policies, policies.stated(), name)
    return found


def _rules(policies: Policies, policy: np.ndarray) -> list[dict[str, Any]]:
    values = policies.decision.values
    return [
        {"context": policies.describe(context), "actions": [values[n] for n in policy[context].nonzero()[0]]}
        for context in policies.possible
    ]


def describe(found: dict[str, Any]) -> str:
    parts = [
        "Incentives that this model has",
        named_lists({kind: found[kind] for kind in ("control", "response")}),
        f"Optimal policies (expected utility {found['expected_utility']:.6g})",
        _list_rules(found["optimal_actions"]),
    ]
    if "stated_policy_utility" in found:
        parts.append(f"The file's own policy has expected utility {found['stated_policy_utility']:.6g}.")
    for name, fairness in found["fairness"].items():
        if (policy := fairness["fair_optimal_policy"]) is None:
            parts.append(f"No optimal policy is counterfactually fair with respect to {name}.")
        else:
            parts += [
                f"An optimal policy that is counterfactually fair with respect to {name}",
                _list_rules(policy),
            ]
        if (fair := fairness.get("stated_policy_is_fair")) is not None:
            parts.append(f"The file's own policy is {'fair' if fair else 'not fair'} with respect to {name}.")
    return "\n\n".join(parts)


def _list_rules(rules: list[dict[str, Any]]) -> str:
    rows = [
        [assignment(rule["context"]) or "always", " or ".join(map(str, rule["actions"]))]
        for rule in rules[:SHOWN_CONTEXTS]
    ]
    more = (
        f"\n  ... and {len(rules) - len(rows):,} more, which --json lists" if len(rules) > len(rows) else ""
    )
    return grid([["context", "decision"], *rows]) + more
