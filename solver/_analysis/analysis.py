"""The one place that picks a method of analysis, and gives every method's answer in one form."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from lexicon._pickles import public
from solver._analysis.candidates import MOST_CANDIDATES, Ranked, joined
from solver._analysis.endgame import EndgameResult, solve, solve_after
from solver._analysis.pre_endgame import PreEndgame, pre_endgame
from solver._analysis.simulation import Simulation, simulate
from solver._engine.equity import choice_of
from solver._engine.odds import outcome
from solver._engine.player import Player
from solver._model.move import Move
from solver._model.position import Position
from solver._support.budget import Budget
from solver._support.errors import check_count, check_seed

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


def method_for(position: Position) -> Method:
    if len(position.scores) != 2:
        return "equity"
    if position.bag_size > 1:
        return "simulation"
    return "pre_endgame" if position.bag_size else "endgame"


def analyze(
    player: Player,
    position: Position,
    named: Sequence[Move],
    budget: Budget,
    *,
    candidates: int = 10,
    seed: int | None = None,
    iterations: int | None = None,
) -> Analysis:
    """The `named` moves are always among the candidates, and need not be in the lexicon."""
    candidates = check_count("candidates", candidates, 1, MOST_CANDIDATES)
    if seed is not None:
        seed = check_seed(seed)
    match method_for(position):
        case "simulation":
            simulation = simulate(
                player,
                position,
                named,
                budget.reporting(_of_simulation),
                iterations=iterations,
                seed=seed,
                candidates=candidates,
                until_settled=True,
            )
            return _of_simulation(simulation)
        case "pre_endgame":
            inner = budget.reporting(_of_pre_endgame)
            return _of_pre_endgame(
                pre_endgame(player, position, named, inner, candidates=candidates)
            )
        case "endgame":
            return _by_endgame(player, position, named, budget)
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


def _by_endgame(
    player: Player, position: Position, named: Sequence[Move], budget: Budget
) -> Analysis:
    def of_lines(*lines: EndgameResult) -> Analysis:
        ranked = sorted(lines, key=lambda line: -line.spread)
        rated = tuple(
            AnalysisCandidate(
                move=line.moves[0],
                equity=choice_of(position, line.moves[0], player.leaves).equity,
                win_chance=outcome(position.scores[0] - position.scores[1] + line.spread),
                spread=line.spread,
                is_exact=line.is_exact,
            )
            for line in ranked
        )
        # A line is proven best only by the search that was free to choose its first move.
        details = ranked[0] if ranked[0] is lines[0] else replace(ranked[0], is_exact=False)
        return Analysis(
            method="endgame", candidates=rated, details=details, was_interrupted=budget.is_stopped
        )

    first = budget.limited(budget.seconds_left / 2) if named else budget.reporting(of_lines)
    best = solve(player, position, first)
    lines, others = [best], [move for move in named if move != best.moves[0]]
    for done, move in enumerate(others):
        with budget.guard():
            budget.report(lambda: of_lines(*lines))
        share = budget.limited(budget.seconds_left / (len(others) - done))
        line = solve_after(player, position, move, share)
        # Nothing beats a proven line, whatever an unfinished search hopes for.
        lines.append(replace(line, spread=min(line.spread, best.spread)) if best.is_exact else line)
    return of_lines(*lines)
