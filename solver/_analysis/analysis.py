"""The one place that picks a method of analysis, and gives every method's answer in one form."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from lexicon._pickles import public
from solver._analysis.candidates import MOST_CANDIDATES, Ranked, joined
from solver._analysis.endgame import EndgameResult, solve
from solver._analysis.inference import Belief
from solver._analysis.pre_endgame import PreEndgame, pre_endgame
from solver._analysis.race import shortlist
from solver._analysis.simulation import Simulation, simulate
from solver._engine.equity import choice_of
from solver._engine.odds import outcome
from solver._engine.player import Player
from solver._kernels.ahead.foresight import LARGEST_BAG
from solver._model.move import Move
from solver._model.position import Position
from solver._support.budget import Budget
from solver._support.errors import check_count, check_seed

RACE_SHARE = 0.35  # of the time, at most

Method = Literal["simulation", "pre_endgame", "endgame", "equity"]


@public
@dataclass(frozen=True, kw_only=True)
class AnalysisCandidate:
    """A move, the mover's chance of winning after it, and what it adds to their spread.

    A measure that the method lacks is None. With `is_exact`, the measures are proven.
    """

    move: Move
    equity: float
    win_chance: float | None = None
    spread: float | None = None
    is_exact: bool = False

    def __str__(self) -> str:
        return str(self.move)


@public
@dataclass(frozen=True, kw_only=True)
class Analysis(Ranked[AnalysisCandidate]):
    """The candidates, best first. It can be indexed and iterated as they can.

    `details` is the method's own result: for an endgame, the line of the first candidate.
    """

    method: Method
    candidates: tuple[AnalysisCandidate, ...]
    details: Simulation | PreEndgame | EndgameResult | None = None
    was_interrupted: bool = False

    @property
    def is_exact(self) -> bool:
        """Whether every candidate's measures are proven."""
        return all(each.is_exact for each in self)

    @property
    def is_best_proven(self) -> bool:
        """Whether it is proven that no move is better than the first, as `details` means it."""
        if isinstance(self.details, PreEndgame):
            return self.details.is_best_proven
        return isinstance(self.details, EndgameResult) and self.details.is_exact


def method_for(position: Position) -> Method:
    if len(position.scores) != 2:
        return "equity"
    if position.bag_size > LARGEST_BAG:
        return "simulation"
    return "pre_endgame" if position.bag_size else "endgame"


def analyze(
    player: Player,
    belief: Belief,
    named: Sequence[Move],
    budget: Budget,
    *,
    candidates: int = 10,
    seed: int | None = None,
    iterations: int | None = None,
    wants_only_the_best: bool = False,
) -> Analysis:
    """The `named` moves are always among the candidates, and need not be in the lexicon."""
    position, candidates = (
        belief.position,
        check_count("candidates", candidates, 1, MOST_CANDIDATES),
    )
    seed = int.from_bytes(os.urandom(8)) if seed is None else check_seed(seed)
    match method_for(position):
        case "simulation":
            racing = budget.limited(RACE_SHARE * budget.seconds_left)
            simulation = simulate(
                player,
                belief,
                named,
                budget.reporting(_of_simulation),
                iterations=iterations,
                seed=seed,
                candidates=candidates,
                priors=shortlist(player, belief, named, racing, candidates, ~seed),
            )
            return _of_simulation(simulation)
        case "pre_endgame":
            inner, count = (
                budget.reporting(_of_pre_endgame),
                1 if wants_only_the_best else candidates,
            )
            return _of_pre_endgame(pre_endgame(player, belief, named, inner, candidates=count))
        case "endgame":
            convert = partial(_of_endgame, player, position)
            return convert(solve(player, position, named, budget.reporting(convert)))
    choices = joined(player, position, player.rank(position, limit=candidates), named)
    choices.sort(key=lambda choice: -choice.equity)
    rated = (AnalysisCandidate(move=each.move, equity=each.equity) for each in choices)
    return Analysis(method="equity", candidates=tuple(rated))


def _of_simulation(found: Simulation) -> Analysis:
    rated = tuple(
        AnalysisCandidate(move=c.move, equity=c.equity, win_chance=c.win_chance, spread=c.spread)
        for c in found
    )
    return Analysis(
        method="simulation", candidates=rated, details=found, was_interrupted=found.was_interrupted
    )


def _of_pre_endgame(found: PreEndgame) -> Analysis:
    rated = tuple(
        AnalysisCandidate(
            move=c.move, equity=c.equity, win_chance=c.win_chance, is_exact=c.is_exact
        )
        for c in found
    )
    return Analysis(
        method="pre_endgame", candidates=rated, details=found, was_interrupted=found.was_interrupted
    )


def _of_endgame(player: Player, position: Position, found: EndgameResult) -> Analysis:
    def rated(line: EndgameResult) -> AnalysisCandidate:
        # Whatever an unfinished search hopes for, it is not shown to beat a proven line.
        is_hope = found.is_exact and not line.is_exact
        spread = min(line.spread, found.spread) if is_hope else line.spread
        return AnalysisCandidate(
            move=line.move,
            equity=choice_of(position, line.move, player.leaves).equity,
            win_chance=outcome(position.scores[0] - position.scores[1] + spread),
            spread=spread,
            is_exact=line.is_exact,
        )

    return Analysis(
        method="endgame",
        candidates=tuple(map(rated, found.alternatives)),
        details=found,
        was_interrupted=found.was_interrupted,
    )
