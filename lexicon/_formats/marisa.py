"""marisa-trie's own files. Ours end with an alphabet and a checksum, which it does not read."""

import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexicon._errors import FormatError, LexiconError
from lexicon._formats import lex
from lexicon._formats.louds import MAGIC, Layout, keys_in, require
from lexicon._graph.spelling import WordGraph
from lexicon._text.alphabet import Alphabet

if TYPE_CHECKING:
    from marisa_trie import Trie

VERSION = 1
BEFORE_VALUE = b"\xff"  # in the keys of a BytesTrie or a RecordTrie


@dataclass(frozen=True)
class Saved:
    """What a file of ours holds: a trie in label order, whose keys are the words."""

    trie: "Trie"
    alphabet: Alphabet
    backend: str


def is_marisa(data: bytes) -> bool:
    """True even with half of the magic damaged, so that it is not read as a word list."""
    start = data[: 2 * len(MAGIC)]
    if len(start) >= 8 and MAGIC.startswith(start):
        return True
    return b"\0" in start and (MAGIC[:8] in start or MAGIC[8:] in start)


def trie_of(keys: Iterable[str]) -> "Trie":
    import marisa_trie

    return marisa_trie.Trie(keys, order=marisa_trie.LABEL_ORDER)


def dumps(words: WordGraph, backend: str) -> bytes:
    fields = {"tilewright": VERSION, "backend": backend, **lex.describe(words.alphabet)}
    data = trie_of(words).tobytes() + json.dumps(fields, ensure_ascii=False).encode()
    return data + lex.CHECKSUM.pack(zlib.crc32(data))


def loads(data: bytes) -> Saved | list[str]:
    """A file of ours, or else the keys of one that marisa-trie wrote."""
    layout = Layout(data)
    if layout.end == len(data):
        return _decoded(keys_in(layout))
    body = memoryview(data)[: -lex.CHECKSUM.size]
    is_whole = data[len(body) :] == lex.CHECKSUM.pack(zlib.crc32(body))
    require(is_whole, "the bytes after the trie do not end with its checksum")
    try:
        fields = json.loads(data[layout.end : len(body)])
    except (ValueError, RecursionError):
        fields = None
    match fields:
        case {"tilewright": int(version)} if version != VERSION:
            raise FormatError(
                f"the lexicon was saved in format {version}, "
                f"and this Tilewright reads {VERSION}: upgrade"
            )
        case {"backend": str(backend)}:
            try:
                return Saved(trie_of(()).frombytes(data), lex.alphabet_from(fields), backend)
            except (LexiconError, RuntimeError) as error:
                raise FormatError(f"the marisa-trie is damaged: {error}") from None
    raise FormatError("the marisa-trie is damaged: its alphabet cannot be read")


def keys_of(trie: "Trie") -> Iterable[str]:
    """Safe on a trie that was loaded from a damaged file, unless it is too large to check."""
    layout = Layout(trie.tobytes())
    return trie if layout.is_too_large else _decoded(keys_in(layout))


def _decoded(keys: list[bytes]) -> list[str]:
    if all(BEFORE_VALUE in key for key in keys):
        keys = [key.partition(BEFORE_VALUE)[0] for key in keys]
    try:
        return [key.decode() for key in sorted(keys)]
    except UnicodeDecodeError as error:
        raise FormatError(
            f"the marisa-trie is damaged, or holds no text: {error.object!r:.40} is not UTF-8"
        ) from None
