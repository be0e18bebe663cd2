"""A progress line for long commands."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from typing import Protocol

import click

QUIET_SECONDS = 0.5
LOG_SECONDS = 10.0


class Show(Protocol):
    def __call__(self, line: str, share: float | None = None, /) -> None: ...


@contextmanager
def status_line() -> Iterator[Show]:
    """Gives a function that shows a line, and the share done if known, on standard error.

    Short work shows nothing. A terminal gets a bar, and a log gets a new line now and then.
    """
    is_terminal = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
    due = time.monotonic() + (QUIET_SECONDS if is_terminal else LOG_SECONDS)
    draw: Show | None = None

    def show(line: str, share: float | None = None) -> None:
        nonlocal due, draw
        if time.monotonic() < due:
            return
        if is_terminal:
            draw = draw or stack.enter_context(_bar())
            draw(line, share)
        else:
            due = time.monotonic() + LOG_SECONDS
            click.echo(line, err=True)

    with ExitStack() as stack:
        yield show


@contextmanager
def _bar() -> Iterator[Show]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    with Progress(
        BarColumn(bar_width=20),
        TextColumn("{task.description}", markup=False),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as progress:
        progress.console.show_cursor()  # A run that is killed could not bring it back.
        task = progress.add_task("", total=None)
        yield lambda line, share=None: progress.update(
            task, description=line, completed=share, total=None if share is None else 1
        )


@contextmanager
def progress_line(
    total: int, things: str, *, may_resume: bool = False
) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the count done, which it shows with the time left.

    With `may_resume`, the first count is work done earlier, which says nothing of the speed.
    """
    started = time.monotonic()
    earlier = None if may_resume else 0

    def count(done: int) -> None:
        nonlocal earlier
        if earlier is None:
            earlier = done
        if done != earlier:
            seconds = (time.monotonic() - started) * (total - done) / (done - earlier)
            left = timedelta(seconds=min(round(seconds), 10**12))
            line = f"{done:,} of {total:,} {things} ({100 * done // total}%), {left} left"
            show(line, done / total)

    with status_line() as show:
        yield count
