"""`in` and `with_prefix`, compiled whole: a method written in Python would double their time."""

from collections.abc import Callable, Iterator

import cython
from cython import address, cast, declare
from cython.cimports.cpython.unicode import (
    PyUnicode_DATA,
    PyUnicode_GET_LENGTH,
    PyUnicode_KIND,
    PyUnicode_READ,
)
from cython.cimports.lexicon._kernels.basics import Numbers, i32, i64, p_u32, u32
from cython.cimports.lexicon._kernels.flat import is_word, step
from cython.cimports.lexicon._kernels.graph import (
    LONGEST_WORD,
    MASKED_TILES,
    NOWHERE,
    Graph,
    ends_word,
    follow,
)

from lexicon._kernels.packing import flatten
from lexicon._kernels.walks import Spelling, Walk
from lexicon._patterns import checked

Text = str  # Cython would turn a bad argument to a plain `str` into a bare TypeError


@cython.cclass
class Lookup:
    _graph = declare(Graph, visibility="readonly")
    _speller: Spelling
    _shortcuts: Numbers
    _encode: Callable[[str], list[int]]
    _flat: bytes  # the graph with one cache line to a step, if the alphabet fits a mask

    def _attach(
        self,
        graph: Graph,
        spelling: Spelling,
        shortcuts: Numbers,
        encode: Callable[[str], list[int]],
    ) -> None:
        """`shortcuts` has the code of each character that is one tile whatever stands by it."""
        self._shortcuts = shortcuts
        self._encode = encode
        self._speller = spelling
        self._flat = flatten(graph) if len(spelling) < MASKED_TILES else b""
        self._graph = graph

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _shortcut(self, character: u32) -> u32:
        return self._shortcuts[character] if character < len(self._shortcuts) else 0

    def __contains__(self, word: object) -> bool:
        if not isinstance(word, str) or self._graph is None:
            return False
        if not self._flat:
            return has_word(self._graph, self._encode(word))
        table = cast(p_u32, cast(cython.p_char, self._flat))
        link = table[2]
        kind: i32 = PyUnicode_KIND(word)
        data = PyUnicode_DATA(word)
        for i in range(PyUnicode_GET_LENGTH(word)):
            tile = self._shortcut(cast(u32, PyUnicode_READ(kind, data, i)))
            if not tile:
                return has_word(self._graph, self._encode(word))
            link = step(table, link, tile)
            # In wider text an accent may follow, and make this letter another tile.
            if not link and kind == 1:
                return False
        return is_word(link) != 0

    def with_prefix(self, prefix: Text) -> Iterator[str]:
        """The words that start with these tiles."""
        if self._graph is not None and isinstance(prefix, str) and len(prefix) <= LONGEST_WORD:
            tiles = []
            text: str = prefix
            for character in text:
                if not self._shortcut(ord(character)):
                    break
                tiles.append(self._shortcut(ord(character)))
            else:
                return Walk(self._graph, self._speller, tiles)
        return Walk(self._graph, self._speller, self._encode(checked(prefix)))


@cython.cfunc
def has_word(graph: Graph, tiles: list[int]) -> bool:
    state: i64 = graph.root
    for tile in tiles:
        state = follow(address(graph.states[state]), graph.edges, tile)
        if state == NOWHERE:
            return False
    return ends_word(address(graph.states[state])) != 0
