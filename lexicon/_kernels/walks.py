"""Lazy depth-first searches of a graph. Each kind says which edges to enter and what to yield."""

from collections.abc import Iterator, Sequence

import cython
from cython import address, bint, cast, declare, pointer, sizeof
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_FromKindAndData, PyUnicode_New
from cython.cimports.lexicon._kernels.basics import (
    bit,
    i32,
    i64,
    lowest,
    p_i32,
    p_u8,
    p_u32,
    p_u64,
    resized,
    u8,
    u32,
    u32x256,
    u64,
    u64x256,
    zeroed,
)
from cython.cimports.lexicon._kernels.graph import (
    LONGEST_WORD,
    NOWHERE,
    Edge,
    Graph,
    Outlook,
    State,
    degree,
    ends_word,
    follow,
)
from cython.cimports.lexicon._kernels.walks import Frame
from cython.cimports.libc.stdlib import free

MAX_PATTERN = 63  # one bit a token, and one for the end
LAST_ASCII = declare(cython.const[i32], 127)
UCS4 = declare(cython.const[i32], 4)


@cython.final
@cython.cclass
class Spelling:
    """The characters of each tile, by code."""

    characters: p_u32
    starts: p_u32
    count: u32
    widest: u32
    is_ascii: bint

    def __init__(self, tiles: Sequence[str]) -> None:
        text: str = "".join(tiles)
        self.starts = cast(p_u32, zeroed(len(tiles) + 2 + len(text), sizeof(u32)))
        self.characters = address(self.starts[len(tiles) + 2])
        for i in range(len(tiles)):
            self.starts[i + 2] = self.starts[i + 1] + len(tiles[i])
        for i in range(len(text)):
            self.characters[i] = ord(text[i])
        self.count = len(tiles)
        self.widest = max(map(len, tiles))
        self.is_ascii = text.isascii()

    def __dealloc__(self) -> None:
        free(self.starts)

    def __len__(self) -> int:
        return self.count


@cython.no_gc
@cython.cclass
class Walk:
    """The words that start with a prefix."""

    graph: Graph
    spelling: Spelling
    frames: pointer[Frame]
    text: p_u32
    depth: i32
    floor: i32
    deepest: u32
    starts_on_word: bint

    def __init__(self, graph: Graph, spelling: Spelling, prefix: list[int]) -> None:
        tiles = declare(u32x256)
        count = min(len(prefix), LONGEST_WORD + 1)  # no word has more
        for i in range(count):
            tiles[i] = prefix[i]
        self.start(graph, spelling, tiles, count)

    @cython.final
    @cython.cfunc
    def start(self, graph: Graph, spelling: Spelling, prefix: p_u32, count: u32) -> None:
        self.graph = graph
        self.spelling = spelling
        self.deepest = graph.outlooks[graph.root].longest
        size = (self.deepest + 1) * (sizeof(Frame) + spelling.widest * sizeof(u32))
        self.frames = cast(pointer[Frame], resized(self.frames, size, 1))
        self.frames[0].spelled = 0
        self.text = cast(p_u32, address(self.frames[self.deepest + 1]))
        state: i64 = graph.root
        self.open(state)
        for i in range(count):
            tile = prefix[i]
            state = follow(address(graph.states[state]), graph.edges, tile)
            if state == NOWHERE:
                self.floor = self.depth + 1
                return
            self.descend(tile, state)
        self.floor = self.depth
        self.starts_on_word = ends_word(address(graph.states[state]))

    def __dealloc__(self) -> None:
        free(self.frames)

    @cython.cfunc
    @cython.exceptval(check=False)
    def enters(self, tile: u32, beyond: pointer[Outlook]) -> bint:
        """Whether to take an edge from `self.depth`; if so, note what the next depth needs."""
        return True

    @cython.cfunc
    @cython.exceptval(check=False)
    def accepts(self) -> bint:
        """Whether to yield the word that ends at `self.depth`."""
        return True

    @cython.final
    @cython.cfunc
    @cython.exceptval(check=False)
    def open(self, number: u32) -> cython.void:
        state: pointer[State] = address(self.graph.states[number])
        self.frames[self.depth].edge = state.first
        self.frames[self.depth].end = state.first + degree(state)

    @cython.final
    @cython.cfunc
    @cython.exceptval(check=False)
    def descend(self, tile: u32, number: u32) -> cython.void:
        spelled: u32 = self.frames[self.depth].spelled
        i: u32
        for i in range(self.spelling.starts[tile], self.spelling.starts[tile + 1]):
            self.text[spelled] = self.spelling.characters[i]
            spelled += 1
        self.depth += 1
        self.frames[self.depth].spelled = spelled
        self.open(number)

    def __iter__(self) -> "Walk":
        return self

    def __next__(self) -> str:
        found: bint = self.starts_on_word
        self.starts_on_word = False
        while not found:
            if self.depth < self.floor:
                raise StopIteration
            frame: pointer[Frame] = address(self.frames[self.depth])
            if frame.edge == frame.end:
                self.depth -= 1
                continue
            edge: Edge = self.graph.edges[frame.edge]
            frame.edge += 1
            if self.enters(edge.tile, address(self.graph.outlooks[edge.target])):
                self.descend(edge.tile, edge.target)
                found = ends_word(address(self.graph.states[edge.target])) and self.accepts()
        text, length = self.text, self.frames[self.depth].spelled
        if not self.spelling.is_ascii:
            return cast(str, PyUnicode_FromKindAndData(UCS4, text, length))
        word: str = PyUnicode_New(length, LAST_ASCII)
        characters = cast(p_u8, PyUnicode_DATA(word))
        for i in range(length):
            characters[i] = text[i]
        return word


