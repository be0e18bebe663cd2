"""GCG, the record of a whole game.

#player1 ann Ann Lee
#player2 bob Bob Ray
>ann: DINNVWY 8D WINDY +32 32
"""

import os
import re
import warnings
from contextlib import suppress

from lexicon import LexiconError
from lexicon.files import decode, read_bytes, write_atomically
from solver._formats.gcg_lines import MAX_BYTES
from solver._formats.gcg_reader import read_record
from solver._formats.gcg_writer import write_record
from solver._model.record import Record
from solver._model.rules import Rules
from solver._support.errors import NotationError, check_type, quoted

__all__ = ["dump", "dumps", "load", "loads"]

_DECLARED = re.compile(rb"\s*#character-encoding[ \t]+([!-~]+)", re.IGNORECASE)


def load(path: str | os.PathLike[str], rules: Rules | None = None) -> Record:
    """Read a file as `loads` reads text. A wrongly declared encoding gives a `UnicodeWarning`."""
    try:
        data = read_bytes(path, limit=MAX_BYTES, what="a GCG file")
    except LexiconError as error:
        raise NotationError(str(error)) from None
    try:
        return read_record(_decode(data, os.fspath(path)), rules)
    except (LexiconError, NotationError) as error:
        raise NotationError(f"{os.fspath(path)}: {error}", option=error.option) from None


def loads(text: str, rules: Rules | None = None) -> Record:
    """Read a game under `rules`: by default those that its tiles, board or word list imply.

    If it names none, they are Scrabble's. A name that is not known gives an `InputWarning`.
    """
    return read_record(text, rules)


def dumps(record: Record) -> str:
    """Write a game, with its rules, so that it loads again with no options."""
    check_type(record, Record, "the record", ": a Game has one as .record")
    return write_record(record)


def dump(record: Record, path: str | os.PathLike[str]) -> None:
    """Write a game to a file in UTF-8, atomically."""
    write_atomically(path, dumps(record))


def _decode(data: bytes, path: str) -> str:
    # After a byte order mark nothing matches, and the mark decides.
    match = _DECLARED.match(data)
    if not match:
        return decode(data)
    declared = match[1].decode()
    # Editors save as UTF-8 and leave the header. Other text is almost never valid UTF-8.
    is_utf8 = data.decode("utf-8", "ignore").encode() == data
    with suppress(LexiconError):
        text = decode(data, encoding=declared)
        if not is_utf8 or text == decode(data, encoding="utf-8"):
            return text
    text = decode(data)
    warnings.warn(
        f"{path} declares the encoding {quoted(declared)}, which does not fit, "
        f"so it was read as {'UTF-8' if is_utf8 else 'Latin-1'}",
        UnicodeWarning,
        stacklevel=3,
    )
    return text
