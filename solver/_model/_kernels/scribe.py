"""A play as text. `move.py` says the same in plain Python, and takes the plays that are odd."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import cython
from cython import address, bint, cast, declare, pointer, sizeof, void
from cython.cimports.cpython.long import PyLong_AsLongAndOverflow
from cython.cimports.cpython.unicode import PyUnicode_FromKindAndData
from cython.cimports.lexicon._kernels.basics import bit, i32, i32x64, i64, p_u8, p_u32, u8x256, u32
from cython.cimports.solver._model._kernels.scribe import (
    BLANK_FLAG,
    LONGEST_WORD,
    MOVE,
    PIECE_ROOM,
    SQUARE,
    WORD,
    Line,
    Piece,
    Pieces,
    Text,
)

__all__ = ["MOVE", "SQUARE", "WORD", "Scribe"]


@cython.final
@cython.cclass
class Scribe:
    if TYPE_CHECKING:
        plain: Pieces
        written: Pieces
        bracketed: Pieces

    def __init__(
        self, rows: i32, cols: i32, tiles: Sequence[str], write_tile: Callable[..., str]
    ) -> None:
        if max(rows, cols) > LONGEST_WORD or len(tiles) >= BLANK_FLAG:
            raise ValueError("the board or the alphabet is too large")
        self.rows, self.cols = rows, cols
        self.codes = {tile: code for code, tile in enumerate(tiles, 1)}
        self.longer: list[tuple[str, ...]] = [()] * BLANK_FLAG  # the digraphs that each begins
        for tile, code in self.codes.items():
            self.longer[code] = tuple([t for t in tiles if t != tile and t.startswith(tile)])
            for is_blank in False, True:
                at: i32 = code + BLANK_FLAG * is_blank
                set_piece(address(self.plain[at]), tile)
                set_piece(address(self.written[at]), write_tile(tile, is_blank))
                set_piece(address(self.bracketed[at]), write_tile(tile, is_blank, bracket=True))
        self.has_digraphs = any(self.longer)

    def write(self, cells: bytes, placements: object, form: i32) -> str | None:
        """The `MOVE`, `WORD` or `SQUARE`. None if `read` does not take the placements."""
        line = declare(Line)
        return (
            self.text(address(line), form) if self.read(cells, placements, address(line)) else None
        )

    def read(self, cells: bytes, placements: Any, line: pointer[Line]) -> bint:
        """Whether these are plain tiles, in order and with no gap, on empty squares of one line."""
        squares, tiles = declare(i32x64), declare(u8x256)
        if type(placements) is not tuple or len(cells) != self.rows * self.cols:
            return False
        count: cython.Py_ssize_t = len(placements)
        if not 0 < count <= LONGEST_WORD:
            return False
        for i in range(count):
            each = cast(tuple, placements)[i]
            if not isinstance(each, tuple) or len(cast(tuple, each)) != 4:
                return False
            fields = cast(tuple, each)  # far quicker than unpacking a named tuple
            row, col = within(fields[0], self.rows), within(fields[1], self.cols)
            tile, is_blank = fields[2], fields[3]
            code = self.codes.get(tile) if type(tile) is str else None
            if code is None or row < 0 or col < 0 or type(is_blank) is not bool:
                return False
            squares[i] = row * self.cols + col
            tiles[i] = cast(i32, code) + (BLANK_FLAG if is_blank else 0)
        down: bint = count > 1 and squares[1] % self.cols == squares[0] % self.cols
        self.lay(cast(p_u8, cast(cython.p_char, cells)), squares[0], down, tiles, count, line)
        laid: i32 = 0
        for at in range(line.length):
            if line.new >> at & 1:
                if squares[laid] != line.start + at * line.stride:
                    return False
                laid += 1
        return laid == count

    def lay(
        self, cells: p_u8, square: i32, down: bint, tiles: p_u8, count: i32, line: pointer[Line]
    ) -> void:
        """Find a play's main word. One tile plays across if it makes a word across."""
        self.lay_along(cells, square, down, tiles, count, line)
        if line.length == 1:
            self.lay_along(cells, square, True, tiles, count, line)

    def lay_along(
        self, cells: p_u8, square: i32, down: bint, tiles: p_u8, count: i32, line: pointer[Line]
    ) -> void:
        """Put tiles on the empty squares from this one on, for as far as the board goes."""
        at: i32 = square // self.cols if down else square % self.cols
        side: i32 = self.rows if down else self.cols
        line.down, line.stride = down, self.cols if down else 1
        while at > 0 and cells[square - line.stride]:
            at -= 1
            square -= line.stride
        line.start, line.length, line.new = square, 0, 0
        laid: i32 = 0
        while at + line.length < side and (cells[square] or laid < count):
            line.tiles[line.length] = cells[square] or tiles[laid]
            if not cells[square]:
                line.new |= bit(line.length)
                laid += 1
            line.length += 1
            square += line.stride

    def text(self, line: pointer[Line], form: i32) -> str:
        text = declare(Text)
        length: i32 = 0
        if form != WORD:
            length = write_square(text, line.start // self.cols, line.start % self.cols, line.down)
        if form == MOVE:
            text[length] = ord(" ")
            length += 1
        rest = self.text(line, WORD) if form == MOVE and self.has_digraphs else ""
        for i in range(0 if form == SQUARE else line.length):
            code = line.tiles[i] & 2 * BLANK_FLAG - 1
            piece = address(self.written[code]) if form == MOVE else address(self.plain[code])
            if rest:
                # C before H is written [C]H where CH is a tile.
                if rest.startswith(self.longer[code % BLANK_FLAG]):
                    piece = address(self.bracketed[code])
                rest = rest[self.plain[code].length :]
            for j in range(piece.length):
                text[length + j] = piece.characters[j]
            length += piece.length
        written: str = PyUnicode_FromKindAndData(sizeof(u32), text, length)
        return written


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def within(number: object, size: i32) -> i32:
    """The number, if it is a plain one from 0 to below `size`, and otherwise -1."""
    overflow = declare(cython.int)
    value: i64 = PyLong_AsLongAndOverflow(number, address(overflow)) if type(number) is int else -1
    return value if 0 <= value < size else -1


@cython.cfunc
def set_piece(piece: pointer[Piece], text: str) -> None:
    if len(text) > PIECE_ROOM:
        raise ValueError("a tile is too long")
    piece.length = len(text)
    for i, character in enumerate(text):
        piece.characters[i] = ord(character)


@cython.cfunc
@cython.exceptval(check=False)
def write_square(text: p_u32, row: i32, col: i32, down: bint) -> i32:
    """H8 for a word down, and 8H for a word across. Give the length."""
    digits: i32 = 1 + (row + 1 >= 10)
    text[down] = ord("0") + (row + 1) // 10
    text[down + digits - 1] = ord("0") + (row + 1) % 10
    text[0 if down else digits] = ord("A") + col
    return digits + 1
