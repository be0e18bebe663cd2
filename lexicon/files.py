"""Reading text as people save it, and writing files atomically."""

import codecs
import io
import os
import sys
import zlib
from contextlib import suppress
from typing import BinaryIO
from unicodedata import normalize

from lexicon._errors import FormatError

__all__ = ["decode", "read_bytes", "read_text", "write_atomically"]

_BLOCK = 1 << 20
_GZIP = b"\x1f\x8b\x08"
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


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
    if len(data) <= limit and data.startswith(_GZIP):
        import gzip

        try:
            data = _read_past(io.BufferedReader(gzip.GzipFile(fileobj=io.BytesIO(data))), limit)
        except (OSError, EOFError, zlib.error) as error:
            raise FormatError(f"{path} is a damaged gzip file: {error}") from None
    if len(data) > limit:
        raise too_large
    return data


def _read_past(file: BinaryIO, limit: int) -> bytes:
    """All of a stream, or just enough to show that it is over the limit."""
    data = bytearray()
    while len(data) <= limit and (block := file.read(_BLOCK)):
        data += block
    return bytes(data)


def decode(data: bytes, *, encoding: str | None = None) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Latin-1, with composed accents and plain newlines."""
    encoding = encoding or evident_encoding(data)
    try:
        text = data.decode(encoding or "utf-8")
    except LookupError:
        raise FormatError(f"there is no text encoding named {encoding!r}") from None
    except UnicodeError as error:
        if encoding:
            raise FormatError(f"the text is not valid {encoding}: {error}") from None
        text = _decode_western(data)
    if "\r" in text:
        text = io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
    # Files joined with `cat` have byte order marks in the middle; DOS ends a file with ^Z.
    return normalize("NFC", text.replace("\ufeff", "").removesuffix("\x1a"))


def evident_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero half of each ASCII character.
    even, odd = data[:4096:2].count(0), data[1:4096:2].count(0)
    if max(even, odd) > max(min(len(data), 4096) // 50, 10 * min(even, odd), 1):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _decode_western(data: bytes) -> str:
    """Windows' superset of Latin-1, unless the text is UTF-8 with a few bad bytes."""
    lenient = data.decode("utf-8", "replace")
    bad = lenient.count("\ufffd")
    if len(lenient) - len(lenient.encode("ascii", "ignore")) > 2 * bad:
        line = lenient.count("\n", 0, lenient.index("\ufffd")) + 1
        raise FormatError(f"line {line} is not UTF-8, though most of the text is")
    try:
        return data.decode("cp1252")
    except UnicodeDecodeError:
        return data.decode("latin-1")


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
        with open(draft, "xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            os.chmod(draft, os.stat(target).st_mode)
        os.replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        with suppress(OSError):
            os.remove(draft)
