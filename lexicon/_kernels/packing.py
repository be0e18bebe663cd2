"""Graphs as bytes: the stream in our files, and the flat table that the solver walks."""

import cython
from cython import address, bint, cast, declare, pointer, size_t, sizeof
from cython.cimports.lexicon._kernels.basics import (
    halves,
    high_half,
    i64,
    items,
    p_u8,
    p_u32,
    popcount,
    u8,
    u32,
    u64,
    zeroed,
)
from cython.cimports.lexicon._kernels.flat import FIRST_NODE, MASK_CELLS, ROOT_CELL, node_of
from cython.cimports.lexicon._kernels.graph import (
    LONGEST_WORD,
    Builder,
    Edge,
    Graph,
    State,
    degree,
    ends_word,
)
from cython.cimports.libc.stdlib import free

from lexicon._errors import FormatError

# A number in the stream is a varint: its low bits first, and a flag on each byte but the last.
DIGIT_BITS = declare(cython.const[u32], 7)
MORE = declare(cython.const[u32], 128)


@cython.final
@cython.cclass
class Packer:
    graph: Graph
    stream: bytearray
    numbers: p_u32  # from 1, in the order that states are finished
    finished: u32

    def __dealloc__(self) -> None:
        free(self.numbers)

    @cython.cfunc
    def put(self, value: u32) -> None:
        while value >= MORE:
            self.stream.append(value % MORE | MORE)
            value >>= DIGIT_BITS
        self.stream.append(value)

    @cython.cfunc
    def put_state(self, number: u32) -> None:
        state: pointer[State] = address(self.graph.states[number])
        edges: pointer[Edge] = address(self.graph.edges[state.first])
        self.put(state.size)
        previous: u32 = 0
        for i in range(degree(state)):
            seen: u32 = self.numbers[edges[i].target]
            self.put(2 * (edges[i].tile - previous - 1) + (seen > 0))
            previous = edges[i].tile
            if seen:
                self.put(seen - 1)
            else:
                self.put_state(edges[i].target)
        self.finished += 1
        self.numbers[number] = self.finished


def pack(graph: Graph) -> bytes:
    """The stream that docs/formats.md describes."""
    packer: Packer = Packer()
    packer.graph = graph
    packer.stream = bytearray()
    packer.numbers = cast(p_u32, zeroed(graph.state_count, sizeof(u32)))
    packer.put_state(graph.root)
    return bytes(packer.stream)


@cython.final
@cython.cclass
class Unpacker(Builder):
    stream: p_u8
    size: size_t
    at: size_t
    tile_count: u32

    @cython.cfunc
    @cython.exceptval(-2)
    def take(self) -> i64:
        value: i64 = 0
        shift: u32 = 0
        while shift < 5 * DIGIT_BITS and self.at < self.size:
            byte: u8 = self.stream[self.at]
            self.at += 1
            value |= cast(i64, byte % MORE) << shift
            if byte < MORE:
                return value
            shift += DIGIT_BITS
        raise FormatError("a number in its graph is cut short or too long")

    @cython.cfunc
    @cython.exceptval(-2)
    def take_state(self, depth: u32) -> i64:
        size: i64 = self.take()
        if depth > LONGEST_WORD or size == (1 if depth == 0 else 0):
            raise FormatError("its graph has an empty word, a dead end or too long a word")
        mark: size_t = self.pending_count
        tile: i64 = 0
        for _ in range(size >> 1):
            gap: i64 = self.take()
            tile += (gap >> 1) + 1
            target: i64 = self.take() if gap & 1 else self.take_state(depth + 1)
            if tile > self.tile_count or target >= self.graph.state_count:
                raise FormatError("its graph names a tile or a state that does not exist")
            self.push(tile, target)
        count: u32 = self.pending_count - mark
        self.pending_count = mark
        return self.append(address(self.pending[mark]), count, size & 1)


def unpack(stream: bytes, tile_count: u32) -> Graph:
    """The graph in a stream, with every index checked."""
    unpacker: Unpacker = Unpacker()
    unpacker.stream, unpacker.size = cast(p_u8, items(stream, 1)), len(stream)
    unpacker.tile_count = tile_count
    root: i64 = unpacker.take_state(0)
    if unpacker.at != unpacker.size:
        raise FormatError("there are bytes after its graph")
    return unpacker.finish(root, True)


def flatten(graph: Graph) -> bytes:
    """The table that `lexicon._tables.gaddag` describes. All tiles must be below 64."""
    size: u64 = FIRST_NODE + MASK_CELLS * cast(u64, graph.state_count) + graph.edge_count
    if size >> 31:
        raise FormatError("the lexicon is too large for the solver's table")
    cells: p_u32 = cast(p_u32, zeroed(size, sizeof(u32)))
    cells[ROOT_CELL] = link(graph, graph.root)
    for number in range(graph.state_count):
        state: pointer[State] = address(graph.states[number])
        node: p_u32 = address(cells[node_of(link(graph, number))])
        node[0] = cast(u32, state.tiles)
        node[1] = high_half(state.tiles)
        for i in range(degree(state)):
            node[MASK_CELLS + i] = link(graph, graph.edges[state.first + i].target)
    try:
        return cast(cython.p_char, cells)[: size * sizeof(u32)]
    finally:
        free(cells)


@cython.cfunc
@cython.exceptval(check=False)
def link(graph: Graph, number: u32) -> u32:
    state: pointer[State] = address(graph.states[number])
    return 2 * (FIRST_NODE + MASK_CELLS * number + state.first) + ends_word(state)


def is_sound(table: bytes, tile_count: u32) -> bool:
    """Whether every link in a table leads to an earlier node, and every tile exists."""
    size: size_t = len(table) // sizeof(u32)
    if size < FIRST_NODE + MASK_CELLS or len(table) % sizeof(u32) or tile_count > 63:
        return False
    cells: p_u32 = cast(p_u32, items(table, 1))
    is_node: p_u8 = cast(p_u8, zeroed(size, 1))
    at: size_t = FIRST_NODE
    sound: bint = cells[0] == 0 and cells[1] == 0
    while sound and at + MASK_CELLS <= size:
        tiles: u64 = halves(cells[at + 1], cells[at])
        end: size_t = at + MASK_CELLS + popcount(tiles)
        sound = end <= size and tiles >> tile_count <= 1
        for i in range(at + MASK_CELLS, min(end, size)):
            sound &= is_node[min(cast(size_t, node_of(cells[i])), at)]
        is_node[at] = True
        at = end
    sound &= at == size and node_of(cells[ROOT_CELL]) < size and is_node[node_of(cells[ROOT_CELL])]
    free(is_node)
    return sound != 0