def walk_from(graph: Graph, spelling: object, prefix: p_u32, count: u32) -> Iterator[str]:
    """`Walk(...)`, for callers in C."""
    walk: Walk = Walk.__new__(Walk)
    walk.start(graph, cast(Spelling, spelling), prefix, count)
    return walk


@cython.final
@cython.cclass
class PatternWalk(Walk):
    """Follows every way to match at once, as a bit for each place in the pattern.

    So the time is linear in the prefixes visited, however many stars there are.
    """

    takers: p_u64  # by tile: the tokens that take it
    stars: u64
    goal: u64
    places: u64x256  # by depth
    needed: u64x256  # by place: tiles that the rest of the pattern must have
    fewest: u32x256
    most: u32x256

    def __init__(self, graph: Graph, spelling: Spelling, tokens: list[list[int] | None]) -> None:
        """Each token lists the tiles that it takes, or is None for a star. No two stars touch."""
        if len(tokens) > MAX_PATTERN:
            raise ValueError("too many tokens")
        Walk.__init__(self, graph, spelling, [])
        self.takers = cast(p_u64, zeroed(spelling.count + 1, sizeof(u64)))
        self.goal = bit(len(tokens))
        place: i32
        for place in reversed(range(len(tokens))):
            tiles = tokens[place]
            self.needed[place] = self.needed[place + 1]
            self.fewest[place] = self.fewest[place + 1] + (tiles is not None)
            self.most[place] = self.most[place + 1] + (self.deepest if tiles is None else 1)
            if tiles is None:
                self.stars |= bit(place)
                continue
            for tile in tiles:
                self.takers[tile] |= bit(place)
            if len(tiles) == 1:
                self.needed[place] |= bit(tiles[0])
        self.places[0] = 1 | (self.stars & 1) << 1

    def __dealloc__(self) -> None:
        free(self.takers)

    @cython.cfunc
    @cython.exceptval(check=False)
    def enters(self, tile: u32, beyond: pointer[Outlook]) -> bint:
        before: u64 = self.places[self.depth]
        after: u64 = (before & self.takers[tile]) << 1 | before & self.stars
        after |= (after & self.stars) << 1
        self.places[self.depth + 1] = after
        while after:
            place: i32 = lowest(after)
            if (
                not self.needed[place] & ~beyond.tiles
                and self.fewest[place] <= beyond.longest
                and self.most[place] >= beyond.shortest
            ):
                return True
            after &= after - 1
        return False

    @cython.cfunc
    @cython.exceptval(check=False)
    def accepts(self) -> bint:
        return self.places[self.depth] & self.goal != 0


