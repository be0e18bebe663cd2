"""`word in dawg`, as a compiled slot: a method written in Python would double its time."""

from collections.abc import Callable

import cython
from cython import address, cast, declare, pointer
from cython.cimports.cpython.unicode import PyUnicode_GET_LENGTH, PyUnicode_READ_CHAR
from cython.cimports.lexicon._kernels.basics import Numbers, i64, u32, u32x256
from cython.cimports.lexicon._kernels.graph import (
    LONGEST_WORD,
    NOWHERE,
    Graph,
    State,
    ends_word,
    follow,
)


@cython.cclass
class Lookup:
    _graph = declare(Graph, visibility="readonly")
    _shortcuts: Numbers
    _encode: Callable[[str], list[int]]

    def _attach(self, graph: Graph, shortcuts: Numbers, encode: Callable[[str], list[int]]) -> None:
        """`shortcuts` has the code of each character that is one tile whatever stands by it."""
        self._shortcuts = shortcuts
        self._encode = encode
        self._graph = graph

    def __contains__(self, word: object) -> bool:
        if not isinstance(word, str) or self._graph is None:
            return False
        tiles = declare(u32x256)
        length: cython.Py_ssize_t = PyUnicode_GET_LENGTH(word)
        known: cython.Py_ssize_t = 0
        while known < min(length, LONGEST_WORD):
            character: u32 = cast(u32, PyUnicode_READ_CHAR(word, known))
            if character >= len(self._shortcuts) or not self._shortcuts[character]:
                break
            tiles[known] = self._shortcuts[character]
            known += 1
        if known < length:
            codes = self._encode(word)
            length = len(codes)
            if length > LONGEST_WORD:
                return False
            for i in range(length):
                tiles[i] = codes[i]
        states: pointer[State] = self._graph.states
        state: i64 = self._graph.root
        for i in range(length):
            state = follow(address(states[state]), self._graph.edges, tiles[i])
            if state == NOWHERE:
                return False
        return ends_word(address(states[state])) != 0
