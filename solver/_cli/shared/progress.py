"""A progress line for long commands."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

import click

TERMINAL_SECONDS = 0.2
LOG_SECONDS = 10.0


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """Gives a function that shows a line on standard error, though not too often.

    A terminal gets one line that is wiped at the end, and a log gets a new line now and then.
    """
    is_terminal = sys.stderr.isatty()
    last_shown, width = time.monotonic(), 0

    def show(line: str) -> None:
        nonlocal last_shown, width
        if time.monotonic() - last_shown < (TERMINAL_SECONDS if is_terminal else LOG_SECONDS):
            return
        last_shown = time.monotonic()
        if is_terminal:
            width = max(width, len(line))
            line = f"\r{line:{width}}"
        click.echo(line, err=True, nl=not is_terminal)

    try:
        yield show
    finally:
        if width:
            # Two more columns cover the ^C that a terminal echoes.
            click.echo(f"\r{' ' * (width + 2)}\r", err=True, nl=False)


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
            show(f"{done:,} of {total:,} {things} ({100 * done // total}%), {left} left")

    with status_line() as show:
        yield count
