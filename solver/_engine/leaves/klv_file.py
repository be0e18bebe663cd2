"""KLV2, the leave values of wolges, Macondo and MAGPIE: a graph of leaves, then their values."""

import sys
from array import array
from collections.abc import Iterator
from functools import cache

from lexicon import LexiconError
from lexicon._tables import leave_graph
from solver._engine.leaves.terms import POINT, Terms
from solver._kernels.leaves import MAX_TERM
from solver._model.rules import MAX_RACK, Rules
from solver._support.errors import SolverError


def is_klv(data: bytes) -> bool:
    """It has no magic number, but its second node is always the null pointer to a GADDAG."""
    return data[8:12] == b"\0\0\x40\0"


def loads(data: bytes, rules: Rules) -> Terms:
    end = 4 + 4 * int.from_bytes(data[:4], "little")
    count = int.from_bytes(data[end : end + 4], "little")
    if len(data) != end + 4 + 4 * count:
        raise _damaged("it is cut short or too long")
    try:
        graph = leave_graph(data[4:end])
    except LexiconError as error:
        raise _damaged(str(error)) from None
    if graph.word_count() != count:
        raise _damaged(f"it has {graph.word_count():,} leaves but {count:,} values")
    _check_tiles({code - 1 for code in graph.tiles()}, rules)
    values = array("f", data[end + 4 :])
    if sys.byteorder == "big":
        values.byteswap()
    if not all(abs(value) * POINT <= MAX_TERM for value in values):
        raise _damaged(f"a value is not within {MAX_TERM // POINT} points of 0")

    @cache
    def edges(state: int) -> list[tuple[int, bool, int]]:
        return [(code - 1, graph.is_word(to), to) for code, to in graph.children(state)]

    @cache
    def height(state: int) -> int:
        return max((1 + height(to) for _, _, to in edges(state)), default=0)

    def walk(state: int, kept: list[int]) -> Iterator[list[int]]:
        for tile, is_leave, to in edges(state):
            if kept and tile < kept[-1]:
                raise _damaged("the tiles of a leave are out of order")
            leave = [*kept, tile]
            if is_leave:
                yield leave
            if edges(to):
                yield from walk(to, leave)

    order = height(graph.root)
    if order > MAX_RACK:
        raise _damaged(f"it has a leave of {order} tiles")
    terms = (round(value * POINT) for value in values)
    return Terms(rules.alphabet, order, False).filled(zip(walk(graph.root, []), terms, strict=True))


def _check_tiles(numbers: set[int], rules: Rules) -> None:
    """A KLV2 does not name its alphabet, but one with every tile up to some last gives its size."""
    highest = max(numbers, default=0)
    last_in_bag = max((n for n, t in enumerate(rules.alphabet, 1) if rules.counts[t]), default=0)
    is_complete = len(numbers - {0}) == highest
    if highest > len(rules.alphabet) or (is_complete and highest < last_in_bag):
        raise SolverError(
            f"this KLV2 is for {highest} letters, but {rules.name} has {len(rules.alphabet)}"
        )


def _damaged(cause: str) -> SolverError:
    return SolverError(f"the KLV2 file is damaged: {cause}")
