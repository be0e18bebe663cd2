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
def progress_line(total: int, things: str) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the count done, which it shows on standard error.

    A terminal gets one line that is wiped at the end, and a log gets a new line now and then.
    """
    is_terminal = sys.stderr.isatty()
    started = last_shown = time.monotonic()
    width = 0

    def show(done: int) -> None:
        nonlocal last_shown, width
        now = time.monotonic()
        if not done or now - last_shown < (TERMINAL_SECONDS if is_terminal else LOG_SECONDS):
            return
        last_shown = now
        left = timedelta(seconds=min(round((now - started) * (total - done) / done), 10**12))
        line = f"{done:,} of {total:,} {things} ({100 * done // total}%), {left} left"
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
