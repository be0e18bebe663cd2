"""Any `Lexicon` as the flat tables that the solver's kernels read."""

import hashlib
import mmap
import sys
from collections.abc import Callable
from contextlib import suppress

from lexicon._backends.dawg import Dawg
from lexicon._base import Lexicon, built_in_backends, word_graph
from lexicon._formats.kwg import file_tiles as file_tiles, read_graph
from lexicon._graph.cache import cached
from lexicon._graph.spelling import batches, spell
from lexicon._kernels import minimize, packing
from lexicon._kernels.graph import Graph
from lexicon._text.alphabet import (
    Alphabet,
    digraphs,
    tile_codes,
)

LAYOUT_VERSION = 1
HUGE_PAGE = 2 << 20
WORTH_CACHING = 5000  # fewer words are built about as fast as a file is read


def large_memory(size: int) -> mmap.mmap:
    """Zeroed memory, on huge pages where there are any: they make random reads quicker."""
    if sys.platform != "linux":
        return mmap.mmap(-1, size)
    # Only whole huge pages count, so a table's last one is padded.
    padded = -(-size // HUGE_PAGE) * HUGE_PAGE if size > HUGE_PAGE else size
    memory = mmap.mmap(-1, padded, flags=mmap.MAP_PRIVATE)
    with suppress(OSError):
        memory.madvise(mmap.MADV_HUGEPAGE)
    return memory


def listable(words: Lexicon) -> Lexicon:
    """The same words in a backend that is quick to list. The user's own is walked once at most."""
    return words if type(words) in built_in_backends().values() else Dawg(word_graph(words))


def respelled(words: Lexicon, alphabet: Alphabet) -> Lexicon:
    """The words with the digraphs and accent folds of another alphabet, if they differ."""
    own = words.alphabet
    if set(digraphs(own)) == set(digraphs(alphabet)) and all(
        alphabet.normalize(tile) == tile for tile in own
    ):
        return words
    return Dawg(spell(batches(words), alphabet)[0])


def coded(words: Lexicon, alphabet: Alphabet) -> Graph:
    """The words that have all their tiles in `alphabet`, under its codes."""
    graph = word_graph(words).graph
    if words.alphabet.tiles == alphabet.tiles:
        return graph
    codes = {code: tile_codes(alphabet).get(tile, 0) for code, tile in enumerate(words.alphabet, 1)}
    return minimize.recoded(graph, codes)


def leave_graph(nodes: bytes) -> Graph:
    """The graph within a KLV2 file, checked. The blank, its tile 0, gets code 1."""
    return read_graph(nodes, first_tile=0)


def derived(
    graph: Graph, kind: str, make: Callable[[], bytes], is_sound: Callable[[bytes], bool]
) -> bytes:
    """A table made from a graph, through the cache. `kind` names all else that it depends on."""
    if graph.word_count() < WORTH_CACHING:
        return make()
    digest = hashlib.sha256(graph.content()).hexdigest()[:32]
    return cached(f"{kind}-{LAYOUT_VERSION}-{sys.byteorder}-{digest}", make, is_sound)


def flat(graph: Graph) -> bytes:
    """The words themselves, left to right, in the layout that `gaddag` describes."""
    return packing.flatten(graph)


def gaddag(graph: Graph, *, letters: int, longest: int) -> bytes:
    """The GADDAG of the words of 2 to `longest` tiles, as native 32-bit cells.

    A word is there once for each of its tiles: from that tile backwards to the start, then, if
    tiles remain, tile 0 and the rest. A node is a 64-bit mask of its tiles, low half first, and
    then a link for each, so a step reads one cache line. A link is twice the node's cell, plus one
    if a word ends there. Link 0 is a node with no tiles, and cell 2 holds the link to the root.
    """
    return derived(
        graph,
        f"gaddag{longest}",
        lambda: packing.flatten(minimize.gaddag(graph, 2, longest)),
        lambda table: packing.is_sound(table, letters),
    )
