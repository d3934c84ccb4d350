"""What the two command lines share: how commands are found, and how mistakes are shown."""

import gc
import pkgutil
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from io import TextIOWrapper
from threading import Event, Thread, current_thread, main_thread
from typing import Any

import click

from stimuli.errors import InputError


class Commands(click.Group):
    """Each module of `package` holds one `command`, and is imported only when it is needed."""

    def __init__(self, package: str, sections: dict[str, str], **options: Any) -> None:
        """`sections` has the headings of `--help`, each with the names of its commands."""
        super().__init__(**options)
        self.package = package
        self.sections = {heading: names.split() for heading, names in sections.items()}
        click.version_option(package_name="intent-study")(self)

    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = pkgutil.iter_modules(import_module(self.package).__path__)
        return sorted(module.name.replace("_", "-") for module in modules if module.name[0] != "_")

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        return import_module(f"{self.package}.{cmd_name.replace('-', '_')}").command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.list_commands(ctx)))
        for heading, names in self.sections.items():
            found = ((name, self.get_command(ctx, name)) for name in names)
            with formatter.section(heading):
                formatter.write_dl(
                    [(name.ljust(width), one.get_short_help_str(100)) for name, one in found if one]
                )

    def main(self, *args: Any, **options: Any) -> Any:
        # Windows would write a redirected list in its own code page, and expand * and %NAME% in a note.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        options["windows_expand_args"] = False
        return super().main(*args, **options)

    def invoke(self, ctx: click.Context) -> Any:
        # By default, a command spends an eighth of its time searching fresh imports for garbage.
        gc.set_threshold(50_000)
        # A hang-up or a kill then ends the command as Ctrl-C does, with its scratch files removed.
        for name in {"SIGTERM", "SIGHUP"} & signal.Signals.__members__.keys():
            if current_thread() is main_thread() and signal.getsignal(signal.Signals[name]) == signal.SIG_DFL:
                signal.signal(signal.Signals[name], _end)
                ctx.call_on_close(partial(signal.signal, signal.Signals[name], signal.SIG_DFL))
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise  # click ends quietly when a pager closes
        except OSError as error:
            place = error.filename2 or error.filename
            raise click.ClickException(f"{place}: {error.strerror}." if place else str(error)) from error


def _end(number: int, _frame: object) -> None:
    raise SystemExit(128 + number)


@contextmanager
def working(on: str) -> Iterator[None]:
    """At a terminal, counts the seconds of a step that has no measure of how far it is."""
    is_done = Event()

    def count_seconds() -> None:
        seconds = 0
        while sys.stderr.isatty() and not is_done.wait(1):
            seconds += 1
            click.echo(f"\r{on}... {seconds} s", nl=False, err=True)
        if seconds:
            click.echo(err=True)

    counter = Thread(target=count_seconds, daemon=True)
    counter.start()
    try:
        yield
    finally:
        is_done.set()
        counter.join()
