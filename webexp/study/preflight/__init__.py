"""What can be known to be wrong with a study's files before the first participant arrives.

A problem is what would cost someone their pay or their data, mislead them, or be ignored.
"""

from collections.abc import Iterator

from webexp.study.findings import Finding
from webexp.study.folder import Study
from webexp.study.preflight import (
    blocks,
    pay,
    phrases,
    questions,
    quiz,
    recruitment,
    truth,
    untranslated,
    wording,
)


def findings(study: Study, *, live: bool) -> Iterator[Finding]:
    # A study is rehearsed and approved before its recruiter issues a code.
    if live:
        yield from recruitment.missing_code(study)
    for topic in (quiz, blocks, questions, wording, truth, phrases, untranslated, recruitment, pay):
        for check in topic.CHECKS:
            yield from check(study)
