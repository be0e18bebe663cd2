"""All the plays of a position, for Python: as objects, as columns, or ranked by equity."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import cython
from cython import address, bint, cast, declare, pointer, size_t
from cython.cimports.cpython.object import PyObject_GenericSetAttr
from cython.cimports.lexicon._kernels.basics import bit, i32, p_u8, u64
from cython.cimports.libc.stdlib import free
from cython.cimports.solver._kernels.choice import (
    Choice,
    Turn,
    kept_by,
)
from cython.cimports.solver._kernels.engine import Engine, bare, spare_collector
from cython.cimports.solver._kernels.generate import list_plays
from cython.cimports.solver._kernels.layout import ALL_LANES, Grid, Play, PlayList, Rack
from cython.cimports.solver._kernels.leaves import POINT, LeaveTable
from cython.cimports.solver._kernels.player import read_position
from cython.cimports.solver._kernels.sorting import rank_choices, sort_plays
from cython.cimports.solver._model._kernels.scribe import Line

from solver._model.board import Board
from solver._model.move import Play as PythonPlay


@cython.final
@cython.cclass
class Found:
    """The plays are sorted, and made into objects, only on demand."""

    engine: Engine
    board: object
    cells: bytes
    rack: Rack
    all: PlayList
    is_sorted: bint

    def __init__(self, engine: Engine, board: Any, tiles: Iterable[str]) -> None:
        grid = declare(Grid)
        engine.read_rack(tiles, address(self.rack))
        engine.read_board(board, address(grid))
        self.engine, self.board, self.cells = engine, board, bytes(board)
        setting = address(engine.setting)
        with cython.nogil:
            list_plays(setting, address(grid), ALL_LANES, address(self.rack), address(self.all))

    def __dealloc__(self) -> None:
        free(self.all.plays)

    def __len__(self) -> int:
        return self.all.count

    @cython.cfunc
    @cython.inline
    def play(self, index: size_t) -> pointer[Play]:
        if index >= self.all.count:
            raise IndexError("there are not that many plays")
        if not self.is_sorted:
            sort_plays(address(self.all))
            self.is_sorted = True
        return address(self.all.plays[index])

    def at(self, index: size_t) -> PythonPlay:
        play: PythonPlay = self.engine.make_play(self.play(index), self.board, self.cells)
        return play

    def scores(self) -> list[int]:
        return [self.play(i).score for i in range(self.all.count)]

    def tile_counts(self) -> list[int]:
        return [self.play(i).count for i in range(self.all.count)]

    def places(self) -> tuple[list[int], list[int], list[bool]]:
        """The row and column where each main word starts, and whether it runs down."""
        rows, cols, downs, line = [], [], [], declare(Line)
        for i in range(self.all.count):
            self.lay(i, address(line))
            rows.append(line.start // self.engine.setting.cols)
            cols.append(line.start % self.engine.setting.cols)
            downs.append(bool(line.down))
        return rows, cols, downs

    def texts(self, form: i32) -> list[str]:
        """In one of the scribe's forms."""
        texts, line = [], declare(Line)
        for i in range(self.all.count):
            self.lay(i, address(line))
            texts.append(self.engine.scribe.text(address(line), form))
        return texts

    def leaves(self) -> list[str]:
        known: list[Any] = [None] * cast(i32, bit(self.rack.size))
        leaves = []
        for i in range(self.all.count):
            kept = kept_by(address(self.rack), self.play(i))
            if known[kept] is None:
                known[kept] = str(self.engine.part_of(address(self.rack), kept))
            leaves.append(known[kept])
        return leaves

    @cython.cfunc
    @cython.inline
    def lay(self, index: size_t, line: pointer[Line]) -> None:
        play, cells = self.play(index), cast(p_u8, cast(cython.p_char, self.cells))
        square: i32 = play.row * self.engine.setting.cols + play.col
        self.engine.scribe.lay(cells, square, play.down, play.tiles, play.count, line)


def rank(
    engine: Engine, leaves: LeaveTable, position: Any, limit: size_t, plays: bint, kind: Any
) -> list[Any]:
    """The best choices, as instances of the dataclass `kind`."""
    grid, turn = declare(Grid), declare(Turn)
    turn.grid, rack = address(grid), address(turn.rack)
    read_position(engine, leaves, position, address(turn))
    count: u64 = 0
    with cython.nogil:
        choices: pointer[Choice] = rank_choices(address(turn), plays, True, address(count))
    try:
        board, cells = position.board, bytes(position.board)
        known: list[Any] = [None] * cast(i32, bit(rack.size))
        ranked = []
        for i in range(min(count, limit)):
            choice = address(choices[i])
            if choice.play.count:
                move = engine.make_play(address(choice.play), board, cells)
            else:
                move = engine.make_move(address(choice.play), choice.kept, rack, board)
            if known[choice.kept] is None:
                known[choice.kept] = engine.part_of(rack, choice.kept)
            made = bare(kind)
            PyObject_GenericSetAttr(made, "move", move)
            PyObject_GenericSetAttr(made, "score", choice.play.score)
            PyObject_GenericSetAttr(made, "leave", known[choice.kept])
            PyObject_GenericSetAttr(made, "equity", cast(cython.double, choice.equity) / POINT)
            if type(board) is Board:
                spare_collector(made)
            ranked.append(made)
        return ranked
    finally:
        free(choices)
