"""Expected values come from R. Three measures in unequal groups are in findings/test_by_block.py."""

import numpy as np
import pytest

from analysis.stats.repeated import interaction, within_effect
from analysis.stats.result import NotComputable
from tests.analysis.stats.test_against_r import A, B, C, numbers

GROUPS = {
    "a": np.column_stack([A, [20, 28, 25, 21, 26, 22, 27]]),
    "b": np.column_stack([B, [29, 24, 30, 22, 41]]),
    "c": np.column_stack([C, [13, 19, 27, 10, 16, 23]]),
}


def test_with_two_measures_the_interaction_is_welchs_anova_on_their_difference():
    # oneway.test(second - first ~ g)
    assert numbers(interaction(GROUPS)) == (3.50314183, 2, 7.0873797, 0.08751313)


def test_with_two_measures_and_one_group_the_effect_is_the_paired_t_squared():
    # t.test(second, first, paired = TRUE)
    assert numbers(within_effect({"a": GROUPS["a"]})) == (1.626978**2, 1, 6, 0.154866)


def test_three_measures_in_equal_groups():
    # WRS2::bwtrim(y ~ g * measure, id, tr = 0)
    groups = {
        "a": np.column_stack([[12, 15, 11, 18, 14], [14, 19, 10, 25, 15], [13, 22, 16, 21, 20]]),
        "b": np.column_stack([[20, 17, 25, 22, 19], [21, 15, 29, 20, 24], [18, 16, 22, 27, 17]]),
        "c": np.column_stack([[9, 14, 12, 16, 10], [15, 13, 21, 30, 12], [25, 11, 19, 36, 22]]),
    }
    assert numbers(interaction(groups)) == (3.47593091, 4, 7.63594528, 0.06608665)
    assert numbers(within_effect(groups)) == (6.26437800, 2, 7.05728165, 0.02727227)


@pytest.mark.parametrize(
    ("groups", "reason"),
    [
        ({"a": GROUPS["a"]}, "fewer than two conditions"),
        (GROUPS | {"d": np.array([[1, 2]])}, "the d group has fewer participants"),
        ({name: np.column_stack([A / 3, A / 3 + 0.1]) for name in "ab"}, "do not vary"),
    ],
)
def test_what_the_data_cannot_support(groups, reason):
    with pytest.raises(NotComputable, match=reason):
        interaction(groups)
