"""Recognises a refusal of consent, so that the public export and the archive leave out the same people."""

import re

# The exclusion of whomever a plan's rule catches on a question about consent.
NO_CONSENT = "no_consent"

# The ways in which someone might type that a person's consent does not stand, in lower case with underscores.
_REFUSAL = re.compile(
    r"barred|withdr|returned|(?:^|_)eras|consent|revok|opt(?:ed|s)?_out|refus|declin|objected|permission|gdpr"
    r"|(?:ask|request|want).*(?:remov|delet)|(?:remov|delet).*request"
    r"|minor$|child|(?:^|_)(?:under_?)?aged?(?:_|$)|under_?\d\d|too_young|(?<!\d)1[0-7]_?y(?:ear|r|_?o)"
)
# The programs' own exclusions that look like those. Each has its own rule on what is kept.
_OWN = re.compile(r"withdrawn|returned|erased|age|(?:failed|answer):\w+")


def says_refused(exclusion: str | None) -> bool:
    """Whether it is the plan's `no_consent`, or a typed reason to the same effect."""
    reason = (exclusion or "").casefold()
    return not _OWN.fullmatch(reason) and bool(_REFUSAL.search(re.sub(r"[\W_]+", "_", reason).strip("_")))


def is_about_consent(question: str) -> bool:
    return "consent" in question.split("_")


def folded(answer: object) -> str:
    """An answer as a plan's rule compares it."""
    return " ".join((f"{answer:.12g}" if isinstance(answer, float) else str(answer)).casefold().split())
