"""What an experimenter writes beside a decision."""

from sqlalchemy import Row

from stimuli.errors import InputError
from webexp.study.recruiters import without_ids

MAX_LENGTH = 2000


def private_note(text: str, person: Row) -> str:
    """The note as it is stored: with no ID, since notes outlive those."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"A note can have {MAX_LENGTH:,} characters. Shorten it.")
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return "" if person.erased else without_ids(printable.strip(), person.recruiter_id)
