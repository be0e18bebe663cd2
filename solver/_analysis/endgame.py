"""Solving endgames: the compiled search, deepened until it is proven or the budget is spent.

Each round has three steps. A search of limited depth gives a line to report. Then a search of full
depth tries to prove who wins, and another the spread. Those two give up after a few times the work
of the first, but what they proved on the way stays in the table for the next round.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from math import inf
from threading import Lock
from typing import NamedTuple

from lexicon._pickles import public
from solver._analysis.candidates import MOST_CANDIDATES, pool
from solver._engine.player import Player
from solver._kernels.ahead.lines import FULL_DEPTH, Endgame
from solver._model.move import Move
from solver._model.position import Position
from solver._model.table import Columns, Tabular, columns_of
from solver._support.budget import Budget
from solver._support.errors import SolverError, check_count

DEPTH_STEP = 2
PROOF_SHARE = 4
STUCK_SECONDS = 20.0
SURE_NAMED = 10
UNLIMITED = sys.maxsize


@public
@dataclass(frozen=True)
class EndgameResult(Tabular):
    """A line of play to the end, and what it adds to the mover's spread, final racks included.

    With `is_exact`, neither side can do better. With `is_decided`, at least the winner is proven.
    A line may end with two passes. `alternatives` has the best line for each first move that was
    asked about, this one first; there `is_exact` means that nobody can do better after that move.
    """

    spread: int
    moves: tuple[Move, ...]
    is_exact: bool
    was_interrupted: bool = False
    is_decided: bool = field(default=False, compare=False)
    alternatives: tuple[EndgameResult, ...] = field(default=(), repr=False, compare=False)

    @property
    def move(self) -> Move:
        """The first move of the line."""
        return self.moves[0]

    def _columns(self) -> Columns:
        lines = self.alternatives or (self,)
        columns = dict(columns_of(lines))
        del columns["was_interrupted"]
        return {"move": lambda: [str(each.move) for each in lines]} | columns


def solve(
    player: Player, position: Position, named: Sequence[Move], budget: Budget, *, top: int = 1
) -> EndgameResult:
    """The best line, with those of the `top` first moves and of the `named` ones."""
    top = check_count("top", top, 1, MOST_CANDIDATES)
    if position.bag_size and len(position.scores) == 2:
        raise SolverError(f"an endgame needs an empty bag, and this one holds {position.bag_size}")
    theirs = pool(position, "an endgame") + Counter(position.other_racks[0])
    table = player.compiled.transpositions(len(position.rack) + theirs.total())
    searches = [
        Endgame(player.compiled.kernel, table, position, theirs.elements(), budget.threads)
        for _ in range(budget.threads)
    ]
    inquiry = _Inquiry(position, named, top, searches)
    # However short the time, the best move and the first few named ones get a greedy line.
    inquiry.ask_all(searches[0], 0, 1, named[:SURE_NAMED])

    if budget.seconds_left == inf and searches[0].has_stuck_tile():
        # The other side can then play a tile at a time, in more ways than any proof could try.
        budget = budget.within(STUCK_SECONDS)

    def so_far() -> EndgameResult:
        return replace(inquiry.result(), was_interrupted=budget.is_stopped and not inquiry.is_over)

    with budget.guard():
        budget.report(so_far)
        budget.run(searches, inquiry.deepen, so_far)
    return so_far()


class _Trust(NamedTuple):
    """Of equal proven lines, the final one does not depend on threads or on earlier searches."""

    is_final: bool
    is_proven: bool
    depth: int


class _Answer(NamedTuple):
    """What is known of the best line among some first moves."""

    line: EndgameResult
    value: int  # by the search, which an unproven line may not bear out
    trust: _Trust


# One first move, or all but a set of better ones.
_Question = Move | frozenset[Move]
_BEST: _Question = frozenset()


class _Inquiry:
    """The answers so far. Every thread works on all the questions, and they meet in the table."""

    def __init__(
        self, position: Position, named: Sequence[Move], top: int, searches: list[Endgame]
    ) -> None:
        self._named, self._top, self._searches = named, top, searches
        self._lead = position.scores[0] - position.scores[1]
        self._answers: dict[_Question, _Answer] = {}
        # The proven range of the mover's final lead, and a move that makes sure of its lower end.
        self._least, self._most = -UNLIMITED, UNLIMITED
        self._safe_move: Move | None = None
        self._leaders: list[Move] = []
        self._lock = Lock()
        self.is_over = False

    def result(self) -> EndgameResult:
        with self._lock:
            best = self._answers[_BEST].line
            moves = [*self._leaders, *self._named]
            lines = {move: self._answers[move].line for move in moves if move in self._answers}
            if not best.is_exact:
                hopeful = max([best, *lines.values()], key=lambda line: line.spread)
                chosen = self._answers[self._safe_move or hopeful.move].line
                best = replace(chosen, is_exact=False, is_decided=self._is_decided)
            lines.pop(best.move, None)
            own = best if best.is_exact else self._answers[best.move].line
        others = sorted(lines.values(), key=lambda line: -line.spread)
        named = set(self._named)
        beyond = [line for line in others if line.move not in named][self._top - 1 :]
        return replace(best, alternatives=(own, *(each for each in others if each not in beyond)))

    def deepen(self, search: Endgame) -> None:
        if others := self._named[SURE_NAMED:]:
            self.ask_all(search, 0, 0, others)
        for depth in count(DEPTH_STEP, DEPTH_STEP):
            if self.ask_all(search, min(depth, FULL_DEPTH), self._top, self._named):
                break
            if search.is_stopped:
                return
        self.is_over = True
        for each in self._searches:
            each.is_stopped = True

    def ask_all(self, search: Endgame, depth: int, top: int, named: Sequence[Move]) -> bool:
        """One round of every question. Say whether all the answers are final."""
        better: list[Move] = []
        answers: list[_Answer] = []
        while len(better) < top and search.start_without(better):
            if (answer := self._ask(search, frozenset(better), depth)) is None:
                return False
            better.append(answer.line.move)
            answers.append(answer)
            with self._lock:
                self._leaders = list(dict.fromkeys([*better, *self._leaders]))[: self._top]
        for move in named:
            search.start_with(move)
            if (answer := self._ask(search, move, depth)) is None:
                return False
            answers.append(answer)
        return all(each.trust.is_final for each in answers)

    def _ask(self, search: Endgame, question: _Question, depth: int) -> _Answer | None:
        start = search.nodes
        if not self._look(search, question, depth, UNLIMITED):
            return None
        if depth and not self._answers[question].line.is_exact:
            allowance = PROOF_SHARE * (search.nodes - start)
            if question == _BEST:
                self._decide(search, depth, allowance)
            self._look(search, question, FULL_DEPTH, allowance)
        answer = self._answers[question]
        if depth and answer.line.is_exact and not answer.trust.is_final:
            self._keep(search, question, answer.value, _Trust(True, True, FULL_DEPTH))
        return None if search.is_stopped else self._answers[question]

    def _look(self, search: Endgame, question: _Question, depth: int, nodes: int) -> bool:
        known = self._answers.get(question)
        if known and known.line.is_exact:
            return True
        if (found := search.value(depth, known.value if known else 0, nodes)) is None:
            return False
        value, is_proven = found
        return self._keep(search, question, value, _Trust(False, is_proven, depth))

    def _keep(self, search: Endgame, question: _Question, value: int, trust: _Trust) -> bool:
        is_final, is_proven, depth = trust
        if (found := search.line(FULL_DEPTH if is_proven else depth, value, is_final)) is None:
            return False
        moves, spread = found
        line = EndgameResult(spread, tuple(moves), is_proven, is_decided=is_proven)
        with self._lock:
            for key in question, line.move:
                if key not in self._answers or self._answers[key].trust <= trust:
                    self._answers[key] = _Answer(line, value, trust)
        return True

    @property
    def _is_decided(self) -> bool:
        return self._least > 0 or self._most < 0 or self._least == self._most

    def _decide(self, search: Endgame, depth: int, allowance: int) -> None:
        """Try to prove a win, or else a draw, and then that the favourite move keeps it."""
        for final_lead in 1, 0:
            if self._least < final_lead <= self._most:
                if (found := search.reaches(final_lead - self._lead, allowance)) is None:
                    break
                bound, move = found
                if self._lead + bound < final_lead:
                    self._most = min(self._most, self._lead + bound)
                else:
                    self._make_safe(search, move, final_lead, depth, UNLIMITED)
        favourite = self._answers[_BEST].line.move
        if self._safe_move not in (None, favourite):
            self._make_safe(search, favourite, self._least, depth, allowance)

    def _make_safe(
        self, search: Endgame, move: Move, final_lead: int, depth: int, allowance: int
    ) -> None:
        search.start_with(move)
        found = search.reaches(final_lead - self._lead, allowance)
        is_safe = found is not None and self._lead + found[0] >= final_lead
        if is_safe and self._look(search, move, depth, UNLIMITED):
            with self._lock:
                if final_lead >= self._least:
                    self._least, self._safe_move = final_lead, move
        search.start_without(())
