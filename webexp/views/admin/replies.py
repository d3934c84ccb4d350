"""What the dashboard's pages share: how an action answers, and how a file arrives."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from flask import current_app, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from werkzeug.exceptions import RequestEntityTooLarge
from wtforms import Field

from stimuli.errors import InputError
from stimuli.support.scratch import scratch_folder

View = TypeVar("View", bound=Callable[..., ResponseReturnValue])
Form = TypeVar("Form", bound=FlaskForm)

MB = 10**6
# A message travels in the cookie, which browsers drop at 4 kB.
MESSAGE_LENGTH = 900


def folder() -> Path:
    return current_app.config["FOLDER"]


def own_page(address: str | None) -> str:
    """`address`, if it is a page of the dashboard."""
    is_ours = address and re.fullmatch(r"/admin(/[\w/.-]*)?(\?[\w=&.%+-]*)?", address, re.ASCII)
    return address if address and is_ours else url_for("admin.watch.page")


def origin() -> str:
    """The page whose form was sent. Browsers are told to send no referrer, so each form names it."""
    try:
        return own_page(request.form.get("origin"))
    except RequestEntityTooLarge:
        # Uploads go to the address of their own page.
        return own_page(request.path)


def say(message: str, to: str | None = None, kind: str = "done") -> ResponseReturnValue:
    """Every action ends on a page that is safe to reload, and that says what happened."""
    flash(message[:MESSAGE_LENGTH], kind)
    return redirect(to or origin(), 303)


def takes_upload(megabytes: int) -> Callable[[View], View]:
    """Raises the limit on the size of a request, for whoever is logged in."""

    def mark(view: View) -> View:
        view.max_bytes = megabytes * MB  # type: ignore[attr-defined]
        return view

    return mark


def form_for(action: str, form: type[Form], **data: object) -> Form:
    """On a page with several forms, only the one whose button was pressed takes what was sent."""
    return form(formdata=request.form if request.form.get("do") == action else None, **data)


@contextmanager
def errors_at(field: Field) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        field.errors = [str(error)]


@contextmanager
def received(field: Field) -> Iterator[Path]:
    """The uploaded table, on disk for the block alone. What is wrong with it shows at its field."""
    with scratch_folder() as scratch:
        # A table is known by its content, so the browser's name for it never touches the disk.
        path = scratch / "upload"
        field.data.save(path)
        with errors_at(field):
            yield path
    field.errors = [error.replace(str(path), field.data.filename) for error in field.errors]


def counted(count: int, one: str, several: str | None = None) -> str:
    return f"{count:,} {one if count == 1 else several or one + 's'}"


def trimmed(text: str | None) -> str:
    """As a file would hold it: browsers send every line break as two characters."""
    return (text or "").replace("\r\n", "\n").replace("\0", "").strip()
