"""Playing out candidates with the unseen tiles dealt at random, and data for winning chances."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import cython
from cython import address, cast, declare, double, pointer, sizeof, void
from cython.cimports.lexicon._kernels.basics import (
    bit,
    i32,
    i64,
    i64x64,
    items,
    p_double,
    p_u8,
    scramble,
    u8x256,
    u32,
    u64,
    zeroed,
)
from cython.cimports.libc.math import exp
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memset
from cython.cimports.solver._kernels.ahead.playout import (
    MAX_TILES,
    Match,
    account,
    copy_all_but_grid,
    deal,
    decide,
    make,
    part_of,
    put_back,
    random_below,
    read_match,
    read_move,
    refill,
)
from cython.cimports.solver._kernels.ahead.replies import choose_reply, forget
from cython.cimports.solver._kernels.ahead.simulation import Candidate, Outcome, Table
from cython.cimports.solver._kernels.best import choose
from cython.cimports.solver._kernels.choice import Choice, begin, begin_again
from cython.cimports.solver._kernels.engine import Engine
from cython.cimports.solver._kernels.grid import copy_grid, place, restore
from cython.cimports.solver._kernels.layout import Rack, add_tile
from cython.cimports.solver._kernels.leaves import (
    POINT,
    BySubset,
    LeaveTable,
    Model,
    value_subsets,
)

from solver._model.move import Move
from solver._support.errors import SolverError

CERTAIN = 1_000_000  # chances are summed as whole millionths, so the order of adding is no matter
FINEST = declare(cython.const[u32], 1 << 31)


@cython.final
@cython.cclass
class Simulator:
    """Only `is_stopped` changes once it is made, so threads share it."""

    if TYPE_CHECKING:
        start: Match
        is_stopped: bool

    def __init__(
        self,
        engine: Engine,
        leaves: LeaveTable,
        position: Any,
        pool: Sequence[str],
        moves: Sequence[Move],
        plies: i32,
        odds: Sequence[float],
        kept: bytes,
        shares: array[float],
    ) -> None:
        """`odds` has a slope and a bias for each size of the bag; the last serves larger ones.

        `kept` has the codes of some leaves of one size that the other player may hold, and `shares`
        the running total of their chances. Without any, all their unknown tiles are drawn alike.
        """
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
        read_match(engine, position, position.other_racks[0], game)
        for tile in pool:
            game.bag[game.bag_size] = engine.codes[tile]
            game.bag_size += 1
        self.kept, self.shares, self.kept_count = kept, array("d", shares), len(shares)
        self.kept_size = len(kept) // max(len(shares), 1)
        if game.racks[1].size + self.kept_size > game.setting.rack_size:
            raise SolverError("the other player cannot have kept that many tiles")
        self.kept_tiles = cast(p_u8, cast(cython.p_char, kept))
        self.running_shares = cast(p_double, items(self.shares, sizeof(double)))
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
        results: list[list[tuple[int, int]]] = []
        table, count = declare(Table), cast(u32, len(candidates))
        before = POINT * (self.start.scores[0] - self.start.scores[1])
        outcomes = self.lay_table(address(table), candidates)
        try:
            number: u64
            for number in iterations:
                with cython.nogil:
                    self.deal(address(table), seed, number)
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

    def lay_table(self, table: pointer[Table], candidates: Sequence[int]) -> pointer[Outcome]:
        """Give room for each candidate's outcome, which the caller frees."""
        if candidates and not 0 <= min(candidates) <= max(candidates) < self.candidate_count:
            raise IndexError("there is no such candidate")
        no_tiles, start = declare(Rack), address(self.start)
        no_tiles.size = 0
        for side in range(2):
            turn, model = address(table.turns[side]), address(self.leaves.model)
            begin(turn, start.setting, address(start.grid), address(no_tiles), model, 0)
        copy_grid(start.setting, address(table.game.grid), address(start.grid))
        outcomes = cast(pointer[Outcome], zeroed(len(candidates), sizeof(Outcome)))
        for i in range(len(candidates)):
            outcomes[i].candidate = candidates[i]
        return outcomes

    def deal(self, table: pointer[Table], seed: u64, number: u64) -> void:
        dealt = address(table.dealt)
        copy_all_but_grid(dealt, address(self.start))
        dealt.random_state, dealt.bag_size = scramble(scramble(seed) + number), 0
        wanted = declare(u8x256)
        memset(wanted, 0, sizeof(wanted))
        if self.kept_count:
            leave: i64 = self.pick_leave(random_below(address(dealt.random_state), FINEST))
            for i in range(self.kept_size):
                wanted[self.kept_tiles[leave * self.kept_size + i]] += 1
        for i in range(self.start.bag_size):
            tile = self.start.bag[i]
            if wanted[tile]:
                wanted[tile] -= 1
                add_tile(address(dealt.racks[1]), tile)
            else:
                put_back(dealt, tile)
        refill(dealt, address(dealt.racks[1]), dealt.setting.rack_size)
        forget(address(table.replies))

    def pick_leave(self, luck: u32) -> i64:
        """By bisection."""
        share: double = self.running_shares[self.kept_count - 1] * luck / FINEST
        low: i64 = 0
        high: i64 = self.kept_count - 1
        while low < high:
            middle: i64 = (low + high) // 2
            if self.running_shares[middle] > share:
                high = middle
            else:
                low = middle + 1
        return low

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
            if self.is_stopped:
                break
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
