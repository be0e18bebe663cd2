"""Which reply is mistyped, when no target fits them all, or only an unlikely one."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from solver.guessing._assistant.advice import Slip
from solver.guessing._feedback import History, Pegs
from solver.guessing._puzzle import Puzzle

ONE_SLIP = 0.001  # the chance of typing a certain wrong mark
ONE_MORE = 0.1  # and, given that, of each further one


def slips(puzzle: Puzzle, weight_of: Mapping[Any, float], clues: History, board: int) -> list[Slip]:
    """The likeliest first. Each is likelier than that all the replies are right."""
    misses: dict[Any, list[tuple[int, Any]]] = {target: [] for target in weight_of}
    for turn, (guess, typed) in enumerate(clues):
        for reply, part in puzzle.split(guess, list(misses)).items():
            for target in part if reply != typed else ():
                misses[target].append((turn, reply))
        near = {target: missed for target, missed in misses.items() if len(missed) < 2}
        if not near:
            return [Slip(max(missed[0][0] for missed in misses.values()), board, None)]
        misses = near
    odds: dict[int, dict[Any, float]] = defaultdict(lambda: defaultdict(float))
    for target, missed in misses.items():
        for turn, reply in missed:
            chance = ONE_SLIP * ONE_MORE ** (_distance(reply, clues[turn][1]) - 1)
            odds[turn][reply] += chance * weight_of[target]
    fitting = [weight_of[target] for target, missed in misses.items() if not missed]
    totals = {turn: sum(meant.values()) for turn, meant in odds.items()}
    return [
        Slip(turn, board, max(odds[turn], key=odds[turn].__getitem__))
        for turn in sorted(totals, key=totals.__getitem__, reverse=True)
        if not fitting or totals[turn] > sum(fitting)
    ]


def _distance(reply: Any, typed: Any) -> int:
    """How many slips would turn one into the other."""
    if isinstance(reply, Pegs):
        exact, misplaced = (a - b for a, b in zip(reply, typed, strict=True))
        # A peg of the wrong colour changes both counts, but not their sum.
        return int(max(abs(exact), abs(misplaced), abs(exact + misplaced)))
    if isinstance(reply, str) and isinstance(typed, str):
        return max(1, sum(a != b for a, b in zip(reply, typed, strict=False)))
    if isinstance(reply, int) and isinstance(typed, int):
        return abs(reply - typed)
    return 1
