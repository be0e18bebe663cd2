"""A large text file as blocks of whole lines, so that its text is never all in memory."""

from collections.abc import Callable, Iterator

from lexicon._errors import FormatError
from lexicon.files import decode, evident_encoding

BLOCK = 1 << 16
MAX_LINE = 16 << 20
ASK_ENCODING = "name its encoding"
BINARY = "it is a binary file, not a word list or a saved lexicon"
BINARY_STARTS = (b"PK\x03\x04", b"%PDF-", b"\x89PNG", b"\xfd7zXZ", b"BZh91AY", b"\x28\xb5\x2f\xfd")
CONTROLS = bytes([*range(9), *range(14, 26), *range(28, 32)])


def text_blocks(
    data: bytes, encoding: str | None, progress: Callable[[float], object] | None
) -> Iterator[str]:
    if data.startswith(BINARY_STARTS):
        raise FormatError(BINARY)
    if encoding or evident_encoding(data) not in (None, "utf-8") or not _is_utf8(data):
        data = _as_utf8(data, encoding)
    _refuse_binary(data)
    if data[:100].lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"[", b"{")):
        data = _from_json(data)
    done = 0
    for piece in _pieces(data):
        if b"\0" in piece:
            raise FormatError(BINARY)
        text = decode(piece, encoding="utf-8")
        yield text if text.endswith("\n") else text + "\n"
        done += len(piece)
        if progress:
            progress(done / len(data))


def is_utf16(data: bytes) -> bool:
    """Whether this is little-endian UTF-16 text, whose first bytes can pass for a KWG's."""
    start = data[:4096]
    text = start.decode("utf-16-le", "replace")
    mostly_latin = 8 * start[3::4].count(0) > len(start)
    has_controls = any(char < " " and char not in "\t\r\n\x1a" for char in text)
    return (text.startswith("\ufeff") or mostly_latin) and not has_controls


def _pieces(data: bytes) -> Iterator[bytes]:
    newline = b"\n" if b"\n" in data else b"\r"
    start = 0
    while start < len(data):
        end = data.find(newline, start + BLOCK) + 1 or len(data)
        if end - start > MAX_LINE + BLOCK:
            raise FormatError(f"a line is longer than the limit of {MAX_LINE:,} bytes")
        yield data[start:end]
        start = end


def _is_utf8(data: bytes) -> bool:
    try:
        return data.isascii() or all(piece.decode() for piece in _pieces(data))
    except UnicodeDecodeError:
        return False


def _refuse_binary(data: bytes) -> None:
    start = data[:BLOCK]
    if b"\0" in start or len(start.translate(None, CONTROLS)) < 0.97 * len(start) - 1:
        raise FormatError(BINARY)


def _as_utf8(data: bytes, encoding: str | None) -> bytes:
    guessed = not encoding and not evident_encoding(data)
    if guessed:
        _refuse_binary(data)
    try:
        text = decode(data, encoding=encoding)
    except FormatError as error:
        raise FormatError(
            str(error) if encoding else f"{error}: {ASK_ENCODING}", option="encoding"
        ) from None
    if guessed:
        # Other 8-bit encodings show as words made all of accents, or with ³ or ± inside.
        start = text[:BLOCK]
        letters = [char for char in start if char.isalpha()]
        accented = sum(not char.isascii() for char in letters)
        signs = sum(map(start.count, "±³¶¹¿"))
        if accented > max(0.6 * len(letters), 5) or signs > max(accented / 5, 2):
            raise FormatError(f"it is neither UTF-8 nor Latin-1: {ASK_ENCODING}", option="encoding")
    return text.encode("utf-8", "replace")


def _from_json(data: bytes) -> bytes:
    """The lines of a JSON array of words, or the keys of an object. Other text stays as it is."""
    import json

    try:
        found = json.loads(data)
    except (ValueError, RecursionError):
        return data
    values = found.values() if isinstance(found, dict) else ()
    if not all(isinstance(word, str) for word in found) or list in map(type, values):
        raise FormatError("it is JSON, but not an array of words or an object keyed by word")
    return "\n".join(found).encode("utf-8", "replace")
