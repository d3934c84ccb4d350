"""The names that a question or a score cannot take. A test holds them to the export and the analysis."""

import re

MAX_LENGTH = 40

_EXPORTED = """
    participant condition exclusion age age_band gender country first_language politics strategy_text strategy
    design consent_version step trials_answered score bonus started_at duration_s
    trial block cue choice chose_weak correct rewarded regret rt_ms reveal_ms intent intent_rt_ms timed_out
    interrupted weak_first
"""
_ANALYSED = """
    trials accuracy slope rt median_rt decision_rt analysed strategy_doubtful intent_trials strong_intent
    countered follow_score score_with_intent counter_score intent_regret behaviour restorable strategy_source
    answered gain timeouts
"""
# A browser takes a field with such a name for that part of its form.
_OF_A_FORM = "action elements length item"

TAKEN = frozenset(f"{_EXPORTED} {_ANALYSED} {_OF_A_FORM}".split())


def fault_of(name: str) -> str | None:
    if not re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", name) or len(name) > MAX_LENGTH:
        return (
            f"start with a letter, and use at most {MAX_LENGTH} lower-case letters and digits, "
            "with a single _ between words, as in seen_before"
        )
    if name in TAKEN or name.startswith("flag_"):
        return f"the program itself uses the name {name!r}. Choose another, such as 'my_{name}'"
    return None
