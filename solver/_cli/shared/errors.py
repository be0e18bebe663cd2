"""Bad input becomes one line on standard error and exit status 2."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import click

from lexicon import InputWarning, LexiconError
from solver import SolverError
from solver._cli.shared.output import note, printable

BAD_INPUT = 2
INTERRUPTED = 130
LONGEST_MESSAGE = 600
# The library names the argument that would settle an error, and these are its flags.
HINTS = {
    "rules": "; name the game's rules with --rules",
    **{
        option: f" (--{option})"
        for option in ("alphabet", "column", "encoding", "replace", "stems")
    },
}


@contextmanager
def one_line_errors() -> Iterator[None]:
    """Report the errors that a user can mend. Any other is a bug and keeps its traceback."""
    try:
        with warnings.catch_warnings():
            for kind in (InputWarning, UnicodeWarning):
                warnings.simplefilter("always", kind)
            warnings.showwarning = _note
            yield
    except click.Abort:
        raise SystemExit(INTERRUPTED) from None
    except click.ClickException as error:
        _fail(error.format_message())
    except (LexiconError, SolverError) as error:
        _fail(f"{error}{HINTS.get(error.option or '', '')}")
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))


def _note(message: Warning | str, *_: object, **__: object) -> None:
    note(f"{message}{HINTS.get(getattr(message, 'option', ''), '')}")


def _fail(message: str) -> NoReturn:
    line = " ".join(message.split())
    if len(line) > LONGEST_MESSAGE:
        # A message that quotes a huge input usually has its cause at one end or the other.
        line = f"{line[: LONGEST_MESSAGE // 2]} ... {line[-LONGEST_MESSAGE // 2 :]}"
    click.echo(f"tilewright: {printable(line)}", err=True)
    raise SystemExit(BAD_INPUT)
