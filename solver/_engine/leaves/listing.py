"""Whole leaves with their values: from a function, and for files that hold no sum of terms."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from solver._engine.leaves.terms import POINT, Terms, thousandths
from solver._kernels.leaves import MAX_TERM
from solver._model.rack import Rack
from solver._model.rules import Rules
from solver._model.tiles import BLANK
from solver._support.errors import SolverError

MAX_LEAVES = 5_000_000
USUAL_LEAVE = 6

# The last tile, how many of it are held, and the room for more tiles.
State = tuple[int, int, int]


@dataclass(frozen=True)
class Listing:
    """Every leave of up to `longest` tiles from a bag, which has a count for each tile number."""

    bag: tuple[int, ...]
    longest: int

    @property
    def root(self) -> State:
        return 0, 0, self.longest

    def edges(self, state: State) -> list[tuple[int, State]]:
        """The tiles that can come next, in order, and where each leads."""
        last, held, room = state
        counts = ((n, held + 1 if n == last else 1) for n in range(last, len(self.bag)))
        return [(n, (n, count, room - 1)) for n, count in counts if room and count <= self.bag[n]]

    def count(self) -> int:
        @cache
        def beyond(state: State) -> int:
            return sum(1 + beyond(to) for _, to in self.edges(state))

        return beyond(self.root)

    def __iter__(self) -> Iterator[bytes]:
        """Each leave's tile numbers, depth first."""
        edges = cache(lambda state: [(bytes([n]), to) for n, to in reversed(self.edges(state))])
        stack = list(edges(self.root))
        while stack:
            leave, state = stack.pop()
            yield leave
            if onward := edges(state):
                stack += [(leave + tile, to) for tile, to in onward]


def tabulated(value_of: Callable[[Rack], float], rules: Rules) -> Terms:
    """Ask once about each leave that these rules allow, the empty one included."""
    tiles = (BLANK, *rules.alphabet)
    listing = Listing(tuple(rules.counts[tile] for tile in tiles), max(rules.rack_size - 1, 1))
    if listing.count() > MAX_LEAVES:
        raise SolverError(
            f"{rules.name} has {listing.count():,} leaves, more than the limit of "
            f"{MAX_LEAVES:,} for values that are worked out one by one"
        )

    def value(numbers: bytes) -> int:
        blanks = numbers.count(0)  # first among the numbers, and last on a rack
        leave = Rack(map(tiles.__getitem__, numbers[blanks:] + numbers[:blanks]))
        return thousandths(value_of(leave), leave)

    empty = Terms(rules.alphabet, listing.longest, False)
    empty.table.shapes[0] = value(b"")  # The empty leave has no term, but it has a shape.
    return empty.filled((numbers, value(numbers)) for numbers in listing)


def listed(
    terms: Terms, rules: Rules | None, *, is_full: bool = False
) -> tuple[Listing, list[int]]:
    """The leaves that these rules allow, or any if there are none, and their values.

    Unless `is_full`, it stops at the length beyond which all are worth 0.
    """
    longest = max(rules.rack_size - 1, 1) if rules else USUAL_LEAVE
    tiles = (BLANK, *terms.alphabet)
    if not terms.is_sum:
        longest = max(terms.order, longest if is_full else 1)
    unlimited = Listing((longest,) * len(tiles), longest)
    if rules:
        listing = replace(unlimited, bag=tuple(rules.counts.get(tile, 0) for tile in tiles))
        values = _values(terms, listing)
        given = len(terms.table.terms) - terms.table.terms.count(0)
        # A value that was given for a leave is kept even if the bag cannot make that leave.
        if terms.is_sum or len(values) - values.count(0) == given:
            return listing, values
    return unlimited, _values(terms, unlimited)


def _values(terms: Terms, listing: Listing) -> list[int]:
    advice = "save them under a name that ends in .leaves"
    if listing.count() > MAX_LEAVES:
        raise SolverError(
            f"{listing.count():,} leaves of up to {listing.longest} tiles are more than the "
            f"limit of {MAX_LEAVES:,} for a CSV or a KLV2: {advice}"
        )
    values = list(map(terms.table.value, listing))
    if max(map(abs, values), default=0) > MAX_TERM:
        raise SolverError(
            f"a CSV or a KLV2 holds only values within {MAX_TERM // POINT} points of 0: {advice}"
        )
    return values
