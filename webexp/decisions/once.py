"""Keeps a form that is sent twice, or from two tabs, from deciding twice."""

from collections.abc import Callable, Collection
from typing import Any, TypeVar

from sqlalchemy import Connection

from stimuli.errors import InputError
from webexp.storage import ledger, schema

T = TypeVar("T")


def once(kind: ledger.Kind, people: Collection[str], seen: int, job: Callable[..., T]) -> Callable[..., T]:
    """`job`, unless one of `people` has had a decision of this kind since the position `seen`."""

    def guarded(connection: Connection, *args: Any, **kwargs: Any) -> T:
        entry = schema.ledger.c
        since = (entry.kind == kind, entry.participant.in_(people), entry.position > seen)
        if ledger.entries(connection, *since, ledger.in_force()):
            raise InputError(
                f"Another {kind} was recorded since this page was opened, perhaps this very one. "
                "Look at the history, and send it again only if it is missing."
            )
        return job(connection, *args, **kwargs)

    return guarded
