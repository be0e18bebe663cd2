"""Lazy depth-first searches of a graph. Each kind says which edges to enter and what to yield."""

from collections.abc import Iterator, Sequence

import cython
from cython import address, bint, cast, declare, pointer, sizeof
from cython.cimports.cpython.exc import PyErr_CheckSignals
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
    MASKED_TILES,
    NOWHERE,
    Edge,
    Graph,
    Outlook,
    State,
    degree,
    ends_word,
    follow,
)
from cython.cimports.lexicon._kernels.walks import Frame, Path, Spot
from cython.cimports.libc.stdlib import free

MAX_PATTERN = 63  # one bit a token, and one for the end
MAX_GRID_ALPHABET = MASKED_TILES - 1
LAST_ASCII = declare(cython.const[i32], 127)
ANY = declare(cython.const[u32], 0)
EVERY_TILE = declare(cython.const[u64], -1)
MOST_PATHS = declare(cython.const[u32], 1024)
STEPS_A_CHECK = declare(cython.const[u32], 1 << 16)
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
    shortest: u32  # these two are for the kinds that ask `may_end`
    longest: u32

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
    def may_end(self, beyond: pointer[Outlook]) -> bint:
        """Whether a word of a wanted length may lie past an edge from `self.depth`."""
        length: u32 = self.depth + 1
        return length + beyond.shortest <= self.longest and length + beyond.longest >= self.shortest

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
        return self.word()

    @cython.final
    @cython.cfunc
    def word(self) -> str:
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

    def __init__(
        self, graph: Graph, spelling: Spelling, tokens: list[list[int] | None], lengths: range
    ) -> None:
        """Each token lists the tiles that it takes, or is None for a star. No two stars touch."""
        if len(tokens) > MAX_PATTERN:
            raise ValueError("too many tokens")
        Walk.__init__(self, graph, spelling, [])
        self.takers = cast(p_u64, zeroed(spelling.count + 1, sizeof(u64)))
        self.goal = bit(len(tokens))
        self.shortest, self.longest = lengths.start, lengths.stop - 1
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
                return self.may_end(beyond)
            after &= after - 1
        return False

    @cython.cfunc
    @cython.exceptval(check=False)
    def accepts(self) -> bint:
        return self.places[self.depth] & self.goal != 0 and cast(u32, self.depth) >= self.shortest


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
    required: p_i32  # by tile: those still wanted, if above zero
    taken: i32  # the depth to which `counts` is up to date
    path: u32x256
    owed: u32x256  # by depth
    throughs_used: u32x256
    throughs_owed: u32x256
    missing: u32x256  # how many required tiles

    def __init__(
        self,
        graph: Graph,
        spelling: Spelling,
        tiles: dict[int, int],
        blanks: u32,
        *,
        through: list[int] | None,
        required: list[int],
        lengths: range,
    ) -> None:
        Walk.__init__(self, graph, spelling, [])
        self.counts = cast(p_i32, zeroed(spelling.count + 1, sizeof(i32)))
        self.is_through = cast(p_u8, zeroed(spelling.count + 1, sizeof(u8)))
        self.required = cast(p_i32, zeroed(spelling.count + 1, sizeof(i32)))
        for tile, count in tiles.items():
            self.counts[tile] = count
        for tile in required:
            self.required[tile] += 1
        self.missing[0] = len(required)
        for tile in through or ():
            self.is_through[tile] = True
        self.needs_through = through is not None
        self.blanks = blanks
        self.shortest, self.longest = lengths.start, lengths.stop - 1

    def __dealloc__(self) -> None:
        free(self.counts)
        free(self.is_through)
        free(self.required)

    @cython.cfunc
    @cython.exceptval(check=False)
    def enters(self, tile: u32, beyond: pointer[Outlook]) -> bint:
        at = self.depth
        while self.taken > at:
            self.taken -= 1
            self.counts[self.path[self.taken]] += 1
            self.required[self.path[self.taken]] += 1
        is_owed: bint = self.counts[tile] <= 0
        owed = self.owed[at] + is_owed
        throughs_owed = self.throughs_owed[at] + (is_owed and self.is_through[tile])
        if owed > self.blanks + (throughs_owed > 0):
            return False
        length: u32 = at + 1
        missing = self.missing[at] - (self.required[tile] > 0)
        if not self.may_end(beyond) or missing > beyond.longest:
            return False
        self.missing[length] = missing
        self.owed[length] = owed
        self.throughs_owed[length] = throughs_owed
        self.throughs_used[length] = self.throughs_used[at] + self.is_through[tile]
        self.path[at] = tile
        self.counts[tile] -= 1
        self.required[tile] -= 1
        self.taken += 1
        return True

    @cython.cfunc
    @cython.exceptval(check=False)
    def accepts(self) -> bint:
        if self.needs_through and not self.throughs_used[self.depth]:
            return False
        return cast(u32, self.depth) >= self.shortest and not self.missing[self.depth]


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


