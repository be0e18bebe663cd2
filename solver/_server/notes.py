"""The library's warnings about input, kept apart for each request."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from lexicon import InputWarning

_notes: ContextVar[list[str]] = ContextVar("notes")


@contextmanager
def listening() -> Iterator[None]:
    """For the life of the server, since `catch_warnings` may not be used on two threads."""
    show = warnings.showwarning

    def keep(message: Warning | str, *where: Any) -> None:
        if isinstance(message, InputWarning | UnicodeWarning):
            _notes.get([]).append(str(message))
        else:
            show(message, *where)

    with warnings.catch_warnings():
        for kind in (InputWarning, UnicodeWarning):
            warnings.simplefilter("always", kind)
        warnings.showwarning = keep  # type: ignore[assignment]
        yield


@contextmanager
def noting() -> Iterator[list[str]]:
    """The list that this thread's warnings go to."""
    notes: list[str] = []
    earlier = _notes.set(notes)
    try:
        yield notes
    finally:
        _notes.reset(earlier)
