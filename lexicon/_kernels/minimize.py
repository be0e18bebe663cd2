"""From words to minimal graphs: sort a range of words by one tile, build each run, close."""

import cython
from cython import address, bint, cast, declare, pointer, size_t, sizeof
from cython.cimports.lexicon._kernels.basics import (
    bit,
    halves,
    high_half,
    i64,
    items,
    p_i64,
    p_u8,
    p_u32,
    p_u64,
    resized,
    u8,
    u8x256,
    u32,
    u32x256,
    u64,
    zeroed,
)
from cython.cimports.lexicon._kernels.graph import (
    LONGEST_WORD,
    MASKED_TILES,
    Builder,
    Edge,
    Graph,
    State,
    degree,
    ends_word,
)
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memcpy, memset

from lexicon._errors import LexiconError, WordTooLongError

END = declare(cython.const[u32], 10)  # the newline after each word
FEW = declare(cython.const[size_t], 24)  # up to here insertion sort is quicker than radix sort
RADIX_BITS = declare(cython.const[u32], 7)  # so that ASCII takes one pass
RADIX = declare(cython.const[u32], 128)
SEPARATOR = declare(cython.const[u32], 32)  # a GADDAG's tiles are written as this plus their code


@cython.cclass
class Minimizer(Builder):
    """Builds from lines of UTF-8. The tile on an edge is a code point."""

    text: p_u8
    cursors: p_u64  # for each word: its tile at this depth above, its next byte below
    scratch: p_u64

    def __dealloc__(self) -> None:
        free(self.cursors)
        free(self.scratch)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2)
    def add_lines(self, text: p_u8, size: size_t) -> i64:
        """The state for these lines, each of which ends with a newline."""
        count: size_t = 0
        for i in range(size):
            count += text[i] == END
        self.text = text
        self.cursors = cast(p_u64, resized(self.cursors, count + 1, sizeof(u64)))
        self.scratch = cast(p_u64, resized(self.scratch, count, sizeof(u64)))
        self.cursors[0] = count = 0
        for i in range(size):
            if text[i] == END:
                count += 1
                self.cursors[count] = i + 1
        return self.subtree(self.cursors, count, 0)

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2)
    def subtree(self, cursors: p_u64, count: size_t, depth: u32) -> i64:
        """The state for words that agree on their first `depth` tiles."""
        if depth > LONGEST_WORD + 1:
            raise WordTooLongError("a word is too long")
        in_order: bint = True
        for i in range(count):
            cursors[i] = read_tile(self.text, cast(u32, cursors[i]))
            in_order &= i == 0 or high_half(cursors[i - 1]) <= high_half(cursors[i])
        if not in_order:
            sort_by_tile(cursors, count, self.scratch)
        mark: size_t = self.pending_count
        is_word: bint = False
        start: size_t = 0
        while start < count:
            tile: u32 = high_half(cursors[start])
            stop: size_t = start + 1
            while stop < count and high_half(cursors[stop]) == tile:
                stop += 1
            if tile == END:
                is_word = True
            else:
                self.push(tile, self.subtree(address(cursors[start]), stop - start, depth + 1))
            start = stop
        return self.close(mark, is_word)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def read_tile(text: p_u8, at: u32) -> u64:
    """Decode a character. A newline is never a continuation byte, so no line is overrun."""
    tile: u64 = text[at]
    at += 1
    if tile >= 0xC0:
        tile &= 0x1F if tile < 0xE0 else 0x0F if tile < 0xF0 else 0x07
        while text[at] & 0xC0 == 0x80:
            tile = tile << 6 | text[at] & 0x3F
            at += 1
    return halves(tile, at)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def sort_by_tile(cursors: p_u64, count: size_t, scratch: p_u64) -> cython.void:
    i: size_t
    if count <= FEW:
        for i in range(1, count):
            cursor: u64 = cursors[i]
            j: size_t = i
            while j > 0 and cursors[j - 1] > cursor:
                cursors[j] = cursors[j - 1]
                j -= 1
            cursors[j] = cursor
        return
    starts = declare(u32x256)
    remaining: u64 = 1
    shift: u32 = 32
    while remaining:
        memset(starts, 0, (RADIX + 1) * sizeof(u32))
        remaining = 0
        for i in range(count):
            starts[(cursors[i] >> shift & RADIX - 1) + 1] += 1
            remaining |= cursors[i] >> shift >> RADIX_BITS
        for i in range(RADIX):
            starts[i + 1] += starts[i]
        for i in range(count):
            digit: u32 = cursors[i] >> shift & RADIX - 1
            scratch[starts[digit]] = cursors[i]
            starts[digit] += 1
        memcpy(cursors, scratch, count * sizeof(u64))
        shift += RADIX_BITS


def from_lines(lines: bytes | bytearray) -> Graph:
    """The graph of lines of UTF-8, under 4 GiB, with code points for tiles."""
    text = cast(p_u8, items(lines, 1))
    size: size_t = len(lines)
    if size >> 32 or (size and text[size - 1] != END):
        raise ValueError("the lines must end with a newline, within 4 GiB")
    builder: Minimizer = Minimizer()
    with cython.nogil:
        root: i64 = builder.add_lines(text, size)
    return builder.finish(root, True)