@cython.final
@cython.cclass
class GridWalk(Walk):
    """The words on paths through a grid, for an alphabet whose codes fit a mask.

    A spot is one tile of a face. While the grid is small and a prefix has few paths, they are all
    kept, and extended. Otherwise each prefix is traced backwards from its last tile.
    """

    spots: pointer[Spot]
    spot_count: u32
    first_spots: u32x256  # by tile
    spots_with: u64x256  # by tile, as a mask
    paths: pointer[Path]
    path_ends: u32x256  # by depth: where its paths end, or 0 if they are not kept
    is_whole: bint  # whether the last prefix can end at the end of a face
    tiles: u32x256  # by depth
    states: u32x256
    untried: u64x256
    steps: u32

    def __init__(
        self,
        graph: Graph,
        spelling: Spelling,
        faces: list[tuple[str, ...]],
        width: i32,
        codes: dict[str, int],
        shortest: u32,
    ) -> None:
        """A tile that has no code stands for any."""
        if spelling.count > MAX_GRID_ALPHABET:
            raise ValueError("too many tiles")
        Walk.__init__(self, graph, spelling, [])
        self.shortest = shortest
        self.spots = cast(pointer[Spot], zeroed(sum(map(len, faces)) + 1, sizeof(Spot)))
        self.paths = cast(pointer[Path], resized(self.paths, MOST_PATHS, sizeof(Path)))
        count: i32 = len(faces)
        starts = cast(p_u32, zeroed(count + 1, sizeof(u32)))
        for square in range(count):
            starts[square] = self.spot_count + 1
            for letters in faces[square]:
                self.add_spot(codes.get(letters, ANY), starts[square])
            self.spots[self.spot_count].is_last = True
        starts[count] = self.spot_count + 1
        for square in range(count):
            if starts[square] < starts[square + 1]:
                self.join(0, starts[square])
                row, col = square // width, square % width
                for r in range(max(row - 1, 0), min(row + 2, count // width)):
                    for other in range(
                        r * width + max(col - 1, 0), r * width + min(col + 2, width)
                    ):
                        if other != square and starts[other] < starts[other + 1]:
                            self.join(starts[other + 1] - 1, starts[square])
        free(starts)
        self.paths[0] = Path(0, 0)
        self.path_ends[0] = self.spot_count < MASKED_TILES
        self.states[0] = graph.root
        self.untried[0] = self.spots[0].next_tiles & graph.states[graph.root].tiles

    def __dealloc__(self) -> None:
        free(self.spots)
        free(self.paths)

    @cython.cfunc
    @cython.exceptval(check=False)
    def add_spot(self, tile: u32, first: u32) -> cython.void:
        self.spot_count += 1
        spot = address(self.spots[self.spot_count])
        spot.tiles = EVERY_TILE if tile == ANY else bit(tile)
        spot.is_first = self.spot_count == first
        spot.next_alike, self.first_spots[tile] = self.first_spots[tile], self.spot_count
        self.spots_with[tile] |= bit(self.spot_count)
        if not spot.is_first:
            self.join(self.spot_count - 1, self.spot_count)

    @cython.cfunc
    @cython.exceptval(check=False)
    def join(self, source: u32, target: u32) -> cython.void:
        """Let a path go from one spot to another. Spot 0 is where every path starts."""
        self.spots[source].next_spots |= bit(target)
        self.spots[source].next_tiles |= self.spots[target].tiles
        if source:
            spot = address(self.spots[target])
            spot.sources[spot.source_count] = source
            spot.source_count += 1

    def __next__(self) -> str:
        while self.depth >= self.floor:
            at = self.depth
            if not self.untried[at]:
                self.depth -= 1
                continue
            self.tiles[at] = tile = cast(u32, lowest(self.untried[at]))
            self.untried[at] &= self.untried[at] - 1
            onwards: u64 = self.extend(tile) if self.path_ends[at] else self.trace(tile)
            if onwards:
                graph = self.graph
                state: u32 = follow(address(graph.states[self.states[at]]), graph.edges, tile)
                self.descend(tile, state)
                self.states[at + 1] = state
                self.untried[at + 1] = onwards & graph.states[state].tiles
                is_long: bint = cast(u32, at + 1) >= self.shortest
                if ends_word(address(graph.states[state])) & self.is_whole & is_long:
                    return self.word()
        raise StopIteration

    @cython.cfunc
    @cython.exceptval(0, check=True)
    def extend(self, tile: u32) -> u64:
        """The tiles that may follow this one, and bit 0 if any path takes it."""
        at = self.depth
        end = self.path_ends[at]
        wanted = self.spots_with[tile] | self.spots_with[ANY]
        onwards: u64 = 0
        self.is_whole = False
        for i in range(self.path_ends[at - 1] if at else 0, self.path_ends[at]):
            path = self.paths[i]
            ways: u64 = self.spots[path.spot].next_spots & wanted & ~path.used
            while ways:
                if end == MOST_PATHS:
                    return self.trace(tile)
                spot: u32 = lowest(ways)
                ways &= ways - 1
                self.paths[end] = Path(path.used | bit(spot), spot)
                end += 1
                onwards |= self.spots[spot].next_tiles | 1
                self.is_whole |= self.spots[spot].is_last
        self.path_ends[at + 1] = end
        return onwards

    @cython.cfunc
    @cython.exceptval(0, check=True)
    def trace(self, tile: u32) -> u64:
        """As `extend`, with no paths kept."""
        self.path_ends[self.depth + 1], self.is_whole = 0, False
        if cast(u32, self.depth) >= self.spot_count:
            return 0
        onwards: u64 = 0
        for kind in range(2):
            spot: u32 = self.first_spots[ANY if kind else tile]
            while spot and not self.is_whole:
                if self.ends_on(address(self.spots[spot]), self.depth):
                    onwards, self.is_whole = EVERY_TILE, self.spots[spot].is_last
                spot = self.spots[spot].next_alike
        return onwards

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def ends_on(self, spot: pointer[Spot], depth: i32) -> i32:
        """Whether a path of unused spots can have the tile of this depth here."""
        if spot.is_used or not spot.tiles & bit(self.tiles[depth]):
            return False
        if not depth:
            return spot.is_first
        self.steps += 1
        if not self.steps % STEPS_A_CHECK:
            self.floor = LONGEST_WORD + 1  # An interrupted walk is over.
            PyErr_CheckSignals()
            self.floor = 0
        spot.is_used = True
        found: i32 = False
        for i in range(spot.source_count):
            found = found or self.ends_on(address(self.spots[spot.sources[i]]), depth - 1)
        spot.is_used = False
        return found
