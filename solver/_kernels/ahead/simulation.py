"""Playing out candidates with the unseen tiles dealt at random, and data for winning chances."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import cython
from cython import address, cast, declare, double, pointer, sizeof, void
from cython.cimports.lexicon._kernels.basics import (
    bit,
    i32,
    i64,
    i64x64,
    p_double,
    scramble,
    u32,
    u64,
    zeroed,
)
from cython.cimports.libc.math import exp
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memcpy
from cython.cimports.solver._kernels.ahead.playout import (
    MAX_TILES,
    Match,
    account,
    deal,
    decide,
    make,
    part_of,
    put_back,
    read_clock,
    refill,
)
from cython.cimports.solver._kernels.ahead.replies import choose_reply, forget
from cython.cimports.solver._kernels.ahead.simulation import Candidate, Outcome, Table
from cython.cimports.solver._kernels.best import choose
from cython.cimports.solver._kernels.choice import Choice, begin, begin_again, kept_by
from cython.cimports.solver._kernels.engine import Engine
from cython.cimports.solver._kernels.grid import copy_grid, place, restore
from cython.cimports.solver._kernels.layout import BLANKED, Grid, Rack, has
from cython.cimports.solver._kernels.leaves import (
    POINT,
    BySubset,
    LeaveTable,
    Model,
    value_subsets,
)

from solver._model.move import Move, Play
from solver._support.errors import SolverError

CERTAIN = 1_000_000  # chances are summed as whole millionths, so the order of adding is no matter
WIDEST_SPREAD = declare(cython.const[i64], 1 << 40)


@cython.final
@cython.cclass
class Simulator:
    """Only `is_stopped` changes once it is made, so threads share it."""

    engine: Engine
    leaves: LeaveTable
    start: Match  # with every unseen tile in the bag, but for those known to be on the other rack
    candidates: pointer[Candidate]
    candidate_count: u32
    plies: i32
    odds: p_double
    odds_count: i32
    is_stopped = declare(cython.bint, visibility="public")

    def __init__(
        self,
        engine: Engine,
        leaves: LeaveTable,
        position: Any,
        pool: Sequence[str],
        moves: Sequence[Move],
        plies: i32,
        odds: Sequence[float],
    ) -> None:
        """`odds` has a slope and a bias for each size of the bag; the last serves larger ones."""
        if leaves.letter_count != engine.setting.letter_count or len(pool) > MAX_TILES:
            raise SolverError("the leave values or the unseen tiles do not fit the rules")
        if len(odds) < 2 or len(odds) % 2:
            raise ValueError("odds come in pairs")
        self.engine, self.leaves, self.plies, self.odds_count = engine, leaves, plies, len(odds)
        self.odds = cast(p_double, zeroed(len(odds), sizeof(double)))
        at: i32
        for at in range(self.odds_count):
            self.odds[at] = odds[at]
        game = address(self.start)
        game.setting = address(engine.setting)
        engine.read_board(position.board, address(game.grid))
        engine.read_rack(position.rack, address(game.racks[0]))
        engine.read_rack(position.other_racks[0], address(game.racks[1]))
        for tile in pool:
            game.bag[game.bag_size] = engine.codes[tile]
            game.bag_size += 1
        game.scores[0], game.scores[1] = position.scores
        if max(abs(score) for score in position.scores) > WIDEST_SPREAD:
            raise SolverError("the scores are too large")
        game.clock = read_clock(game.setting, position, position.bag_size)
        self.candidate_count = len(moves)
        self.candidates = cast(pointer[Candidate], zeroed(len(moves), sizeof(Candidate)))
        for at, move in enumerate(moves):
            candidate: pointer[Candidate] = address(self.candidates[at])
            read_move(engine, game, move, address(candidate.choice))
            candidate.leave = leave_value(game, address(leaves.model), candidate.choice.kept)

    def __dealloc__(self) -> None:
        free(self.candidates)
        free(self.odds)

    def run(
        self, candidates: list[int], seed: u64, iterations: Iterable[int]
    ) -> list[list[tuple[int, int]]]:
        """For each iteration and candidate: the gain in thousandths of a point, and the chance.

        An iteration's deal depends only on the seed and its number, and all candidates share it.
        Once stopped, it gives the iterations that are whole.
        """
        count: u32 = len(candidates)
        if candidates and not 0 <= min(candidates) <= max(candidates) < self.candidate_count:
            raise IndexError("there is no such candidate")
        results: list[list[tuple[int, int]]] = []
        table, no_tiles, start = declare(Table), declare(Rack), address(self.start)
        no_tiles.size = 0
        for side in range(2):
            turn, model = address(table.turns[side]), address(self.leaves.model)
            begin(turn, start.setting, address(start.grid), address(no_tiles), model, 0)
        copy_grid(start.setting, address(table.game.grid), address(start.grid))
        before = POINT * (start.scores[0] - start.scores[1])
        outcomes = cast(pointer[Outcome], zeroed(count, sizeof(Outcome)))
        try:
            for i in range(count):
                outcomes[i].candidate = candidates[i]
            number: u64
            for number in iterations:
                with cython.nogil:
                    self.deal(address(table), scramble(scramble(seed) + number))
                    for i in range(count):
                        if not self.is_stopped:
                            self.play_out(address(table), address(outcomes[i]))
                if self.is_stopped:
                    break
                row = []
                for i in range(count):
                    row.append((outcomes[i].lead - before, round(CERTAIN * outcomes[i].chance)))
                results.append(row)
            return results
        finally:
            free(outcomes)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def deal(self, table: pointer[Table], random_state: u64) -> void:
        dealt = address(table.dealt)
        copy_all_but_grid(dealt, address(self.start))
        dealt.random_state, dealt.bag_size = random_state, 0
        for i in range(self.start.bag_size):
            put_back(dealt, self.start.bag[i])
        refill(dealt, address(dealt.racks[1]), dealt.setting.rack_size)
        forget(address(table.replies))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def play_out(self, table: pointer[Table], outcome: pointer[Outcome]) -> i32:
        """The lead after the plies counts the leaves that both players last kept.

        Once the bag is empty, the game is played to its end.
        """
        game, candidate = address(table.game), address(self.candidates[outcome.candidate])
        copy_all_but_grid(game, address(table.dealt))
        choice, kept = candidate.choice, declare(i64x64)
        kept[0], kept[1] = candidate.leave, 0
        changed: u64 = 0
        ply: i32 = 0
        account(game, address(choice))
        while not game.is_over and (ply < self.plies or not game.bag_size):
            if choice.play.count:
                changed |= place(game.setting, address(game.grid), address(choice.play))
            turn = address(table.turns[game.turn])
            begin_again(turn, address(game.grid), address(game.racks[game.turn]), game.bag_size)
            if ply:
                choose(turn, address(choice))
            else:
                choose_reply(address(table.replies), turn, changed, address(choice))
            kept[game.turn] = turn.kept_values[choice.kept]
            account(game, address(choice))
            ply += 1
        restore(address(game.grid), address(self.start.grid), changed)
        outcome.lead = POINT * (game.scores[0] - game.scores[1])
        outcome.lead += 0 if game.is_over else kept[0] - kept[1]
        outcome.chance = self.chance_of_winning(game, outcome.lead)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def chance_of_winning(self, game: pointer[Match], lead: i64) -> double:
        if game.is_over:
            return 1.0 if lead > 0 else 0.5 if lead == 0 else 0.0
        at = min(2 * game.bag_size, self.odds_count - 2)
        to_move: double = -1 if game.turn else 1
        against: double = exp(-self.odds[at] * lead / POINT - self.odds[at + 1] * to_move)
        return 1 / (1 + against)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def leave_value(game: pointer[Match], model: pointer[Model], kept: u32) -> i64:
    """Of the tiles alone, without the adjustments that only serve to choose a move."""
    leave = part_of(address(game.racks[game.turn]), kept)
    values = declare(BySubset)
    value_subsets(model, address(leave), values)
    return values[bit(leave.size) - 1]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def copy_all_but_grid(game: pointer[Match], source: pointer[Match]) -> void:
    memcpy(game, source, sizeof(Match) - sizeof(Grid))


@cython.cfunc
def read_move(engine: Engine, game: pointer[Match], move: Any, choice: pointer[Choice]) -> None:
    """The move must be legal. What is checked here is only that it stays on the board."""
    setting, play, rack = game.setting, address(choice.play), address(game.racks[0])
    spent = list(move.spent)
    if len(spent) > rack.size:
        raise SolverError(f"{move} needs more tiles than the rack has")
    play.count = len(spent)
    if not isinstance(move, Play):
        for i, tile in enumerate(spent):
            play.tiles[i] = engine.codes[tile] or BLANKED + 1
        choice.kept = kept_by(rack, play)
        play.count = 0
        return
    first = move.placements[0]
    play.score, play.row, play.col = move.score, first.row, first.col
    play.down = play.count > 1 and move.is_down
    if play.row >= setting.rows or play.col >= setting.cols:
        raise SolverError(f"{move} is off the board")
    lane = address(game.grid.lanes[setting.rows + play.col if play.down else play.row])
    at: i32 = 1 + (play.row if play.down else play.col)
    for i, placement in enumerate(move.placements):
        while has(lane.filled, at):
            at += 1
        if has(lane.walls, at):
            raise SolverError(f"{move} is off the board")
        play.tiles[i] = engine.codes[placement.tile] + BLANKED * placement.is_blank
        at += 1
    choice.kept = kept_by(rack, play)


def sample_leads(engine: Engine, leaves: LeaveTable, seed: u64) -> list[tuple[int, float, int]]:
    """Before each turn of one game by equity: the bag, the mover's lead, and their final spread.

    The lead counts both players' last leaves, as at the end of a simulation's plies.
    """
    if leaves.letter_count != engine.setting.letter_count:
        raise SolverError("the leave values are for another alphabet")
    game, choice, kept = declare(Match), declare(Choice), declare(i64x64)
    kept[0] = kept[1] = 0
    deal(address(game), address(engine.setting), seed)
    turns = []
    while not game.is_over:
        mover, other = game.turn, 1 - game.turn
        leave_lead: double = kept[mover] - kept[other]
        lead = game.scores[mover] - game.scores[other] + leave_lead / POINT
        turns.append((game.bag_size, lead, 1 - 2 * mover))
        with cython.nogil:
            decide(address(game), address(leaves.model), address(choice))
            kept[mover] = leave_value(address(game), address(leaves.model), choice.kept)
            make(address(game), address(choice))
    spread = game.scores[0] - game.scores[1]
    return [(bag_size, ahead, side * spread) for bag_size, ahead, side in turns]
