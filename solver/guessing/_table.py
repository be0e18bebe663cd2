"""A puzzle as the kernels see it: the table of replies, and its symmetries."""

from array import array
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import combinations
from typing import Any, Literal

from solver._support.budget import Budget
from solver._support.errors import SolverError
from solver.guessing._kernels.table import MAX_LENGTH, MAX_TARGETS, Table

Kind = Literal["wordle", "jotto", "pegs"]
"""The feedback functions that have a kernel. Pegs are Mastermind's, and Bulls and Cows'."""

MAX_REPLIES = 1_000_000_000  # of two bytes each
MAX_LETTERS = 65_000
MOST_IMAGES = 1_000_000  # of guesses, under all the symmetries together
SWAP_COUNTS = (1, 0), (0, 1), (1, 1), (2, 0), (0, 2), (2, 2), (1, 2), (2, 1)  # places, colours


def reply_table(
    guesses: Sequence[Any],
    target_count: int,
    feedback: Callable[[Any, Any], Hashable],
    kind: Kind | None,
    budget: Budget,
) -> Table:
    """The first `target_count` guesses are the targets. With a `kind`, all are words alike.

    A stop leaves the table part filled.
    """
    if target_count > MAX_TARGETS or target_count * len(guesses) > MAX_REPLIES:
        raise SolverError(
            f"{target_count:,} targets and {len(guesses):,} guesses are too many: the limits are "
            f"{MAX_TARGETS:,} targets and {MAX_REPLIES:,} pairs of a guess and a target"
        )
    table = Table(target_count, len(guesses))
    if kind is None or not has_kernel(guesses):
        targets = guesses[:target_count]
        for index, guess in budget.until_stopped(enumerate(guesses)):
            numbers: dict[Hashable, int] = {}
            replies = [numbers.setdefault(feedback(guess, t), len(numbers)) for t in targets]
            table.set_replies(index, replies)
    elif kind == "wordle":
        budget.run([table], lambda each: each.fill_wordle(list(guesses)))
    else:
        budget.run([table], lambda each: each.fill_pegs(list(guesses), places_count=kind == "pegs"))
    return table


def has_kernel(words: Sequence[str]) -> bool:
    return len(words[0]) <= MAX_LENGTH and len(set("".join(words))) <= MAX_LETTERS


def peg_symmetries(
    codes: Sequence[str], weights: Sequence[int] | None, budget: Budget
) -> "array[int]":
    """Some swaps of places and of colours that map each code to one of its weight, in a row.

    Any choice of them is sound. More of them only spare the search more guesses.
    """
    index = {code: i for i, code in enumerate(codes)}
    images = array("I")
    # A sample tells at once whether this is a full set of codes, or just words.
    if len(codes) < 2 or any(code[::-1] not in index for code in codes[:20]):
        return images
    places, colours = range(len(codes[0])), sorted(set("".join(codes)))
    tries = MOST_IMAGES // len(codes)
    for place_count, colour_count in SWAP_COUNTS:
        for moves in _swaps(places, place_count):
            moved = "\n".join("".join([code[moves.get(i, i)] for i in places]) for code in codes)
            for changes in _swaps(colours, colour_count):
                if (tries := tries - 1) < 0 or budget.is_stopped:
                    return images
                swapped = moved.translate(str.maketrans(changes)).split("\n")
                if len(swapped) == len(codes) and all(map(index.__contains__, swapped)):
                    image = list(map(index.__getitem__, swapped))
                    if not weights or [weights[i] for i in image] == weights:
                        images.extend(image)
    return images


def _swaps(items: Sequence[Any], count: int) -> Iterator[dict[Any, Any]]:
    """Each way to swap this many separate pairs."""
    for pairs in combinations(combinations(items, 2), count):
        swaps = {a: b for pair in pairs for a, b in (pair, pair[::-1])}
        if len(swaps) == 2 * count:
            yield swaps
