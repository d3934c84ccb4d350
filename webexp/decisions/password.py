"""The admin password."""

import secrets
import time

from sqlalchemy import Connection, update
from werkzeug.security import generate_password_hash

from webexp.storage import schema
from webexp.storage.designs import study_row

# For the whole study, since no address is stored to count by.
ATTEMPTS_PER_MINUTE = 5


def new_password() -> tuple[str, str]:
    """The password and its hash."""
    password = "-".join(secrets.token_hex(3) for _ in range(4))
    return password, generate_password_hash(password)


def set_password(connection: Connection, password_hash: str) -> None:
    connection.execute(update(schema.study).values(password_hash=password_hash, login_attempts=[]))


def begin_attempt(connection: Connection) -> str | None:
    """The hash to check against, or None if there have been too many attempts.

    Counting comes before checking, so that parallel guesses cannot slip through.
    """
    study, now = study_row(connection, lock=True), time.time()
    recent = [moment for moment in study.login_attempts if moment > now - 60]
    if len(recent) >= ATTEMPTS_PER_MINUTE:
        return None
    connection.execute(update(schema.study).values(login_attempts=[*recent, now]))
    return study.password_hash


def forget_attempts(connection: Connection) -> None:
    connection.execute(update(schema.study).values(login_attempts=[]))
