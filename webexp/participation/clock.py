"""Holds the browser's times against the server's. The network and the feedback can only lengthen the
server's times, so these serve as upper limits, and never count against someone by themselves."""

from sqlalchemy import Row

NEW_COUNTDOWN = {"cue_at": None, "spent_ms": 0.0}


def spent_ms(row: Row, now: float) -> float:
    """How long ago the current cue was first seen; 0 unless a page has said that it was."""
    return 0.0 if row.cue_at is None else max(0.0, 1000 * (now - row.cue_at))


def trial_ms(row: Row, rt_ms: float, now: float) -> float:
    """The time that counts against the limit: with what was used up before a reload."""
    # The answer may come from the tab that has shown the cue all along, and then holds that time already.
    return max(rt_ms, min(row.spent_ms + rt_ms, spent_ms(row, now)))


def overclaimed_ms(row: Row, rt_ms: float, now: float) -> float:
    """By how much an answer took longer than its trial has been out."""
    if row.dealt_at is None or now < row.dealt_at:  # the server's clock was set back
        return 0.0
    return max(0.0, rt_ms - 1000 * (now - row.dealt_at))