@cython.final
@cython.cclass
class RackWalk(Walk):
    """The words that a rack can make, through one other tile if any are given.

    A tile comes from the rack while it can. The rest are owed, and must be paid for by a blank or,
    once, by a through tile.
    """

    counts: p_i32  # by tile: those left on the rack; below zero, those owed
    is_through: p_u8
    needs_through: bint
    blanks: u32
    shortest: u32
    longest: u32
    taken: i32  # the depth to which `counts` is up to date
    path: u32x256
    owed: u32x256  # by depth
    throughs_used: u32x256
    throughs_owed: u32x256

    def __init__(
        self,
        graph: Graph,
        spelling: Spelling,
        tiles: list[int],
        blanks: u32,
        through: list[int] | None,
        lengths: range,
    ) -> None:
        Walk.__init__(self, graph, spelling, [])
        self.counts = cast(p_i32, zeroed(spelling.count + 1, sizeof(i32)))
        self.is_through = cast(p_u8, zeroed(spelling.count + 1, sizeof(u8)))
        for tile in tiles:
            self.counts[tile] += 1
        for tile in through or ():
            self.is_through[tile] = True
        self.needs_through = through is not None
        self.blanks = blanks
        self.shortest, self.longest = lengths.start, lengths.stop - 1

    def __dealloc__(self) -> None:
        free(self.counts)
        free(self.is_through)

    @cython.cfunc
    @cython.exceptval(check=False)
    def enters(self, tile: u32, beyond: pointer[Outlook]) -> bint:
        at = self.depth
        while self.taken > at:
            self.taken -= 1
            self.counts[self.path[self.taken]] += 1
        is_owed: bint = self.counts[tile] <= 0
        owed = self.owed[at] + is_owed
        throughs_owed = self.throughs_owed[at] + (is_owed and self.is_through[tile])
        if owed > self.blanks + (throughs_owed > 0):
            return False
        length: u32 = at + 1
        if length + beyond.shortest > self.longest or length + beyond.longest < self.shortest:
            return False
        self.owed[length] = owed
        self.throughs_owed[length] = throughs_owed
        self.throughs_used[length] = self.throughs_used[at] + self.is_through[tile]
        self.path[at] = tile
        self.counts[tile] -= 1
        self.taken += 1
        return True

    @cython.cfunc
    @cython.exceptval(check=False)
    def accepts(self) -> bint:
        if self.needs_through and not self.throughs_used[self.depth]:
            return False
        return cast(u32, self.depth) >= self.shortest


@cython.final
@cython.cclass
class EditWalk(Walk):
    """The words within some edits of a target: one row of Levenshtein's table for each depth."""

    target: p_u32  # from 1, as the table's columns are
    length: i32
    distance: i32
    table: p_i32

    def __init__(self, graph: Graph, spelling: Spelling, target: list[int], distance: i32) -> None:
        Walk.__init__(self, graph, spelling, [])
        self.target = cast(p_u32, zeroed(len(target) + 1, sizeof(u32)))
        self.length = len(target)
        self.distance = distance
        self.table = cast(p_i32, zeroed((self.deepest + 1) * (self.length + 1), sizeof(i32)))
        for i in range(self.length + 1):
            self.table[i], self.target[i] = i, target[i - 1] if i else 0

    def __dealloc__(self) -> None:
        free(self.target)
        free(self.table)

    @cython.cfunc
    @cython.exceptval(check=False)
    def enters(self, tile: u32, beyond: pointer[Outlook]) -> bint:
        above = address(self.table[self.depth * (self.length + 1)])
        row = address(above[self.length + 1])
        row[0] = nearest = above[0] + 1
        for i in range(1, self.length + 1):
            row[i] = min(above[i] + 1, row[i - 1] + 1, above[i - 1] + (self.target[i] != tile))
            nearest = min(nearest, row[i])
        return nearest <= self.distance

    @cython.cfunc
    @cython.exceptval(check=False)
    def accepts(self) -> bint:
        return self.table[self.depth * (self.length + 1) + self.length] <= self.distance
