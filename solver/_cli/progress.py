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
def progress_line(
    total: int, things: str, *, may_resume: bool = False
) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the count done, which it shows on standard error.

    A terminal gets one line that is wiped at the end, and a log gets a new line now and then.
    With `may_resume`, the first count is work done earlier, which says nothing of the speed.
    """
    is_terminal = sys.stderr.isatty()
    started = last_shown = time.monotonic()
    width = 0
    earlier = None if may_resume else 0

    def show(done: int) -> None:
        nonlocal last_shown, width, earlier
        if earlier is None:
            earlier = done
        now = time.monotonic()
        pause = TERMINAL_SECONDS if is_terminal else LOG_SECONDS
        if done == earlier or now - last_shown < pause:
            return
        last_shown = now
        seconds = (now - started) * (total - done) / (done - earlier)
        left = timedelta(seconds=min(round(seconds), 10**12))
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
