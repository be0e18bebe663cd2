"""What follows a move near the end of the game, given the other rack and the order of the bag.

A deal is the codes of the other rack's tiles, and then of the bag's, which is drawn from its end.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import cython
from cython import address, bint, cast, declare, pointer, sizeof, void
from cython.cimports.lexicon._kernels.basics import i32, i64, u8, u64, zeroed
from cython.cimports.libc.stdlib import free
from cython.cimports.solver._kernels.ahead.endgame import (
    Search,
    cost_of,
    free_search,
    is_over_budget,
    new_search,
    set_root,
    test,
)
from cython.cimports.solver._kernels.ahead.foresight import MOST_IN_BAG, MOST_STEPS, Step, Turns
from cython.cimports.solver._kernels.ahead.playout import (
    Match,
    copy_match,
    end_game,
    make,
    read_match,
    read_move,
)
from cython.cimports.solver._kernels.ahead.transpositions import PROVEN, TranspositionTable
from cython.cimports.solver._kernels.best import choose
from cython.cimports.solver._kernels.choice import Choice, begin, begin_again
from cython.cimports.solver._kernels.engine import Engine
from cython.cimports.solver._kernels.layout import Play, add_tile, compare
from cython.cimports.solver._kernels.leaves import LeaveTable
from cython.cimports.solver._kernels.sorting import rank_choices

from solver._model.move import Move, Pass

LARGEST_BAG = MOST_IN_BAG
UNLIMITED = declare(cython.const[i64], 1 << 61)
PROOF_SHARE = declare(cython.const[i64], 4)
LISTING_NODES = declare(cython.const[i64], 8)  # what a full list costs, beside an endgame's node


@cython.final
@cython.cclass
class Foresight:
    """One thread's. A method that is stopped gives None."""

    engine: Engine
    leaves: LeaveTable
    table: TranspositionTable
    start: Match
    turns: Turns
    steps: pointer[Step]
    search: pointer[Search]

    def __init__(
        self, engine: Engine, leaves: LeaveTable, table: TranspositionTable, position: Any
    ) -> None:
        if leaves.letter_count != engine.setting.letter_count:
            raise ValueError("the leave values do not fit the rules")
        self.engine, self.leaves, self.table = engine, leaves, table
        start = address(self.start)
        read_match(engine, position, (), start)
        self.steps = cast(pointer[Step], zeroed(MOST_STEPS, sizeof(Step)))
        self.search = new_search(start.setting, address(table.table))
        for side in range(2):
            turn, no_tiles = address(self.turns[side]), address(start.racks[1])
            begin(turn, start.setting, address(start.grid), no_tiles, address(leaves.model), 0)

    def __dealloc__(self) -> None:
        for number in range(MOST_STEPS if self.steps else 0):
            free(self.steps[number].choices)
        free(self.steps)
        free_search(self.search)

    @property
    def is_stopped(self) -> bool:
        return bool(self.search.is_stopped)

    @is_stopped.setter
    def is_stopped(self, is_stopped: bint) -> None:
        self.search.is_stopped = is_stopped

    def play_out(self, move: Move, deals: Sequence[bytes]) -> list[int] | None:
        """For each deal, the final lead if both players go on by equity."""
        first, choice, game = declare(Choice), declare(Choice), address(self.steps[0].game)
        read_move(self.engine, address(self.start), move, address(first))
        leads = []
        for deal in deals:
            self.begin_with(deal, address(first))
            with cython.nogil:
                while not (game.is_over or self.search.is_stopped):
                    turn, rack = address(self.turns[game.turn]), address(game.racks[game.turn])
                    begin_again(turn, address(game.grid), rack, game.bag_size)
                    choose(turn, address(choice))
                    make(game, address(choice))
            if self.search.is_stopped:
                return None
            leads.append(game.scores[0] - game.scores[1])
        return leads

    def judge(
        self, move: Move, board: Any, deal: bytes, depth: u8
    ) -> tuple[int, bool, Move | None, int] | None:
        """Search for the winner, with both players seeing every tile. `board` is after the move.

        Give a final lead that has the right sign, whether that is proven, the reply if it wins for
        the other player, and the work done.
        """
        first, search, step = declare(Choice), self.search, self.steps
        read_move(self.engine, address(self.start), move, address(first))
        self.begin_with(deal, address(first))
        step.has_passed = isinstance(move, Pass)
        before: i64 = search.nodes
        with cython.nogil:
            self.arrive(step)
            search.node_limit = UNLIMITED
            lead: i64 = self.decide(step, depth)
            is_proven: bint = step.is_proven
            reply: Play = step.best
            if not is_proven:
                search.node_limit = search.nodes + PROOF_SHARE * (search.nodes - before)
                proven_lead: i64 = self.decide(step, PROVEN)
                if not is_over_budget(search):
                    lead, is_proven, reply = proven_lead, True, step.best
        if search.is_stopped:
            return None
        winner = None
        if lead < 0 and not step.game.is_over:
            winner = (
                self.engine.make_play(address(reply), board, bytes(board))
                if reply.count
                else Pass()
            )
        return lead, bool(is_proven), winner, search.nodes - before + LISTING_NODES

    @cython.cfunc
    def begin_with(self, deal: bytes, first: pointer[Choice]) -> None:
        game, size = address(self.steps[0].game), self.start.setting.rack_size
        if (
            not size < len(deal) <= size + MOST_IN_BAG
            or max(deal) > self.start.setting.letter_count
        ):
            raise ValueError("that is no deal")
        copy_match(game, address(self.start))
        for i in range(size):
            add_tile(address(game.racks[1]), deal[i])
        game.bag_size = len(deal) - size
        for i in range(game.bag_size):
            game.bag[i] = deal[size + i]
        make(game, first)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def arrive(self, step: pointer[Step]) -> void:
        free(step.choices)
        step.choices = cython.NULL
        if not (step.game.bag_size or step.game.is_over):
            set_root(self.search, address(step.game))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1073741824, check=True)
    def decide(self, step: pointer[Step], depth: i32) -> i64:
        """Ask whether the other player, who is to move, can win, and if not whether they draw."""
        bound: i64 = self.reach(step, depth, 1)
        if bound == 0:
            cannot_win: bint = step.is_proven
            bound = min(self.reach(step, depth, 0), 0)
            step.is_proven &= cannot_win or bound < 0
        return -bound

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1073741824, check=True)
    def reach(self, step: pointer[Step], depth: i32, goal: i64) -> i64:
        """As the endgame's `test`, but for the mover's final lead. Exchanges are not tried."""
        game, search = address(step.game), self.search
        lead: i64 = game.scores[game.turn] - game.scores[1 - game.turn]
        # 1. With the bag empty, it is an endgame.
        if game.is_over:
            step.is_proven = True
            return lead
        if not game.bag_size:
            lead += test(search, search.plies, depth, goal - lead, False)
            step.is_proven, step.best = search.plies[0].is_proven, search.plies[0].best.play
            return lead
        # 2. Order the moves by equity, after the last one that was good here.
        if not step.choices:
            self.list_choices(step)
        best: i64 = -UNLIMITED
        is_proven: bint = True
        after: pointer[Step] = address(step[1])
        # 3. Try them until one is enough, or the depth runs out.
        for tried in range(step.choice_count):
            deeper: i32 = PROVEN if depth == PROVEN else depth - cost_of(tried)
            if deeper < 0:
                is_proven = False
                break
            choice = address(step.choices[tried])
            copy_match(address(after.game), game)
            make(address(after.game), choice)
            after.has_passed = not choice.play.count
            if after.has_passed and step.has_passed and not after.game.is_over:
                end_game(address(after.game))
            self.arrive(after)
            value: i64 = -self.reach(after, deeper, 1 - goal)
            if value >= goal and not after.is_proven and deeper < depth - 1:
                value = -self.reach(after, depth - 1, 1 - goal)
            if is_over_budget(search):
                return 0
            best = max(best, value)
            is_proven = after.is_proven if value >= goal else is_proven and after.is_proven
            if value >= goal:
                step.best = choice.play
                put_first(step, tried)
                break
        step.is_proven = is_proven
        return best

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def list_choices(self, step: pointer[Step]) -> i32:
        game = address(step.game)
        turn = address(self.turns[game.turn])
        begin_again(turn, address(game.grid), address(game.racks[game.turn]), game.bag_size)
        count: u64 = 0
        step.choices = rank_choices(turn, True, False, address(count))
        step.choice_count = count
        self.search.nodes += LISTING_NODES
        for i in range(step.choice_count if step.best.count else 0):
            if not compare(address(step.choices[i].play), address(step.best)):
                put_first(step, i)
        return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def put_first(step: pointer[Step], at: i32) -> void:
    choice = step.choices[at]
    for i in reversed(range(at)):
        step.choices[i + 1] = step.choices[i]
    step.choices[0] = choice
