"""The admin password."""

import secrets

from sqlalchemy import Connection, update
from werkzeug.security import generate_password_hash

from webexp.storage import ledger, schema
from webexp.storage.designs import study_row


def new_password() -> tuple[str, str]:
    """The password and its hash."""
    password = "-".join(secrets.token_hex(3) for _ in range(4))
    return password, generate_password_hash(password)


def set_password(connection: Connection, password_hash: str) -> None:
    ledger.record(connection, ledger.Kind.PASSWORD, label=password_hash)
    connection.execute(update(schema.study).values(password_hash=password_hash))


def begin_attempt(connection: Connection) -> str | None:
    return study_row(connection).password_hash


def forget_attempts(connection: Connection) -> None:
    pass
