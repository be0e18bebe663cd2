"""What the assistant has to say."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from solver.guessing._puzzle import Puzzle
from solver.guessing._ranking import Rating


@dataclass(frozen=True)
class Suggestion(Rating):
    """`largest` and `expected` count words, and `chance` is that of solving a board at once.

    On several boards the other figures are sums, over those still to solve.
    """

    chance: float


@dataclass(frozen=True)
class Slip:
    """A reply that may be mistyped, and what was probably `meant`. Both places count from 0.

    `meant` is None if mending this reply is not enough.
    """

    turn: int
    board: int
    meant: Any


@dataclass(frozen=True)
class Advice:
    """`boards` has, for each board, every target that fits with its chance, likeliest first.

    `hidden` counts, for each board, the slurs that fit too. They are neither listed nor suggested.
    `history` is as it was read, with None for the reply of a board that was solved already.
    """

    history: tuple[tuple[Any, Any], ...]
    best: tuple[Suggestion, ...]
    boards: tuple[Mapping[Any, float], ...] = field(repr=False)
    solved: tuple[bool, ...]
    hidden: tuple[int, ...]
    slips: tuple[Slip, ...]
    guesses_left: int | None

    @property
    def chances(self) -> Mapping[Any, float]:
        """Those of the first board, which is usually the only one."""
        return self.boards[0]


def suggestion(puzzle: Puzzle, guess: Any, boards: Sequence[Mapping[Any, float]]) -> Suggestion:
    largest, count, expected, entropy, misses = 0, 0, 0.0, 0.0, 1.0
    for chances in boards:
        # A win is a part of its own, even where an anagram gets the same reply.
        parts = [*puzzle.split(guess, [target for target in chances if target != guess]).values()]
        parts += [[guess]] * (guess in chances)
        shares = [math.fsum(map(chances.__getitem__, part)) for part in parts]
        largest += max(map(len, parts), default=0)
        count += len(parts)
        expected += sum(share * len(part) for share, part in zip(shares, parts, strict=True))
        entropy += max(0, sum(-share * math.log2(share) for share in shares if share))
        misses *= 1 - chances.get(guess, 0)
    is_target = any(guess in chances for chances in boards)
    return Suggestion(guess, largest, expected, entropy, count, is_target, chance=1 - misses)
