"""Text files, in whichever encoding an editor or a spreadsheet saved them."""

from pathlib import Path

from charset_normalizer import from_bytes

from stimuli.errors import InputError

MAX_FILE_MB = 200


def check_file(path: Path) -> None:
    """Refuse a file that is missing or too large, before any of it is read."""
    if not path.is_file():
        problem = "is a folder, not a file" if path.is_dir() else "does not exist"
        raise InputError(f"{path} {problem}. Check the name.")
    if path.stat().st_size > MAX_FILE_MB * 10**6:
        raise InputError(f"{path} is larger than the limit of {MAX_FILE_MB} MB. Is it the right file?")


def read_text(path: Path) -> str:
    """The text of a UTF-8, UTF-16 or Windows-1252 file, without its byte order mark."""
    check_file(path)
    # Given a sample to judge, the library finds UTF-8 with many symbols untidy, and prefers Windows-1252.
    match = from_bytes(
        path.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252"], steps=1, chunk_size=0
    ).best()
    if match is None:
        raise InputError(f"{path} is not text in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8.")
    return str(match)
