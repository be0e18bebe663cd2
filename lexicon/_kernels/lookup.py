# `Dawg` inherits these methods, so they keep their signatures.
# cython: binding=True
"""Look-ups and steps, compiled whole: a method written in Python would double their time.

For `in` and `has_prefix`, the graph is laid out again as a double array, where a step is one read.
Each state has a base of its own, and its edge for a tile is the cell at base plus tile. A cell
holds the tile, to show that the edge is this state's; whether a word ends; and the next base.
"""

from collections.abc import Callable, Iterator, Sequence

import cython
from cython import address, bint, cast, declare, pointer, size_t, sizeof
from cython.cimports.cpython.unicode import (
    PyUnicode_DATA,
    PyUnicode_GET_LENGTH,
    PyUnicode_KIND,
    PyUnicode_READ,
)
from cython.cimports.lexicon._kernels.basics import (
    bit,
    i32,
    i64,
    items,
    lowest,
    p_u32,
    p_u64,
    u32,
    u32x256,
    u64,
    zeroed,
)
from cython.cimports.lexicon._kernels.graph import (
    LONGEST_WORD,
    MASKED_TILES,
    NOWHERE,
    Graph,
    State,
    degree,
    ends_word,
    follow,
)
from cython.cimports.lexicon._kernels.walks import walk_from
from cython.cimports.libc.stdlib import free

from lexicon._errors import LexiconError
from lexicon._kernels.ranks import rank
from lexicon._kernels.walks import Spelling, Walk
from lexicon._text.patterns import checked

Text = str  # Cython would turn a bad argument to a plain `str` into a bare TypeError
TILE = declare(cython.const[u32], 63)
ENDS_WORD = declare(cython.const[u32], 64)
BASE_SHIFT = declare(cython.const[u32], 7)
MOST_EDGES = declare(cython.const[u32], 1 << 22)
LATIN = declare(cython.const[u32], 256)
MOST_KEPT = declare(cython.const[u32], 1 << 18)  # edges: each costs about 100 bytes as a tuple
NO_PREFIX = declare(cython.const[i32], 0)
PREFIX = declare(cython.const[i32], 1)
WORD = declare(cython.const[i32], 2)
LOOK_BACK = declare(cython.const[u32], 8)  # in 64s of cells: how far back to look for a gap


@cython.cclass
class Lookup:
    _graph = declare(Graph, visibility="readonly")
    _speller: Spelling
    _tile_codes: dict[str, int]
    _latin_codes: u32x256  # by code point
    _tiles: list[str]
    _children: list[tuple[tuple[str, int], ...] | None] | None  # by state, once asked for
    _kept: u32
    _shortcuts: p_u32
    _shortcut_count: u32
    _shortcut_owner: object
    _encode: Callable[[str], list[int]]
    _cells: p_u32  # made on first need, if the alphabet fits a cell
    _root_cell: u32
    _wants_cells: bint

    def __dealloc__(self) -> None:
        free(self._cells)

    def _attach(
        self,
        graph: Graph,
        spelling: Spelling,
        codes: dict[str, int],
        shortcuts: Sequence[int],
        encode: Callable[[str], list[int]],
    ) -> None:
        """`shortcuts` has the code of each character that is one tile whatever stands by it."""
        free(self._cells)
        self._cells = cython.NULL
        self._shortcuts = cast(p_u32, items(shortcuts, sizeof(u32)))
        self._shortcut_count, self._shortcut_owner = len(shortcuts), shortcuts
        self._encode, self._speller = encode, spelling
        self._tile_codes, self._tiles, self._children = codes, ["", *codes], None
        for character in range(LATIN):
            self._latin_codes[character] = codes.get(chr(character), 0)
        self._wants_cells = len(spelling) < MASKED_TILES and graph.edge_count <= MOST_EDGES
        self._graph = graph

    def step(self, state: u32, tile: Text) -> int | None:
        """The state after one more tile, or None if no word goes on that way."""
        at = state_of(self._graph, state)
        character: u32 = LATIN
        if isinstance(tile, str) and PyUnicode_GET_LENGTH(tile) == 1:
            character = cast(u32, PyUnicode_READ(PyUnicode_KIND(tile), PyUnicode_DATA(tile), 0))
        code: u32 = (
            self._latin_codes[character] if character < LATIN else self._tile_codes.get(tile, 0)
        )
        target: i64 = follow(at, self._graph.edges, code)
        return None if target == NOWHERE else target

    def is_word(self, state: u32) -> bool:
        """Whether the tiles that led to this state are a word."""
        return ends_word(state_of(self._graph, state)) != 0

    def children(self, state: u32) -> Iterator[tuple[str, int]]:
        """Each tile that can come next, with its state."""
        at = state_of(self._graph, state)
        if self._children is None:
            self._children = [None] * self._graph.state_count
        pairs = self._children[state]
        if pairs is None:
            edges = address(self._graph.edges[at.first])
            pairs = tuple(
                [(self._tiles[edges[i].tile], edges[i].target) for i in range(degree(at))]
            )
            if self._kept < MOST_KEPT:
                self._children[state] = pairs
                self._kept += degree(at)
        return iter(pairs)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._graph is not None and find(self, word) == WORD

    def has_prefix(self, prefix: Text) -> bool:
        """Whether some word starts with these tiles."""
        if not (isinstance(prefix, str) and 0 < PyUnicode_GET_LENGTH(prefix) <= LONGEST_WORD):
            checked(prefix)
        return self._graph is not None and self._graph.edge_count > 0 and find(self, prefix) > 0

    def with_prefix(self, prefix: Text) -> Iterator[str]:
        """The words that start with these tiles."""
        tiles = declare(u32x256)
        count = shortcut(self, prefix, tiles)
        if count >= 0:
            return walk_from(self._graph, self._speller, tiles, count)
        return Walk(self._graph, self._speller, self._encode(checked(prefix)))

    def index(self, word: Text) -> int:
        """The number of words before this one."""
        tiles = declare(u32x256)
        count = shortcut(self, word, tiles)
        codes = [tiles[i] for i in range(count)] if count >= 0 else self._encode(checked(word))
        found: object = rank(self._graph, codes)
        if not isinstance(found, int):
            raise LexiconError(f"{word!r} is not in the lexicon")
        return found


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def code_of(lookup: Lookup, character: u32) -> u32:
    return lookup._shortcuts[character] if character < lookup._shortcut_count else 0


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def shortcut(lookup: Lookup, text: Text, tiles: p_u32) -> i32:
    """Write the codes of a plain text and tell how many, or -1 if it needs the alphabet."""
    if lookup._graph is None or not isinstance(text, str):
        return -1
    for i in range(PyUnicode_GET_LENGTH(text)):
        tiles[i] = code_of(lookup, PyUnicode_READ(PyUnicode_KIND(text), PyUnicode_DATA(text), i))
        if i == LONGEST_WORD or not tiles[i]:
            return -1
    return cast(i32, PyUnicode_GET_LENGTH(text))


