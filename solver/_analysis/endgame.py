"""Solving endgames: the compiled search, deepened until it is proven or the budget is spent."""

from dataclasses import dataclass
from functools import partial
from itertools import chain, count

from lexicon._pickles import public
from solver._analysis.candidates import pool
from solver._engine.player import Player
from solver._kernels.ahead.endgame import MAX_DEPTH, Endgame
from solver._model.move import Move
from solver._model.position import Position
from solver._model.turns import after, supposing
from solver._support.budget import Budget
from solver._support.errors import SolverError

# Racks shrink, so a search to the very end costs little more than one of a few plies.
DEPTHS = (1, 2, 3, 4, 5, MAX_DEPTH)
MOST_TABLE_BITS = 22  # entries of 32 bytes


@public
@dataclass(frozen=True)
class EndgameResult:
    """A line of play to the end, and what it adds to the mover's spread, final racks included.

    With `is_exact`, neither side can do better. Two passes in a row end a line.
    """

    spread: int
    moves: tuple[Move, ...]
    is_exact: bool
    was_interrupted: bool = False


def solve(player: Player, position: Position, budget: Budget) -> EndgameResult:
    search = _search_for(player, position)
    proven: list[EndgameResult] | None = None

    def so_far() -> EndgameResult:
        if proven:
            return proven[0]
        moves, spread = search.line(position.board, None)
        return EndgameResult(spread, tuple(moves), False, budget.is_stopped)

    value = 0
    with budget.guard():
        for depth in DEPTHS:
            if not (found := budget.run([search], partial(_value, depth=depth, guess=value))):
                break
            value, is_exact = found[0]
            if is_exact:
                proven = budget.run([search], partial(_line, position=position, value=value))
            budget.report(so_far)
            if is_exact:
                break
    return so_far()


def solve_after(player: Player, position: Position, move: Move, budget: Budget) -> EndgameResult:
    """The best line that starts with this move."""
    start = supposing(position)
    state = after(start, move)
    if state.is_over:
        return EndgameResult(state.lead - start.lead, (move,), True)
    reply = solve(player, state.position, budget)
    spread, moves = move.score - reply.spread, (move, *reply.moves)
    return EndgameResult(spread, moves, reply.is_exact, reply.was_interrupted)


def reaches(player: Player, position: Position, goal: int, budget: Budget) -> tuple[bool, bool]:
    """Whether the mover can gain `goal`, and whether that is proven. Quicker than `solve`."""
    search = _search_for(player, position)
    value, is_proven = search.test(1, goal)

    def deepen(search: Endgame) -> None:
        nonlocal value, is_proven
        for depth in DEPTHS[1:]:
            deeper = search.test(depth, goal)
            if search.is_stopped:
                return
            value, is_proven = deeper
            if is_proven:
                return

    if not is_proven:
        budget.run([search], deepen)
    return value >= goal, is_proven


def _search_for(player: Player, position: Position) -> Endgame:
    if position.bag_size and len(position.scores) == 2:
        raise SolverError(f"an endgame needs an empty bag, and this one holds {position.bag_size}")
    pool(position, "an endgame")
    theirs = position.unseen
    bits = min(MOST_TABLE_BITS, 10 + len(position.rack) + len(theirs))
    return Endgame(player.compiled.kernel, position, theirs, bits)


def _line(search: Endgame, position: Position, value: int) -> EndgameResult:
    moves, spread = search.line(position.board, value)
    return EndgameResult(spread, tuple(moves), True)


def _value(search: Endgame, depth: int, guess: int) -> tuple[int, bool]:
    """Close in on the value with yes-or-no searches, which the table makes cheap to repeat."""
    bounds: dict[bool, tuple[int, bool]] = {}  # the lower under True, the upper under False
    goal = guess
    for stride in chain([1], (2**power for power in count())):
        value, is_proven = search.test(depth, goal)
        if search.is_stopped:
            break
        bounds[value >= goal] = value, is_proven
        if len(bounds) == 1:
            goal = value + stride if value >= goal else value + 1 - stride
            continue
        (lower, lower_is_proven), (upper, upper_is_proven) = bounds[True], bounds[False]
        if lower >= upper:
            return lower, lower_is_proven and upper_is_proven
        goal = (lower + upper + 1) // 2
    return guess, False
