"""Leave values: what the tiles kept on a rack are worth, in points."""

from __future__ import annotations

import os
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import Any
from unicodedata import normalize

from lexicon import Alphabet, Lexicon
from solver._errors import SolverError, check_type, quoted
from solver._kernels.leaves import MAX_TERM, MAX_TERMS, SHAPE_COUNT, LeaveTable, term_count
from solver._rack import Rack
from solver._rules import BLANK, MAX_RACK, Rules

POINT = 1000  # equity is kept in whole thousandths, so that every engine ranks alike
VOWELS = "AEIOUÆØŒΑΕΗΙΟΥΩАЕИОУЫЭЮЯ"
TRAINED = ("scrabble", "wwf", "wordfeud", "crossplay", "super")


class Leaves:
    """The value of every leave, for one alphabet.

    Trained values are a sum of terms: one for each tile, pair, triple and four on the leave, and
    one for the balance of vowels and consonants. Imported values have one term for each leave.
    """

    def __init__(self, values: Mapping[str, float], rules: Rules) -> None:
        """Values by leave, such as {"ERS": 15.5, "Q": -7}. Any other leave is worth 0."""
        racks = {Rack.parse(leave, rules): value for leave, value in values.items()}
        self._start(rules.alphabet, max(map(len, racks), default=0), is_additive=False)
        terms = self._no_terms()
        for rack, value in racks.items():
            if rack:
                terms[self._table.rank(self._numbers(rack))] = thousandths(value, rack)
        self._fill(terms)

    def _start(self, alphabet: Alphabet, order: int, *, is_additive: bool) -> None:
        if term_count(len(alphabet), order) > MAX_TERMS:
            raise SolverError(
                f"leaves of {order} tiles from {len(alphabet)} letters are more than "
                f"the limit of {MAX_TERMS:,}"
            )
        self._alphabet, self._order, self._is_additive = alphabet, order, is_additive
        self._is_fallback = False
        self._vowels = {tile for tile in alphabet if normalize("NFD", tile)[0] in VOWELS}
        self._fill(self._no_terms())

    def _no_terms(self) -> array[int]:
        return array("i", [0]) * term_count(len(self._alphabet), self._order)

    def _fill(self, terms: array[int], shapes: array[int] | None = None) -> None:
        self._table = LeaveTable(
            len(self._alphabet),
            self._order,
            terms,
            array("i", [0]) * SHAPE_COUNT if shapes is None else shapes,
            is_additive=self._is_additive,
            vowels=sum(1 << number for number in self._numbers(self._vowels)),
        )

    @classmethod
    def _from_terms(
        cls,
        alphabet: Alphabet,
        order: int,
        is_additive: bool,
        terms: array[int] | None = None,
        shapes: array[int] | None = None,
        is_fallback: bool = False,
    ) -> Leaves:
        leaves = cls.__new__(cls)
        leaves._start(alphabet, order, is_additive=is_additive)
        leaves._is_fallback = is_fallback
        if terms is not None:
            leaves._fill(terms, shapes)
        return leaves

    @classmethod
    def _from_values(
        cls, alphabet: Alphabet, order: int, values: Iterable[tuple[Iterable[int], int]]
    ) -> Leaves:
        """From pairs of a leave's tile numbers and its value in thousandths."""
        leaves = cls._from_terms(alphabet, order, False)
        terms, rank = leaves._no_terms(), leaves._table.rank
        for numbers, value in values:
            terms[rank(list(numbers))] = value
        leaves._fill(terms)
        return leaves

    @staticmethod
    def default(rules: Rules, *, words: Lexicon | None = None) -> Leaves:
        """The bundled values for these tiles, or else a rule of thumb: see `is_fallback`.

        Scrabble has a second set for older word lists, where Q and Z have no two-letter word.
        """
        check_type(rules, Rules, "rules", ": use Rules.named(...)")
        for name in TRAINED:
            known = Rules.named(name)
            if (known.counts, known.values) == (rules.counts, rules.values):
                is_older = words is not None and not ("QI" in words or "ZA" in words)
                return _bundled(name, "-older" if is_older and name == "scrabble" else "")
        return _rule_of_thumb(rules)

    @staticmethod
    def load(path: str | os.PathLike[str], rules: Rules) -> Leaves:
        """Open our own file, a KLV2 or a `leave,value` CSV, told apart by content."""
        from solver import _leaves_file

        check_type(rules, Rules, "rules", ": use Rules.named(...)")
        return _leaves_file.load(path, rules)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a file that `load` opens."""
        from solver import _leaves_file

        _leaves_file.save(self, path)

    @property
    def is_fallback(self) -> bool:
        """Whether these are only a rule of thumb, which `train` would improve on."""
        return self._is_fallback

    def value(self, leave: str | Iterable[str]) -> float:
        """What keeping these tiles is worth while the bag has tiles."""
        tiles = _read_leave(leave, self._alphabet)
        return self._thousandths(tiles) / POINT

    def _thousandths(self, tiles: Sequence[str]) -> int:
        numbers, table = self._numbers(tiles), self._table
        sizes = range(len(tiles) + 1) if self._is_additive else [len(tiles)]
        parts = (part for n in sizes if n <= self._order for part in combinations(numbers, n))
        blanks, vowels = tiles.count(BLANK), sum(tile in self._vowels for tile in tiles)
        shape = (vowels * (MAX_RACK + 1) + len(tiles) - vowels - blanks) * (MAX_RACK + 1) + blanks
        return sum(table.terms[table.rank(list(part))] for part in parts) + table.shapes[shape]

    def _term(self, tiles: Sequence[str]) -> int:
        table = self._table
        return table.terms[table.rank(self._numbers(tiles))] if len(tiles) <= self._order else 0

    def _numbers(self, tiles: Iterable[str]) -> list[int]:
        return [0 if tile == BLANK else self._alphabet.index(tile) + 1 for tile in tiles]

    def _multisets(self) -> Iterator[tuple[int, ...]]:
        """The tile numbers of each term, smallest first."""
        for size in range(1, self._order + 1):
            yield from combinations_with_replacement(range(len(self._alphabet) + 1), size)

    def _state(self) -> tuple[Any, ...]:
        table = self._table
        return self._alphabet, self._order, self._is_additive, table.terms, table.shapes

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Leaves) and self._state() == other._state()

    def __reduce__(self) -> tuple[Any, ...]:
        return Leaves._from_terms, (*self._state(), self._is_fallback)

    def __repr__(self) -> str:
        return f"<Leaves: {len(self._table.terms) - 1:,} terms>"


def thousandths(points: float, leave: object) -> int:
    if not isinstance(points, int | float) or not abs(points) * POINT <= MAX_TERM:
        raise SolverError(
            f"the value of {leave} must be within {MAX_TERM // POINT} points of 0, "
            f"not {quoted(points)}"
        )
    return round(points * POINT)


def _read_leave(leave: str | Iterable[str], alphabet: Alphabet) -> Rack:
    return Rack.parse(leave, _any_rules(alphabet))


@cache
def _any_rules(alphabet: Alphabet) -> Rules:
    ones = dict.fromkeys(alphabet, 1)
    return Rules(
        layout=(".",), start=(0, 0), alphabet=alphabet, counts=ones, values=ones, rack_size=MAX_RACK
    )


@cache
def _bundled(name: str, variant: str) -> Leaves:
    path = os.path.join(os.path.dirname(__file__), "_data", f"{name}{variant}.leaves")
    return Leaves.load(path, Rules.named(name))


def _rule_of_thumb(rules: Rules) -> Leaves:
    """Keep blanks and common tiles, shed repeats, and mix vowels with consonants."""
    leaves = Leaves._from_terms(rules.alphabet, 2, True, is_fallback=True)
    tiles, terms = (BLANK, *rules.alphabet), leaves._no_terms()
    total = sum(rules.counts.values())
    for numbers in leaves._multisets():
        first, last = tiles[numbers[0]], tiles[numbers[-1]]
        if len(numbers) == 1:
            points = 22 if first == BLANK else min(50 * rules.counts[first] / total, 4) - 2.5
        elif first == last:
            points = -8 if first == BLANK else -5.5
        elif first == BLANK:
            points = 0
        else:
            points = (-1, 1.5, -2)[(first in leaves._vowels) + (last in leaves._vowels)]
        terms[leaves._table.rank(list(numbers))] = round(points * POINT)
    leaves._fill(terms)
    return leaves
