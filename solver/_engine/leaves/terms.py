"""Leave values as the kernel holds them: a term for each multiset of up to `order` tiles."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import combinations, combinations_with_replacement
from unicodedata import normalize

from lexicon import Alphabet
from solver._kernels.leaves import (
    MAX_TERM,
    MAX_TERMS,
    POINT as POINT,
    SHAPE_COUNT,
    LeaveTable,
    term_count,
)
from solver._model.rules import MAX_RACK, Rules
from solver._model.tiles import BLANK
from solver._support.errors import SolverError, quoted
from solver._support.plain import plain

VOWELS = "AEIOUÆØŒΑΕΗΙΟΥΩАЕИОУЫЭЮЯ"
WEIGHT_COUNT = 102  # of an evaluator


class Terms:
    """If additive, a leave is worth the sum of the terms within it. Otherwise just its own.

    `shapes` add a value for each count of vowels, consonants and blanks. Tiles are numbered from
    0, the blank. `evaluator` has the weights that were trained with these values, if any were.
    """

    evaluator: tuple[float, ...] = ()

    def __init__(
        self,
        alphabet: Alphabet,
        order: int,
        is_additive: bool,
        terms: array[int] | None = None,
        shapes: array[int] | None = None,
    ) -> None:
        if term_count(len(alphabet), order) > MAX_TERMS:
            raise SolverError(
                f"leaves of {order} tiles from {len(alphabet)} letters are more than "
                f"the limit of {MAX_TERMS:,}"
            )
        self.alphabet, self.order, self.is_additive = alphabet, order, is_additive
        self.vowels = {tile for tile in alphabet if normalize("NFD", tile)[0] in VOWELS}
        self.table = LeaveTable(
            len(alphabet),
            order,
            array("i", [0]) * term_count(len(alphabet), order) if terms is None else terms,
            array("i", [0]) * SHAPE_COUNT if shapes is None else shapes,
            is_additive=is_additive,
            vowels=sum(1 << number for number in self.numbers(self.vowels)),
        )

    def filled(self, values: Iterable[tuple[Iterable[int], int]]) -> Terms:
        """A copy with these terms set: each is its tiles' numbers and its value in thousandths."""
        terms, rank = self.table.terms[:], self.table.rank
        for numbers, value in values:
            terms[rank(list(numbers))] = value
        return Terms(self.alphabet, self.order, self.is_additive, terms, self.table.shapes)

    def with_evaluator(self, weights: Iterable[float]) -> Terms:
        terms = copy(self)
        terms.evaluator = tuple(weights)
        return terms

    @property
    def is_sum(self) -> bool:
        """Whether a leave's value can be other than its own term."""
        return self.is_additive or any(self.table.shapes)

    def equals(self, other: Terms) -> bool:
        """Whether the terms are the same. Zeros for longer leaves make no difference."""
        if self.is_sum or other.is_sum:
            return self.arguments() == other.arguments()
        few, many = sorted((self.table.terms, other.table.terms), key=len)
        is_same = few == many[: len(few)] and not any(many[len(few) :])
        return is_same and self.alphabet == other.alphabet

    def arguments(self) -> tuple[Alphabet, int, bool, array[int], array[int]]:
        return self.alphabet, self.order, self.is_additive, self.table.terms, self.table.shapes

    def value(self, tiles: Sequence[str]) -> int:
        """What a leave is worth, in thousandths."""
        sizes = range(min(len(tiles), self.order) + 1) if self.is_additive else [len(tiles)]
        blanks, vowels = tiles.count(BLANK), sum(tile in self.vowels for tile in tiles)
        shape = (vowels * (MAX_RACK + 1) + len(tiles) - vowels - blanks) * (MAX_RACK + 1) + blanks
        within = sum(self.term(part) for size in sizes for part in combinations(tiles, size))
        return within + self.table.shapes[shape]

    def term(self, tiles: Sequence[str]) -> int:
        table = self.table
        return table.terms[table.rank(self.numbers(tiles))] if len(tiles) <= self.order else 0

    def numbers(self, tiles: Iterable[str]) -> list[int]:
        return [0 if tile == BLANK else self.alphabet.index(tile) + 1 for tile in tiles]

    def multisets(self) -> Iterator[tuple[int, ...]]:
        """The tile numbers of each term, smallest first."""
        for size in range(1, self.order + 1):
            yield from combinations_with_replacement(range(len(self.alphabet) + 1), size)


def thousandths(points: float, leave: object) -> int:
    points = plain(points)
    if not isinstance(points, int | float) or not abs(points) * POINT <= MAX_TERM:
        raise SolverError(
            f"the value of {leave or 'the empty leave'} must be within {MAX_TERM // POINT} points "
            f"of 0, not {quoted(points)}"
        )
    return round(points * POINT)


def rule_of_thumb(rules: Rules) -> Terms:
    """Keep blanks and common tiles, shed repeats, and mix vowels with consonants."""
    terms, tiles = Terms(rules.alphabet, 2, True), (BLANK, *rules.alphabet)
    total = sum(rules.counts.values())

    def points(first: str, last: str | None = None) -> float:
        if last is None:
            return 22 if first == BLANK else min(50 * rules.counts[first] / total, 4) - 2.5
        if first == last:
            return -8 if first == BLANK else -5.5
        if first == BLANK:
            return 0
        return (-1, 1.5, -2)[(first in terms.vowels) + (last in terms.vowels)]

    return terms.filled(
        (numbers, round(POINT * points(*(tiles[n] for n in numbers))))
        for numbers in terms.multisets()
    )
