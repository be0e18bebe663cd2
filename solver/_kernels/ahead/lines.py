"""An endgame's value and best line, for Python."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import cython
from cython import address, bint, declare, pointer
from cython.cimports.lexicon._kernels.basics import i32, i64, u8, u64
from cython.cimports.solver._kernels.ahead.endgame import (
    Search,
    close_in,
    end_value,
    free_search,
    is_over_budget,
    list_options,
    make_move,
    new_search,
    set_root,
    test,
)
from cython.cimports.solver._kernels.ahead.options import COUNT_BITS, make_room, option_of
from cython.cimports.solver._kernels.ahead.ordering import Ply, ends_game
from cython.cimports.solver._kernels.ahead.playout import Match, read_match, read_move
from cython.cimports.solver._kernels.ahead.transpositions import PROVEN, TranspositionTable
from cython.cimports.solver._kernels.choice import Choice
from cython.cimports.solver._kernels.engine import Engine
from cython.cimports.solver._kernels.layout import Play, compare

from solver._model.board import with_tiles
from solver._model.move import Move, Pass

FULL_DEPTH = PROVEN
UNLIMITED = declare(cython.const[i64], 1 << 61)


@cython.final
@cython.cclass
class Endgame:
    """One thread's search of a position. A method that is cut short gives None."""

    engine: Engine
    table: TranspositionTable
    board: Any
    game: Match
    search: pointer[Search]

    def __init__(
        self, engine: Engine, table: TranspositionTable, position: Any, theirs: object, threads: i32
    ) -> None:
        self.engine, self.table, self.board = engine, table, position.board
        read_match(engine, position, theirs, address(self.game))
        self.search = new_search(address(engine.setting), address(table.table))
        self.search.has_company = threads > 1
        set_root(self.search, address(self.game))

    def __dealloc__(self) -> None:
        free_search(self.search)

    @property
    def is_stopped(self) -> bool:
        return bool(self.search.is_stopped)

    @is_stopped.setter
    def is_stopped(self, is_stopped: bint) -> None:
        self.search.is_stopped = is_stopped

    @property
    def nodes(self) -> int:
        return self.search.nodes

    def has_stuck_tile(self) -> bool:
        """Whether either side holds a tile that is in none of its plays."""
        root = self.search.plies
        for side in range(2):
            list_options(self.search, root, side)
            played: u64 = 0
            for i in range(root.options[side].count):
                played |= root.options[side].all[i].tiles.counts
            rack = address(self.search.sides[side].rack)
            for i in range(rack.size):
                one: u64 = self.search.sides[side].each[rack.tiles[i]].counts
                if not played & (one << COUNT_BITS) - one:
                    return True
        return False

    def start_with(self, move: Move) -> None:
        """From now on, try only this first move. It need not be in the lexicon."""
        search, play = self.search, self.play_of(move)
        make_room(address(search.first_moves), 1)
        grid = address(search.plies[0].grid)
        search.first_moves.all[0] = option_of(address(play), search.setting, grid, search.sides)
        search.first_moves.count = 1

    def start_without(self, moves: Sequence[Move]) -> bool:
        """From now on, try every first move but these. Say whether any is left."""
        search, first = self.search, address(self.search.first_moves)
        first.count = 0
        if not moves:
            return True
        list_options(search, search.plies, 0)
        options = address(search.plies[0].options[0])
        make_room(first, options.count + 1)
        for i in range(options.count + 1):
            first.all[i] = options.all[i]
        first.count = options.count + 1
        for move in moves:
            play = self.play_of(move)
            for i in reversed(range(first.count)):
                if not compare(address(play), address(first.all[i].play)):
                    first.count -= 1
                    first.all[i] = first.all[first.count]
        return bool(first.count)

    @cython.cfunc
    def play_of(self, move: Move) -> Play:
        choice = declare(Choice)
        read_move(self.engine, address(self.game), move, address(choice))
        return choice.play

    def reaches(self, goal: i64, nodes: i64) -> tuple[int, Move] | None:
        """A proven bound on the value, on one side of `goal` or the other, and the move for it."""
        search = self.search
        search.node_limit = search.nodes + min(nodes, UNLIMITED)
        with cython.nogil:
            bound = test(search, search.plies, PROVEN, goal, False)
        return None if is_over_budget(search) else (bound, self.best_of(search.plies, self.board))

    def value(self, depth: u8, guess: i64, nodes: i64) -> tuple[int, bool] | None:
        """The value at a depth, and whether it is proven."""
        search = self.search
        search.node_limit = search.nodes + min(nodes, UNLIMITED)
        with cython.nogil:
            value = close_in(search, search.plies, depth, guess)
        return None if is_over_budget(search) else (value, bool(search.plies[0].is_proven))

    def line(self, depth: u8, value: i64, is_plain: bint) -> tuple[list[Move], int] | None:
        """The principal variation to the end of the game, and the spread that it gains.

        It follows a call of `value`. A plain line is for a proven value, and is always the same.
        """
        search, board, moves = self.search, self.board, []
        search.node_limit = UNLIMITED
        ply: pointer[Ply] = search.plies
        spread: i64 = 0
        while True:
            sign: i64 = -1 if ply.mover else 1
            with cython.nogil:
                if depth == PROVEN:
                    test(search, ply, PROVEN, sign * (value - spread), is_plain)
                elif ply.number:
                    close_in(search, ply, max(depth - ply.number, 0), sign * (value - spread))
            if search.is_stopped:
                return None
            option = ply.best
            moves.append(self.best_of(ply, board))
            if ends_game(ply, search.setting, address(option)):
                return moves, spread + sign * end_value(search, ply, address(option))
            spread += sign * option.play.score
            board = with_tiles(board, moves[len(moves) - 1].placements if option.play.count else ())
            list_options(search, ply, 1 - ply.mover)
            ply = make_move(search, ply, address(option))

    @cython.cfunc
    def best_of(self, ply: pointer[Ply], board: Any) -> Any:
        play = address(ply.best.play)
        return self.engine.make_play(play, board, bytes(board)) if play.count else Pass()
