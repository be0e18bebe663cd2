"""Our own file format, as docs/formats.md describes it."""

import json
import struct
import zlib

from lexicon._errors import FormatError, LexiconError
from lexicon._graph.spelling import WordGraph
from lexicon._kernels.packing import pack, unpack
from lexicon._text.alphabet import Alphabet, exactly

MAGIC = b"\x89TWLEX\r\n"
VERSION = 1
HEADER = struct.Struct("<8sIIII")  # magic, version, words, bytes of description, bytes of graph
CHECKSUM = struct.Struct("<I")
MAX_DESCRIPTION = 16 << 20
MAX_GRAPH = 256 << 20


def is_ours(data: bytes) -> bool:
    """True even with the magic damaged, so that it is not read as a word list."""
    start = data[: len(MAGIC)]
    if start and MAGIC.startswith(start):
        return True
    if b"\0" not in data[: HEADER.size]:
        return False
    # A lost or added byte, as when line ends are converted, shifts the magic and what follows.
    shifted = b'\0{"backend": ' in data[: 2 * HEADER.size]
    return shifted or sum(map(int.__eq__, start, MAGIC)) >= len(MAGIC) - 2


def describe(alphabet: Alphabet) -> dict[str, object]:
    """An alphabet as JSON holds it."""
    return {"tiles": alphabet.tiles, "folds": dict(alphabet.folds), "keep_case": alphabet.keep_case}


def alphabet_from(fields: object) -> Alphabet:
    """The reverse of `describe`."""
    match fields:
        case {"tiles": list(tiles), "folds": dict(folds), "keep_case": bool(keep_case)} if all(
            isinstance(new, str) for new in folds.values()
        ):
            return exactly(tiles, folds, keep_case)
    raise FormatError("its alphabet cannot be read")


def dumps(words: WordGraph, backend: str) -> bytes:
    fields = {"backend": backend, **describe(words.alphabet)}
    description = json.dumps(fields, ensure_ascii=False).encode()
    graph = pack(words.graph)
    if len(graph) > MAX_GRAPH:
        raise LexiconError(f"the graph takes more than the limit of {MAX_GRAPH:,} bytes")
    data = HEADER.pack(MAGIC, VERSION, words.graph.word_count(), len(description), len(graph))
    data += description + zlib.compress(graph)
    return data + CHECKSUM.pack(zlib.crc32(data))


def loads(data: bytes) -> tuple[WordGraph, str]:
    """The words, and the name of the backend that saved them."""
    try:
        _check_sum(data)
        magic, version, count, described, graph_size = HEADER.unpack_from(data)
        if version == VERSION:
            if magic != MAGIC or described > MAX_DESCRIPTION or not 0 < graph_size <= MAX_GRAPH:
                raise FormatError("its header is wrong")
            start = HEADER.size + described
            alphabet, backend = _read_description(data[HEADER.size : start])
            graph = unpack(_inflate(data[start : -CHECKSUM.size], graph_size), len(alphabet))
            if graph.word_count() != count:
                raise FormatError(f"expected {count:,} words, found {graph.word_count():,}")
            return WordGraph(graph, alphabet), backend
    except LexiconError as error:
        raise FormatError(f"the saved lexicon is damaged: {error}") from None
    raise FormatError(
        f"the lexicon was saved in format {version}, and this Tilewright reads {VERSION}: upgrade"
    )


def _check_sum(data: bytes) -> None:
    if len(data) < HEADER.size + CHECKSUM.size:
        raise FormatError("it is cut short")
    (expected,) = CHECKSUM.unpack(data[-CHECKSUM.size :])
    actual = zlib.crc32(memoryview(data)[: -CHECKSUM.size])
    if actual != expected:
        raise FormatError(f"expected checksum {expected:08x}, found {actual:08x}")


def _read_description(data: bytes) -> tuple[Alphabet, str]:
    try:
        fields = json.loads(data)
    except (ValueError, RecursionError):
        fields = None
    match fields:
        case {"backend": str(backend)}:
            return alphabet_from(fields), backend
    raise FormatError("its alphabet cannot be read")


def _inflate(data: bytes, size: int) -> bytes:
    inflater = zlib.decompressobj()
    try:
        graph = inflater.decompress(data, size + 1)
    except zlib.error as error:
        raise FormatError(f"its graph cannot be unpacked: {error}") from None
    if len(graph) != size or not inflater.eof or inflater.unused_data:
        raise FormatError("its graph is not of the stated size")
    return graph
