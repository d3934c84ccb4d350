"""The admin password, and the one-time address at which a person can choose it."""

import secrets

from sqlalchemy import Connection, Row, delete, update
from werkzeug.security import generate_password_hash

from stimuli.errors import InputError
from webexp.decisions import sessions
from webexp.storage import ledger, schema
from webexp.storage.designs import study_row

# Guesses are slowed but never barred, so the length must do the rest.
MIN_LENGTH = 15


def new_password() -> tuple[str, str]:
    """The password and its hash."""
    password = "-".join(secrets.token_hex(3) for _ in range(4))
    return password, generate_password_hash(password)


def set_password(connection: Connection, password_hash: str) -> None:
    """Also logs everyone out, and voids the one-time address."""
    ledger.record(connection, ledger.Kind.PASSWORD, label=password_hash)
    connection.execute(update(schema.study).values(password_hash=password_hash, setup_token=None))
    connection.execute(delete(schema.admin_sessions))


def log_in(connection: Connection, checked_hash: str, earlier_token: str) -> str:
    """The token of a new session, for someone who knew the password with this hash."""
    if study_row(connection, lock=True).password_hash != checked_hash:
        raise InputError("The password was changed a moment ago.")
    sessions.end(connection, earlier_token)
    return sessions.begin(connection)


def invite(connection: Connection) -> str:
    """The token of a one-time address. It replaces any earlier one."""
    token = secrets.token_urlsafe(24)
    connection.execute(update(schema.study).values(setup_token=sessions.digest(token)))
    return token


def is_invited(study: Row, token: str) -> bool:
    return study.setup_token == sessions.digest(token)


def accept_invitation(connection: Connection, token: str, password_hash: str) -> None:
    if not is_invited(study_row(connection, lock=True), token):
        raise InputError("That address was used already.")
    set_password(connection, password_hash)