@cython.final
@cython.cclass
class Rotator(Minimizer):
    """Builds a GADDAG one first tile at a time, so that few entries are in memory at once."""

    source: Graph
    word: u8x256
    entries: p_u8
    size: size_t
    room: size_t
    shortest: u32
    longest: u32

    def __dealloc__(self) -> None:
        free(self.entries)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2)
    def collect(self, number: u32, length: u32, pivot: u32, pivots: u64) -> i64:
        """Write the entries that start with `pivot`; `pivots` counts it in the word so far."""
        if not pivots and not self.source.outlooks[number].tiles >> pivot & 1:
            return 0
        state: pointer[State] = address(self.source.states[number])
        if ends_word(state) and pivots and length >= self.shortest:
            for at in range(length):
                if self.word[at] == SEPARATOR + pivot:
                    self.write(at, length)
        if length < self.longest:
            edges: pointer[Edge] = address(self.source.edges[state.first])
            for i in range(degree(state)):
                self.word[length] = SEPARATOR + edges[i].tile
                self.collect(edges[i].target, length + 1, pivot, pivots + (edges[i].tile == pivot))
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2)
    def write(self, at: u32, length: u32) -> i64:
        """The tiles before `at` backwards, then the separator and the tiles after it, if any."""
        if self.size + length + 2 > self.room:
            self.room = 2 * self.room + 4096
            if self.room >> 32:
                raise LexiconError("the lexicon is too large for a GADDAG")
            self.entries = cast(p_u8, resized(self.entries, self.room, 1))
        entry: p_u8 = address(self.entries[self.size])
        for i in range(at):
            entry[i] = self.word[at - 1 - i]
        memcpy(address(entry[at]), address(self.word[at]), length - at)
        entry[at] = SEPARATOR
        end: u32 = length if at + 1 < length else at
        entry[end] = END
        self.size += end + 1
        return 0


def gaddag(source: Graph, shortest: u8, longest: u8) -> Graph:
    """The GADDAG of the words of these lengths, with codes below 64. 0 separates."""
    if max(source.tiles(), default=0) >= MASKED_TILES:
        raise LexiconError("a GADDAG takes at most 63 letters")
    builder: Rotator = Rotator()
    builder.source, builder.shortest, builder.longest = source, shortest, longest
    with cython.nogil:
        for pivot in range(1, MASKED_TILES):
            builder.size = 0
            builder.collect(source.root, 0, pivot, 0)
            builder.push(SEPARATOR + pivot, builder.add_lines(builder.entries, builder.size))
        root: i64 = builder.close(0, False)
    graph: Graph = builder.finish(root, False)
    for number in range(graph.state_count):
        state: pointer[State] = address(graph.states[number])
        state.tiles = 0
        for i in range(state.first, state.first + degree(state)):
            graph.edges[i].tile -= SEPARATOR
            state.tiles |= bit(graph.edges[i].tile)
    return graph


@cython.final
@cython.cclass
class Recoder(Builder):
    source: Graph
    codes: p_u32
    copies: p_i64  # each state's copy plus two, or 0 before it is made

    def __dealloc__(self) -> None:
        free(self.codes)
        free(self.copies)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2)
    def copy(self, number: u32, work: p_u64) -> i64:
        if self.copies[number]:
            return self.copies[number] - 2
        state: pointer[State] = address(self.source.states[number])
        edges: pointer[Edge] = address(self.source.edges[state.first])
        count: u32 = 0
        for i in range(degree(state)):
            if self.codes[edges[i].tile]:
                work[count] = halves(self.codes[edges[i].tile], edges[i].target)
                count += 1
        sort_by_tile(work, count, address(work[count]))
        mark: size_t = self.pending_count
        for i in range(count):
            self.push(high_half(work[i]), self.copy(cast(u32, work[i]), address(work[count])))
        self.copies[number] = self.close(mark, ends_word(state)) + 2
        return self.copies[number] - 2


def recoded(source: Graph, codes: dict[int, int]) -> Graph:
    """The graph with each tile's code replaced. Words with a tile not in `codes` are dropped."""
    top: u32 = 0
    for i in range(source.edge_count):
        top = max(top, source.edges[i].tile)
    builder: Recoder = Recoder()
    builder.source = source
    builder.codes = cast(p_u32, zeroed(top + 1, sizeof(u32)))
    builder.copies = cast(p_i64, zeroed(source.state_count, sizeof(i64)))
    for old, new in codes.items():
        if 0 <= old <= top:
            builder.codes[old] = new
    # The states on one path are distinct, so their edges fit, with as many again for sorting.
    work: p_u64 = cast(p_u64, zeroed(2 * source.edge_count, sizeof(u64)))
    try:
        return builder.finish(builder.copy(source.root, work), True)
    finally:
        free(work)
