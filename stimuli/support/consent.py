"""Recognises a refusal of consent, so that the public export and the archive leave out the same people."""

import re

# The exclusion of whomever a plan's rule catches on a question about consent.
NO_CONSENT = "no_consent"

# The ways in which someone might type that a person's consent does not stand, in lower case with underscores.
REFUSAL = re.compile(
    r"barred|withdr|returned|(?:^|_)eras|consent|revok|opt(?:ed)?_out"
    r"|(?:ask|request|want).*(?:remov|delet)|(?:remov|delet).*request"
    r"|minor$|(?:^|_)(?:under_?)?aged?(?:_|$)|under_?\d\d|too_young"
)


def is_about_consent(question: str) -> bool:
    return "consent" in question.split("_")


def folded(answer: object) -> str:
    """An answer as a plan's rule compares it."""
    return " ".join((f"{answer:.12g}" if isinstance(answer, float) else str(answer)).casefold().split())
