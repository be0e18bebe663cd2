# `Marisa` takes two functions from here as methods, so they must bind.
# cython: binding=True
"""Between words and the keys of a marisa-trie. In Python, this takes longer than the look-up."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import cython
from cython import bint, cast, declare, sizeof
from cython.cimports.cpython.unicode import (
    PyUnicode_DATA,
    PyUnicode_FromKindAndData,
    PyUnicode_GET_LENGTH,
    PyUnicode_KIND,
    PyUnicode_READ,
)
from cython.cimports.lexicon._kernels.basics import i32, items, p_u32, u32, u32x256
from cython.cimports.lexicon._kernels.graph import LONGEST_WORD
from cython.cimports.libc.string import memcmp

from lexicon._text.patterns import checked

Text = str  # Cython would turn a bad argument to a plain `str` into a bare TypeError
WIDE = declare(cython.const[i32], 4)  # the kind of a string with four bytes a character
ROW = declare(cython.const[u32], 10)  # of a tile: its key, its length, and up to eight characters


@cython.final
@cython.cclass
class Keys:
    """A trie whose keys have one character a tile, with the tables to reach it quickly."""

    trie: Any
    starting_with: Callable[[str], Iterator[str]]
    slow_key: Callable[[str], str | None]
    tiles: dict[int, str]
    is_plain: bint  # whether each key is the word itself
    tables: object  # owns the memory of the four below
    normal: p_u32  # by character, the one that it is written as; 0 if that is not so simple
    singles: p_u32  # by character, the key of that tile, or 0
    digraphs: p_u32  # rows, longest first
    rows: p_u32  # by key
    character_count: u32
    digraph_count: u32
    row_count: u32

    def __init__(
        self,
        trie: Any,
        keys: dict[str, str],
        normal: Sequence[int],
        slow_key: Callable[[str], str | None],
    ) -> None:
        from array import array

        self.trie, self.starting_with, self.slow_key = trie, trie.iterkeys, slow_key
        self.tiles = {ord(key): tile for tile, key in keys.items()}
        self.is_plain = list(keys) == list(keys.values())
        self.character_count = len(normal)
        self.row_count = 1 if self.is_plain else max(self.tiles) + 1
        singles = array("I", [ord(keys.get(chr(c), "\0")) for c in range(len(normal))])
        rows, digraphs = array("I"), array("I")
        for key in range(self.row_count):
            rows.extend(row_of(key, self.tiles.get(key, "")))
        for tile in sorted(keys, key=len, reverse=True):
            if len(tile) > 1:
                digraphs.extend(row_of(ord(keys[tile]), tile))
        self.digraph_count = len(digraphs) // ROW
        self.tables = normal, singles, digraphs, rows
        self.normal = cast(p_u32, items(normal, sizeof(u32)))
        self.singles = cast(p_u32, items(singles, sizeof(u32)))
        self.digraphs = cast(p_u32, items(digraphs, sizeof(u32)))
        self.rows = cast(p_u32, items(rows, sizeof(u32)))

    @cython.cfunc
    def key(self, word: Text) -> str | None:
        """The key that a word would have, or None if it cannot be spelled."""
        if PyUnicode_GET_LENGTH(word) > LONGEST_WORD:
            return self.slow_key(word)
        text = declare(u32x256)
        length: u32 = PyUnicode_GET_LENGTH(word)
        kind: i32 = PyUnicode_KIND(word)
        data = PyUnicode_DATA(word)
        is_key: bint = self.is_plain and type(word) is str
        for i in range(length):
            character = cast(u32, PyUnicode_READ(kind, data, i))
            if character >= self.character_count or not self.normal[character]:
                return self.slow_key(word)
            text[i] = self.normal[character]
            is_key &= text[i] == character
        if is_key:
            return word
        read: u32 = 0
        count: u32 = 0
        while read < length:
            key: u32 = self.singles[text[read]] if text[read] < self.character_count else 0
            size: u32 = 1
            for i in range(self.digraph_count):
                row = cython.address(self.digraphs[ROW * i])
                if (
                    row[2] == text[read]
                    and read + row[1] <= length
                    and not memcmp(cython.address(row[2]), cython.address(text[read]), 4 * row[1])
                ):
                    key, size = row[0], row[1]
                    break
            if not key:
                return None
            text[count] = key
            read, count = read + size, count + 1
        found: str = PyUnicode_FromKindAndData(WIDE, text, count)
        return found

    def word(self, key: str) -> str:
        text = declare(u32x256)
        length: u32 = 0
        for character in key:
            code: u32 = ord(character)
            if code >= self.row_count or length + ROW > LONGEST_WORD:
                return key.translate(self.tiles)
            row = cython.address(self.rows[ROW * code])
            for i in range(row[1]):
                text[length + i] = row[2 + i]
            length += row[1]
        found: str = PyUnicode_FromKindAndData(WIDE, text, length)
        return found


@cython.cfunc
def row_of(key: u32, tile: str) -> list[int]:
    if len(tile) > ROW - 2:
        raise ValueError("the tile is too long")
    return [key, len(tile), *map(ord, tile.ljust(ROW - 2))]


def contains(self: Any, word: object) -> bool:
    if not isinstance(word, str):
        return False
    keys: Keys = self._compiled_keys
    key = keys.key(word)
    return key is not None and key in keys.trie


def with_prefix(self: Any, prefix: Text) -> Iterator[str]:
    """The words that start with these tiles."""
    if not isinstance(prefix, str) or len(prefix) > LONGEST_WORD:
        checked(prefix)
    keys: Keys = self._compiled_keys
    key = keys.key(prefix)
    if key is None:
        return iter(())
    found = keys.starting_with(key)
    return found if keys.is_plain else map(keys.word, found)
