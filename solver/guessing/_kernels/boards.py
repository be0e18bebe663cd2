"""Rating a guess that is played on several boards at once. Lower is better."""

from array import array
from collections.abc import Mapping, Sequence

import cython
from cython import address, cast, double, sizeof
from cython.cimports.lexicon._kernels.basics import items, p_double, p_u16, u16
from cython.cimports.solver.guessing._kernels.rating import ENTROPY, NO_GUESS, Part, Rater
from cython.cimports.solver.guessing._kernels.table import Table
from cython.cimports.solver.guessing._kernels.weighing import FINENESS, Weigher


def rate_boards(
    table: Table,
    weights: Sequence[int],
    boards: Mapping[tuple[int, ...], int],
    per_bit: double,
    per_miss: double,
) -> Sequence[float]:
    """What each guess leaves to do, on boards that list their targets heaviest first.

    On a board, that is the bits still unknown and the chance that the next guess misses, each at
    its price, less the chance of a win now. Boards that are alike come once, with their number.
    """
    rater = Rater(table, ENTROPY, False)
    weigher: Weigher = Weigher(rater, weights)
    ratings = array("d", [0]) * table.guess_count
    sums = cast(p_double, items(ratings, sizeof(double)))
    copies: double
    for board, copies in boards.items():
        if not board or min(board) < 0 or max(board) >= table.target_count:
            raise ValueError("a board does not fit the table")
        members = array("H", board)
        targets = cast(p_u16, items(members, sizeof(u16)))
        part = Part(targets, len(members), NO_GUESS, 0, 0, 0, cython.NULL)
        with cython.nogil:
            weigher.weigh(address(part))
            for guess in range(table.guess_count):
                spread: double = weigher.rate_one(address(part), guess, False)
                missed = weigher.floor - part.weight + weigher.won
                left = per_bit * spread / cast(double, FINENESS) + per_miss * missed - weigher.won
                sums[guess] += copies * left / part.weight
    return ratings
