"""Reading text as people save it, and writing files atomically."""

import io
import os
import re
import sys
import zlib
from contextlib import suppress
from itertools import groupby, islice
from math import inf
from typing import BinaryIO
from unicodedata import category, normalize

from lexicon._errors import FormatError

__all__ = ["composed", "decode", "read_bytes", "read_text", "write_atomically"]

_BLOCK = 1 << 20
_GZIP = b"\x1f\x8b\x08"
_MOST_MARKS = 255
# `re` has no class for combining marks, so this finds runs of symbols too.
_MARKS_OR_SYMBOLS = re.compile(r"[^\w\0-\u02ff]{4,}")
_STRIDE = (_MOST_MARKS + 1) // 4


class TooManyMarksError(FormatError):
    """From `composed`, for the callers to whom such text is just no word."""


def read_bytes(path: str | os.PathLike[str], *, limit: int, what: str) -> bytes:
    """A file's bytes, unpacked if gzipped; "-" is standard input. `what` names it in errors."""
    too_large = FormatError(f"{path} is too large: the limit for {what} is {limit:,} bytes")
    if path == "-":
        if sys.stdin is None:
            raise FormatError("standard input is closed")
        data = _read_past(sys.stdin.buffer, limit)
    else:
        with open(path, "rb") as file:
            if os.fstat(file.fileno()).st_size > limit:
                raise too_large
            data = _read_past(file, limit)
    if len(data) > limit:
        raise too_large
    if not data.startswith(_GZIP):
        return data
    import gzip

    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as packed:
            size = packed.seek(limit + 1)  # Seeking measures the content without keeping it.
            if size > limit:
                raise too_large
            packed.seek(0)
            return packed.read(size)
    except (OSError, EOFError, zlib.error) as error:
        raise FormatError(f"{path} is a damaged gzip file: {error}") from None


def _read_past(file: BinaryIO, limit: int) -> bytes:
    """All of a stream, or just enough to show that it is over the limit."""
    data = io.BytesIO()  # Unlike a bytearray, it gives its bytes without a copy.
    while block := file.read(min(_BLOCK, limit + 1 - data.tell())):
        data.write(block)
    return data.getvalue()


def decode(data: bytes, *, encoding: str | None = None) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Latin-1, with composed accents and plain newlines."""
    try:
        text = data.decode(encoding or _detect(data))
    except LookupError:
        raise FormatError(f"there is no text encoding named {encoding!r}") from None
    except UnicodeError as error:
        raise FormatError(f"the text is not valid {encoding}: {error}") from None
    if "\r" in text:
        text = io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
    # Files joined with `cat` have byte order marks in the middle; DOS ends a file with ^Z.
    return composed(text.replace("\ufeff", "").removesuffix("\x1a"))


def composed(text: str) -> str:
    """The text with composed accents (NFC). Over 255 combining marks in a row are refused."""
    if text.isascii():
        return text
    # Normalizing sorts each run of marks, in quadratic time.
    # A run past the limit shows in a sample of the text, which is far quicker to search.
    may_pass_limit = _MARKS_OR_SYMBOLS.search(text[::_STRIDE])
    for run in _MARKS_OR_SYMBOLS.finditer(text) if may_pass_limit else ():
        for kind, alike in groupby(run[0], lambda char: category(char)[0]):
            if kind == "M" and any(islice(alike, _MOST_MARKS, None)):
                raise TooManyMarksError(
                    f"the text has more than the limit of {_MOST_MARKS} combining marks in a row"
                )
    return normalize("NFC", text)


def _detect(data: bytes) -> str:
    has_nul = b"\0" in data
    if data.isascii() and not has_nul:
        return "ascii"
    if not has_nul and not data.startswith((b"\xff\xfe", b"\xfe\xff")) and _is_utf8(data):
        return "utf_8"
    from charset_normalizer import from_bytes

    # Offered unmarked UTF-16 for text without NULs, it takes a short Latin-1 file for Chinese.
    unmarked = ["utf_16_le", "utf_16_be"] if has_nul else ["cp1252"]
    allowed = ["utf_8", "utf_16", "utf_32", *unmarked]
    # A word list is not prose, so no amount of "mess" rules an encoding out.
    fits = [match.encoding for match in from_bytes(data, cp_isolation=allowed, threshold=inf)]
    if not fits:
        raise FormatError("the text is not UTF-8, UTF-16, UTF-32 or Latin-1")
    return fits[0]


def _is_utf8(data: bytes) -> bool:
    """Damaged UTF-8 is refused, since it would pass for Latin-1 with every accent garbled."""
    try:
        data.decode()
    except UnicodeDecodeError as error:
        text = data.decode(errors="replace")
        bad = text.count("\ufffd")
        good = len(text) - len(text.encode("ascii", "ignore")) - bad
        # C3 breaks a tie: it starts most accents in UTF-8, and is the rare Ã in Latin-1.
        if good + (b"\xc3" in data) > bad or text.startswith("\ufeff"):
            line = len(data[: error.start + 1].splitlines())
            raise FormatError(f"line {line} is not UTF-8, though most of the text is") from None
        return False
    return True


def read_text(path: str | os.PathLike[str], *, limit: int, what: str) -> str:
    """`read_bytes`, then `decode`."""
    return decode(read_bytes(path, limit=limit, what=what))


def write_atomically(path: str | os.PathLike[str], data: bytes | str) -> None:
    """Replace a file in one step, so that a crash leaves either the old file or the new."""
    content = data.encode() if isinstance(data, str) else data
    if os.path.exists(path) and not os.path.isfile(path):
        with open(path, "wb") as device:  # such as /dev/stdout, which must not be replaced
            device.write(content)
        return
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".{os.urandom(8).hex()}.tmp")
    try:
        try:
            _replace(target, draft, content)
        finally:
            _discard(draft)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    except KeyboardInterrupt:  # It may have come during the cleaning itself.
        _discard(draft)
        raise


def _replace(target: str, draft: str, content: bytes) -> None:
    with open(draft, "xb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    with suppress(FileNotFoundError):
        os.chmod(draft, os.stat(target).st_mode)
    os.replace(draft, target)


def _discard(draft: str) -> None:
    with suppress(OSError):
        os.remove(draft)
