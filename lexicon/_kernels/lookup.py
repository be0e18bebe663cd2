# `Dawg` inherits these methods, so they keep their signatures.
# cython: binding=True
"""`in` and `with_prefix`, compiled whole: a method written in Python would double their time.

For `in`, the graph is laid out again as a double array, where a step is one read. Each state has a
base of its own, and its edge for a tile is the cell at base plus tile. A cell holds the tile, to
show that the edge is this state's; whether a word ends; and the next base.
"""

from collections.abc import Callable, Iterator, Sequence

import cython
from cython import address, bint, cast, declare, size_t, sizeof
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
    degree,
    ends_word,
    follow,
)
from cython.cimports.lexicon._kernels.walks import walk_from
from cython.cimports.libc.stdlib import free

from lexicon._kernels.walks import Spelling, Walk
from lexicon._text.patterns import checked

Text = str  # Cython would turn a bad argument to a plain `str` into a bare TypeError
TILE = declare(cython.const[u32], 63)
ENDS_WORD = declare(cython.const[u32], 64)
BASE_SHIFT = declare(cython.const[u32], 7)
MOST_EDGES = declare(cython.const[u32], 1 << 22)
LOOK_BACK = declare(cython.const[u32], 8)  # in 64s of cells: how far back to look for a gap


@cython.cclass
class Lookup:
    _graph = declare(Graph, visibility="readonly")
    _speller: Spelling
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
        shortcuts: Sequence[int],
        encode: Callable[[str], list[int]],
    ) -> None:
        """`shortcuts` has the code of each character that is one tile whatever stands by it."""
        free(self._cells)
        self._cells = cython.NULL
        self._shortcuts = cast(p_u32, items(shortcuts, sizeof(u32)))
        self._shortcut_count, self._shortcut_owner = len(shortcuts), shortcuts
        self._encode, self._speller = encode, spelling
        self._wants_cells = len(spelling) < MASKED_TILES and graph.edge_count <= MOST_EDGES
        self._graph = graph

    def __contains__(self, word: object) -> bool:
        if not isinstance(word, str) or self._graph is None:
            return False
        if self._wants_cells:
            self._wants_cells = False
            lay_out(self._graph, self)
        if not self._cells:
            return has_word(self._graph, self._encode(word))
        cell = self._root_cell
        kind: i32 = PyUnicode_KIND(word)
        data = PyUnicode_DATA(word)
        for i in range(PyUnicode_GET_LENGTH(word)):
            character = cast(u32, PyUnicode_READ(kind, data, i))
            tile: u32 = self._shortcuts[character] if character < self._shortcut_count else 0
            cell = self._cells[(cell >> BASE_SHIFT) + tile]
            if cell & TILE != tile or not tile:
                # In wider text an accent may follow, and make this letter another tile.
                is_plain: bint = tile != 0 and kind == 1
                return not is_plain and has_word(self._graph, self._encode(word))
        return cell & ENDS_WORD != 0

    def with_prefix(self, prefix: Text) -> Iterator[str]:
        """The words that start with these tiles."""
        if self._graph is not None and isinstance(prefix, str) and len(prefix) <= LONGEST_WORD:
            tiles = declare(u32x256)
            text: str = prefix
            for i in range(len(text)):
                character: u32 = ord(text[i])
                if character >= self._shortcut_count or not self._shortcuts[character]:
                    break
                tiles[i] = self._shortcuts[character]
            else:
                return walk_from(self._graph, self._speller, tiles, len(text))
        return Walk(self._graph, self._speller, self._encode(checked(prefix)))


@cython.cfunc
def has_word(graph: Graph, tiles: list[int]) -> bool:
    state: i64 = graph.root
    for tile in tiles:
        state = follow(address(graph.states[state]), graph.edges, tile)
        if state == NOWHERE:
            return False
    return ends_word(address(graph.states[state])) != 0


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
