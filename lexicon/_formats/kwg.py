"""KWG files. They have no magic number, checksum or alphabet; see docs/formats.md."""

import sys
from array import array

from lexicon._errors import FormatError, LexiconError
from lexicon._graph.spelling import WordGraph
from lexicon._kernels import kwg, minimize
from lexicon._kernels.graph import MAX_WORD_LENGTH, Graph
from lexicon._text.alphabet import (
    Alphabet,
    is_ad_hoc,
)

MAX_BYTES = 4 << 22


def is_kwg(data: bytes) -> bool:
    """Whether the first two nodes are bare pointers. Only UTF-16 text can look the same."""
    return len(data) >= 8 and all(data[at + 3] == 0 and data[at + 2] >> 6 == 1 for at in (0, 4))


def read_graph(data: bytes, *, first_tile: int = 1) -> Graph:
    if len(data) % 4 or len(data) > MAX_BYTES:
        raise FormatError("it is cut short or too long")
    nodes = array("I", data)
    if sys.byteorder == "big":
        nodes.byteswap()
    graph = kwg.read(nodes, first_tile=first_tile)
    if len(nodes) > 2 and not graph.word_count():
        raise FormatError("it has no DAWG part")
    return graph


def loads(data: bytes, alphabet: Alphabet | None) -> WordGraph:
    """The words of a KWG, which is taken for English if no alphabet is given."""
    try:
        graph = read_graph(data)
    except LexiconError as error:
        raise FormatError(f"the KWG file is damaged: {error}") from None
    chosen = alphabet or Alphabet.named("english")
    highest = max(graph.tiles(), default=0)
    if highest > len(chosen):
        raise FormatError(
            f"the KWG file uses {highest} tiles, but the alphabet has {len(chosen)}: a KWG does "
            "not name its alphabet, so give the right one",
            option="alphabet",
        )
    return WordGraph(graph, chosen)


def dumps(words: WordGraph) -> bytes:
    """A KWG with both the DAWG and the GADDAG, as the engines need."""
    if is_ad_hoc(words.alphabet):
        raise FormatError(
            "a KWG does not hold its alphabet, so these words would be read back as others: "
            "build or load them with alphabet=, or save a .lex file"
        )
    nodes = kwg.write(words.graph, minimize.gaddag(words.graph, 1, MAX_WORD_LENGTH))
    if sys.byteorder == "big":
        nodes.byteswap()
    return nodes.tobytes()
