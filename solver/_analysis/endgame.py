"""Solving endgames: the compiled search, deepened until it is proven or time runs out."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass

from lexicon._pickles import public
from solver._engine.player import Player
from solver._kernels.endgame import MAX_DEPTH, Endgame
from solver._model.move import Move
from solver._model.position import Position
from solver._model.rack import Rack
from solver._support.errors import SolverError, quoted

# Racks shrink, so a search to the very end costs little more than one of a few plies.
DEPTHS = (1, 2, 3, 4, 5, MAX_DEPTH)
MOST_MEMORY_BITS = 22  # entries of 32 bytes
MOST_SECONDS = 10**7
POLL_SECONDS = 0.25  # Windows delivers Ctrl-C only between waits


@public
@dataclass(frozen=True)
class EndgameResult:
    """A line of play to the end, and what it adds to the mover's spread, final racks included.

    With `is_exact`, neither side can do better. Two passes in a row end a line.
    """

    spread: int
    moves: tuple[Move, ...]
    is_exact: bool


def deadline_after(seconds: float | None) -> float:
    if seconds is None:
        return time.monotonic() + MOST_SECONDS
    if not isinstance(seconds, int | float) or not seconds >= 0:
        raise SolverError(f"seconds must be 0 or more, not {quoted(seconds)}")
    return time.monotonic() + min(seconds, MOST_SECONDS)


def other_rack(position: Position) -> Rack:
    """The unseen tiles, once it is sure that they are just the other player's."""
    if len(position.scores) != 2:
        raise SolverError(f"an endgame needs two players, not {len(position.scores)}")
    if position.bag_size:
        raise SolverError(f"an endgame needs an empty bag, and this one holds {position.bag_size}")
    unseen, rules = position.unseen, position.rules
    if len(unseen) > rules.rack_size:
        raise SolverError(
            f"{len(unseen)} tiles are unseen, too many for one rack: is {position.rack} whole?"
        )
    if strays := Counter(position.other_racks[0]) - Counter(unseen):
        raise SolverError(f"the other rack has {Rack(strays.elements())}, which cannot be unseen")
    if position.turns_left == 0 or not ((position.rack and unseen) or rules.ending.last_turns):
        raise SolverError("the game is already over")
    return unseen


def solve(player: Player, position: Position, seconds: float | None) -> tuple[EndgameResult, bool]:
    """The result, and whether Ctrl-C cut the search short."""
    deadline = deadline_after(seconds)
    search = _search_for(player, position)
    proven: list[EndgameResult] = []

    def deepen() -> None:
        value = 0
        for depth in DEPTHS:
            value, is_exact = _value(search, depth, value)
            if search.is_stopped:
                return
            if is_exact:
                moves, spread = search.line(position.board, value)
                proven.extend([EndgameResult(spread, tuple(moves), True)] if moves else [])
                return

    was_interrupted = _run(deepen, search, deadline)
    if proven:
        return proven[0], was_interrupted
    moves, spread = search.line(position.board, None)
    return EndgameResult(spread, tuple(moves), False), was_interrupted


def reaches(player: Player, position: Position, goal: int, deadline: float) -> tuple[bool, bool]:
    """Whether the mover can gain `goal`, and whether that is proven. Quicker than `solve`."""
    search = _search_for(player, position)
    answer = search.test(1, goal)

    def deepen() -> None:
        nonlocal answer
        for depth in DEPTHS[1:]:
            if answer[1] or search.is_stopped:
                return
            deeper = search.test(depth, goal)
            answer = answer if search.is_stopped else deeper

    if not answer[1] and time.monotonic() < deadline and _run(deepen, search, deadline):
        raise KeyboardInterrupt
    return answer[0] >= goal, answer[1]


def _search_for(player: Player, position: Position) -> Endgame:
    theirs = other_rack(position)
    bits = min(MOST_MEMORY_BITS, 10 + len(position.rack) + len(theirs))
    return Endgame(player.compiled.kernel, position, theirs, bits)


def _value(search: Endgame, depth: int, guess: int) -> tuple[int, bool]:
    """Close in on the value with yes-or-no searches, which the table makes cheap to repeat."""
    bounds: dict[bool, tuple[int, bool]] = {}  # the lower under True, the upper under False
    goal = guess
    for stride in _strides():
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


def _strides() -> Iterator[int]:
    yield 1
    stride = 1
    while True:
        yield stride
        stride *= 2


def _run(work: Callable[[], None], search: Endgame, deadline: float) -> bool:
    """Work on a thread, so that this one can stop it. Says whether Ctrl-C did."""
    was_interrupted = False
    with ThreadPoolExecutor(1) as thread:
        try:
            future = thread.submit(work)
            while (left := deadline - time.monotonic()) > 0:
                if wait([future], min(left, POLL_SECONDS)).done:
                    future.result()
                    break
        except KeyboardInterrupt:
            was_interrupted = True
        finally:
            search.is_stopped = True
    search.is_stopped = False
    return was_interrupted
