"""What Forney (2018, chapter 4) ran and printed."""

from stimuli.plan.choices import PUBLISHED_CONDITIONS

NO_HINT, WEAK_HINT, STRONG_HINT = CONDITIONS = PUBLISHED_CONDITIONS

ANALYSED = 165
TRIALS = 50
TIME_LIMIT_S = 30
PAY = {"currency": "USD", "base": 0.10, "bonus": 0.01}
ELIGIBILITY = {"min_age": 18, "countries": ["US"], "first_languages": ["English"]}

# Each test's degrees of freedom and statistic; None where the text says only "not significant".
TESTS: dict[str, tuple[tuple[int, ...], float] | None] = {
    "regret_by_condition": ((2, 162), 9.37),
    "regret:no_hint-weak_hint": ((108,), 1.78),
    "regret:no_hint-strong_hint": ((108,), 4.38),
    "regret:weak_hint-strong_hint": ((108,), 2.44),
    "rt_by_condition": None,
    "strategy_by_condition": ((6,), 12.78),
    "intent_strategy_by_condition": ((2,), 11.90),
    "regret:intent-counter_intent": ((101,), 7.47),
    "rt:counter_intent-intent": ((101,), 3.06),
    "regret_interaction": None,
    "rt_interaction": None,
}

SLOPE_TESTS = {
    "no_hint-weak_hint": 14.04,
    "no_hint-strong_hint": 35.64,
    "weak_hint-strong_hint": 28.50,
    "intent-counter_intent": 48.96,
}
SLOPE_DF = 96
