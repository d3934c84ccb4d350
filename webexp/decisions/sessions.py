"""Who is logged in. The database holds only a digest of each cookie's token."""

import secrets
import time
from hashlib import sha256

from sqlalchemy import ColumnElement, Connection, Row, delete, func, insert, select, update

from webexp.storage.schema import admin_sessions

LIFETIME_S = 12 * 3600
CONFIRMED_S = 15 * 60

_s = admin_sessions.c


def digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def begin(connection: Connection) -> str:
    token = secrets.token_urlsafe(32)
    connection.execute(delete(admin_sessions).where(~_is_live()))
    connection.execute(insert(admin_sessions).values(id=digest(token), started_at=time.time()))
    return token


def find(connection: Connection, token: str) -> Row | None:
    return connection.execute(select(admin_sessions).where(_s.id == digest(token), _is_live())).first()


def confirm(connection: Connection, token: str) -> None:
    """Notes that the password was given again."""
    connection.execute(update(admin_sessions).where(_s.id == digest(token)).values(confirmed_at=time.time()))


def is_confirmed(session: Row) -> bool:
    return abs(time.time() - (session.confirmed_at or 0)) < CONFIRMED_S


def end(connection: Connection, token: str) -> None:
    connection.execute(delete(admin_sessions).where(_s.id == digest(token)))


def _is_live() -> ColumnElement[bool]:
    # In either direction, so that a clock set back keeps no session for ever.
    return func.abs(_s.started_at - time.time()) < LIFETIME_S