@cython.cfunc
@cython.inline
def state_of(graph: Graph, number: u32) -> pointer[State]:
    if number >= graph.state_count:
        raise LexiconError(f"{number} is not a state of this lexicon")
    return address(graph.states[number])


@cython.cfunc
@cython.inline
@cython.exceptval(-1, check=False)
def find(lookup: Lookup, text: Text) -> i32:
    """NO_PREFIX, PREFIX or WORD."""
    if lookup._wants_cells:
        lookup._wants_cells = False
        lay_out(lookup._graph, lookup)
    if not lookup._cells:
        return find_tiles(lookup._graph, lookup._encode(text))
    cell = lookup._root_cell
    kind: i32 = PyUnicode_KIND(text)
    data = PyUnicode_DATA(text)
    length: i64 = PyUnicode_GET_LENGTH(text)
    for i in range(length):
        tile = code_of(lookup, PyUnicode_READ(kind, data, i))
        cell = lookup._cells[(cell >> BASE_SHIFT) + tile]
        if cell & TILE != tile or not tile:
            # An accent may follow, and make this letter another tile.
            is_plain: bint = tile != 0 and (
                kind == 1
                or i + 1 == length
                or code_of(lookup, PyUnicode_READ(kind, data, i + 1)) != 0
            )
            return NO_PREFIX if is_plain else find_tiles(lookup._graph, lookup._encode(text))
    return WORD if cell & ENDS_WORD else PREFIX


@cython.cfunc
@cython.exceptval(-1, check=False)
def find_tiles(graph: Graph, tiles: list[int]) -> i32:
    state: i64 = graph.root
    for tile in tiles:
        state = follow(address(graph.states[state]), graph.edges, tile)
        if state == NOWHERE:
            return NO_PREFIX
    return WORD if ends_word(address(graph.states[state])) else PREFIX


@cython.cfunc
def lay_out(graph: Graph, lookup: Lookup) -> None:
    """Give each state the first base that fits. If they do not all fit, there are no cells."""
    room: size_t = graph.edge_count // 16 + 64  # in 64s of cells: four times the edges
    cells = cast(p_u32, zeroed(64 * (room + 2), sizeof(u32)))
    scratch = cast(p_u64, zeroed(2 * (room + 2) + graph.state_count, sizeof(u64)))
    is_taken, is_base = scratch, address(scratch[room + 2])
    entries = address(scratch[2 * (room + 2)])
    is_base[0] = 1  # for the states with no edges
    top: size_t = 0
    for number in range(graph.state_count):
        state = address(graph.states[number])
        edges = address(graph.edges[state.first])
        block: size_t = top - min(top, LOOK_BACK)
        fits: u64 = 0
        while degree(state) and not fits and block < room:
            fits = ~is_base[block]
            for i in range(degree(state)):
                tile = edges[i].tile
                fits &= ~(is_taken[block] >> tile | is_taken[block + 1] << 64 - tile)
            block += not fits
        if block == room:
            free(cells)
            free(scratch)
            return
        base: u32 = 64 * block + lowest(fits) if fits else 0
        top = max(top, cast(size_t, base // 64))
        is_base[base // 64] |= bit(base)
        entries[number] = base << BASE_SHIFT | ENDS_WORD * ends_word(state)
        for i in range(degree(state)):
            at = base + edges[i].tile
            is_taken[at // 64] |= bit(at)
            cells[at] = entries[edges[i].target] | edges[i].tile
    lookup._cells, lookup._root_cell = cells, entries[graph.root]
    free(scratch)
