import pandas as pd
import pytest

from analysis.stats.agreement import kappa


def test_kappa_and_its_interval():
    # Observed agreement .7 and chance agreement .5. Fleiss, Cohen and Everitt's variance is
    # (.4 * .34² + .3 * .46² + .36 * (.1 * 1.1² + .2 * .9²) - .1²) / (50 * .5²) = .016128.
    pairs = [("intent", "intent")] * 20 + [("intent", "other")] * 5
    pairs += [("other", "intent")] * 10 + [("other", "other")] * 15
    found = kappa(*map(pd.Series, zip(*pairs, (None, "other"), ("guessing", None), strict=True)))
    margin = 1.959964 * 0.016128**0.5
    assert (found.kappa, found.low, found.high) == pytest.approx((0.4, 0.4 - margin, 0.4 + margin))
    assert (found.n, found.share) == (50, 0.7)


def test_a_code_that_only_one_coder_uses():
    # Observed 2/4; chance (2 * 2 + 2 * 0) / 16.
    found = kappa(pd.Series(["a", "a", "b", "b"]), pd.Series(["a", "a", "c", "c"]))
    assert found.kappa == pytest.approx((0.5 - 0.25) / 0.75)


def test_perfect_agreement():
    codes = pd.Series(["intent", "other", "guessing"] * 7)
    found = kappa(codes, codes)
    assert (found.kappa, found.low, found.high) == pytest.approx((1, float("nan"), float("nan")), nan_ok=True)


@pytest.mark.parametrize(("a", "b"), [(["other"] * 3, ["other"] * 3), (["other", None], [None, "intent"])])
def test_undefined(a, b):
    assert kappa(pd.Series(a), pd.Series(b)) is None
