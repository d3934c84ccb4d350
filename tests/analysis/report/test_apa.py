import pytest

from analysis.report import apa
from analysis.report.text import italic, plain, runs
from analysis.stats.result import Estimate, Result


@pytest.mark.parametrize(
    ("p", "text"),
    [
        (0.0004, "< .001"),
        (0.001, ".001"),
        (0.07797, ".078"),
        (0.04996, ".04996"),
        (0.0504, ".050"),
        (1, "> .999"),
    ],
)
def test_p_values(p, text):
    assert apa.p_value(p) == text


@pytest.mark.parametrize(
    ("result", "text"),
    [
        (
            Result(
                "t",
                -1.7795,
                (108,),
                0.026,
                110,
                Estimate("d", -0.339, -0.715, -0.001),
                p_holm=0.078,
                family_size=3,
            ),
            "t(108) = −1.78, pHolm = .078, d = −0.34, 95% CI [−0.71, 0.00]",
        ),
        (
            Result("F", 9.367, (2, 106.3412), 0.00014, 165, Estimate("eta_squared", 0.1037, 0.027, 0.191)),
            "F(2, 106.34) = 9.37, p < .001, η² = .10, 95% CI [.03, .19]",
        ),
        (
            Result("chi2", 4.412, (1,), 0.036, 11, Estimate("cramers_v", 0.633, 0, 1), p_monte_carlo=0.0797),
            "χ²(1, N = 11) = 4.41, Monte Carlo mid-p = .080, V = .63, 95% CI [.00, 1.00]",
        ),
    ],
)
def test_whole_results(result, text):
    assert plain(apa.full(result)) == text


def test_typed_markup_has_no_style():
    assert [(part, bool(styles)) for part, styles in runs(f"*a* <i>b</i> {italic('c')}")] == [
        ("*a* <i>b</i> ", False),
        ("c", True),
    ]
