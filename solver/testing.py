"""A check for authors of lexicon backends. It needs no test framework."""

from collections import Counter
from collections.abc import Callable
from random import Random

from lexicon import Lexicon
from solver._checking.oracle import Found
from solver._checking.samples import ALPHABETS, random_case
from solver._solver import Solver

__all__ = ["check_same_plays"]

_SHAPES = ((5, 5, 3), (3, 8, 7), (7, 4, 10))  # rows, columns, rack size
_TURNS = 4


def check_same_plays(factory: Callable[..., Lexicon]) -> None:
    """Raise AssertionError unless a backend gives exactly the plays that brute force finds.

    `factory(words, alphabet=alphabet)` must return a lexicon of those words, so a backend's class
    will do. Both engines play the same seeded games on it, under random rules, with blanks,
    digraphs and up to 63 letters.
    """
    random = Random(0)
    for alphabet in ALPHABETS:
        for rows, cols, rack_size in _SHAPES:
            case = random_case(random, alphabet, rows=rows, cols=cols, rack_size=rack_size)
            words = factory(list(case.words), alphabet=case.rules.alphabet)
            solvers = {
                "reference": Solver(words, case.rules, engine="reference"),
                "compiled": Solver(words, case.rules, engine="compiled"),
            }
            for board, rack, expected in case.random_game(random, _TURNS):
                for engine, solver in solvers.items():
                    plays = solver.plays(board, rack)
                    found = sorted(Found(play.placements, play.score) for play in plays)
                    if found != expected:
                        raise AssertionError(
                            f"the {engine} engine finds other plays than brute force does\n"
                            f"missing: {_only_in(expected, found)}\n"
                            f"extra: {_only_in(found, expected)}\n"
                            f"rack: {' '.join(rack)}\nwords: {' '.join(case.words)}\n{board}"
                        )


def _only_in(these: list[Found], those: list[Found]) -> str:
    """How many plays only `these` has, and the first of them."""
    plays = list((Counter(these) - Counter(those)).elements())
    if not plays:
        return "none"
    tiles = ", ".join(
        f"{letter.lower() if is_blank else letter} at ({row}, {col})"
        for row, col, letter, is_blank in plays[0].tiles
    )
    return f"{len(plays)}, such as {tiles} for {plays[0].score}"
