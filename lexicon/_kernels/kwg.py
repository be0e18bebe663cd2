"""KWG, the word graph of wolges, Macondo and MAGPIE: one 32-bit number for each edge."""

from __future__ import annotations

from array import array

import cython
from cython import address, bint, cast, declare, sizeof
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.lexicon._kernels.basics import (
    i64,
    items,
    p_i64,
    p_u32,
    u8,
    u8x256,
    u32,
    u32x256,
    zeroed,
)
from cython.cimports.lexicon._kernels.graph import LONGEST_WORD, Builder, Graph, degree, ends_word
from cython.cimports.libc.stdlib import free

from lexicon._errors import FormatError, LexiconError

TILE_SHIFT = declare(cython.const[u32], 24)
ENDS_WORD = declare(cython.const[u32], 1 << 23)
ENDS_RUN = declare(cython.const[u32], 1 << 22)
TARGET = declare(cython.const[u32], (1 << 22) - 1)
# Runs may share their tails, so a file can stand for far more edges than it has nodes.
MOST_EDGES = declare(cython.const[u32], 1 << 23)


@cython.final
@cython.cclass
class Reader(Builder):
    nodes: p_u32
    node_count: cython.size_t
    copies: p_i64  # by run and by whether a word ends before it: its state plus two, or 0
    first_tile: u32

    def __dealloc__(self) -> None:
        free(self.copies)

    @cython.cfunc
    @cython.exceptval(-2)
    def read_run(self, start: u32, is_word: bint, depth: u32) -> i64:
        if depth > LONGEST_WORD or start >= self.node_count:
            raise FormatError("it has a loop, or an edge that leads out of the file")
        if self.copies[2 * start + is_word]:
            return self.copies[2 * start + is_word] - 2
        PyErr_CheckSignals()
        if self.graph.edge_count > MOST_EDGES:
            raise FormatError(f"it unpacks to more than the limit of {MOST_EDGES:,} edges")
        # Some writers reorder a run, so its edges are first put in order of tile.
        by_tile = declare(u32x256)
        tiles = declare(u8x256)
        count: u32 = 0
        while start:
            if start + count >= self.node_count or count == 256:
                raise FormatError("a run of edges has no end")
            node = self.nodes[start + count]
            tile: u8 = node >> TILE_SHIFT
            i = count
            while i > 0 and tiles[i - 1] > tile:
                tiles[i] = tiles[i - 1]
                i -= 1
            if tile < self.first_tile or (i > 0 and tiles[i - 1] == tile):
                raise FormatError("a run of edges has tile 0, or a tile twice")
            tiles[i] = tile
            by_tile[tile] = node
            count += 1
            if node & ENDS_RUN:
                break
        mark = self.pending_count
        for i in range(count):
            node = by_tile[tiles[i]]
            target = self.read_run(node & TARGET, node & ENDS_WORD != 0, depth + 1)
            self.push(tiles[i] + 1 - self.first_tile, target)
        self.copies[2 * start + is_word] = self.close(mark, is_word) + 2
        return self.copies[2 * start + is_word] - 2


def read(nodes: array[int], *, first_tile: u32 = 1) -> Graph:
    """The DAWG part, checked and minimized. The tile numbered `first_tile` gets code 1."""
    if len(nodes) < 2:
        raise FormatError("it is cut short")
    reader: Reader = Reader()
    reader.nodes, reader.node_count = cast(p_u32, items(nodes, sizeof(u32))), len(nodes)
    reader.first_tile = first_tile
    reader.copies = cast(p_i64, zeroed(2 * len(nodes), sizeof(i64)))
    return reader.finish(reader.read_run(reader.nodes[0] & TARGET, False, 0), True)


def write(dawg: Graph, gaddag: Graph) -> array[int]:
    """The nodes for a DAWG and its GADDAG, whose tiles are below 256."""
    nodes = array("I", [0, 0])
    runs: dict[bytes, int] = {}
    nodes[0] = ENDS_RUN | write_runs(dawg, nodes, runs)
    nodes[1] = ENDS_RUN | write_runs(gaddag, nodes, runs)
    return nodes


@cython.cfunc
def write_runs(graph: Graph, nodes: array[int], runs: dict[bytes, int]) -> u32:
    """Add each run that is not there yet, and give the place of the root's."""
    starts: list[int] = []
    run = declare(u32x256)
    for number in range(graph.state_count):
        PyErr_CheckSignals()
        state = address(graph.states[number])
        count = degree(state)
        for i in range(count):
            edge = graph.edges[state.first + i]
            run[i] = edge.tile << TILE_SHIFT | cast(u32, starts[edge.target])
            run[i] |= ENDS_WORD * ends_word(address(graph.states[edge.target]))
            run[i] |= ENDS_RUN * (i + 1 == count)
        key = cast(cython.p_char, run)[: count * sizeof(u32)]
        if count and key not in runs:
            runs[key] = len(nodes)
            nodes.frombytes(key)
            if len(nodes) > TARGET + 1:
                raise LexiconError(f"the words need more than KWG's {TARGET + 1:,} nodes")
        starts.append(runs.get(key, 0))
    return starts[graph.root]
