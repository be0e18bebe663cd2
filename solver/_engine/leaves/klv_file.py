"""KLV2, the leave values of wolges, Macondo and MAGPIE: a graph of leaves, then their values."""

from __future__ import annotations

import struct
import sys
from array import array
from functools import cache

from lexicon import LexiconError
from lexicon._tables import file_tiles, leave_graph
from solver._engine.leaves.listing import Listing, State, listed
from solver._engine.leaves.terms import POINT, Terms
from solver._kernels.leaves import MAX_TERM
from solver._model.rules import MAX_RACK, Rules
from solver._model.tiles import BLANK
from solver._support.errors import SolverError

TILE_SHIFT, IS_LEAVE, ENDS_RUN = 24, 1 << 23, 1 << 22


def is_klv(data: bytes) -> bool:
    """It has no magic number, but a count of nodes and then a bare pointer to the root."""
    points_to_root = int.from_bytes(data[4:8], "little") // ENDS_RUN == 1 and len(data) >= 8
    # UTF-16 text can have that too, but not so small a count, nor sizes that add up.
    return points_to_root and (data[2:4] == b"\0\0" or _sizes(data) is not None)


def _sizes(data: bytes) -> tuple[int, int] | None:
    """Where the nodes end and how many values follow, if that accounts for every byte."""
    end = 4 + 4 * int.from_bytes(data[:4], "little")
    count = int.from_bytes(data[end : end + 4], "little")
    return (end, count) if len(data) == end + 4 + 4 * count else None


def loads(data: bytes, rules: Rules) -> Terms:
    if not (sizes := _sizes(data)):
        raise _damaged("it is cut short or too long")
    end, count = sizes
    try:
        graph = leave_graph(data[4:end])
    except LexiconError as error:
        raise _damaged(str(error)) from None
    if graph.word_count() != count:
        raise _damaged(f"it has {graph.word_count():,} leaves but {count:,} values")
    numbers = _tile_numbers({code - 1 for code in graph.tiles()}, rules)

    @cache
    def height(state: int) -> int:
        return max((1 + height(to) for _, to in graph.children(state)), default=0)

    order = height(graph.root)
    if order > MAX_RACK:
        raise _damaged(f"it has a leave of {order} tiles")
    empty = Terms(rules.alphabet, order, False)
    rank = empty.table.rank

    @cache
    def ranks(state: int, size: int, last: int) -> array[int]:
        """What each way on from a state adds to a leave's rank, depth first."""
        found = array("i")
        for code, to in graph.children(state):
            tile = numbers[code - 1]
            if tile < last:
                raise _damaged("the tiles of a leave are out of order")
            step = rank([0] * size + [tile]) - rank([0] * size)
            if graph.is_word(to):
                found.append(step)
            found.extend([step + rest for rest in ranks(to, size + 1, tile)])
        return found

    places = ranks(graph.root, 0, 0)
    values = array("f", data[end + 4 :])
    if sys.byteorder == "big":
        values.byteswap()
    terms, most = empty.table.terms[:], MAX_TERM / POINT
    for place, value in zip(places, values, strict=True):
        if not -most <= value <= most:
            raise _damaged(f"a value is not within {MAX_TERM // POINT} points of 0")
        terms[place] = round(value * POINT)
    return Terms(rules.alphabet, order, False, terms)


def _tile_numbers(used: set[int], rules: Rules) -> dict[int, int]:
    """Our number for each of the file's.

    A KLV2 does not name its alphabet, but one with every tile up to some last gives its size.
    """
    ours = {tile: number for number, tile in enumerate((BLANK, *rules.alphabet))}
    theirs = dict(enumerate((BLANK, *file_tiles(rules.alphabet))))
    # No bag has the tiles that only wolges numbers, so a file with one keeps to the alphabet.
    if any(theirs.get(number) not in ours for number in used):
        theirs = dict(enumerate(ours))
    highest = max(used, default=0)
    last_in_bag = max((n for n, tile in theirs.items() if rules.counts.get(tile)), default=0)
    is_complete = len(used - {0}) == highest
    if highest >= len(theirs) or (is_complete and highest < last_in_bag):
        raise SolverError(
            f"this KLV2 is for {highest} letters, but {rules.name} has {len(rules.alphabet)}"
        )
    return {number: ours[theirs[number]] for number in used}


def dumps(terms: Terms, rules: Rules | None) -> bytes:
    """Every leave is there, even if it is worth 0: the engines count on that to find a value."""
    listing, values = listed(terms, rules, is_full=True)
    theirs = (BLANK, *file_tiles(terms.alphabet))
    nodes = _nodes(listing, [theirs.index(tile) for tile in (BLANK, *terms.alphabet)])
    points = (value / POINT for value in values)
    layout = f"<{len(nodes) + 2}I{len(values)}f"
    return struct.pack(layout, len(nodes), *nodes, len(values), *points)


def _nodes(listing: Listing, numbers: list[int]) -> list[int]:
    nodes = [ENDS_RUN, ENDS_RUN]  # the second points to no GADDAG

    @cache
    def start_of(state: State) -> int:
        edges = listing.edges(state)
        run = [numbers[tile] << TILE_SHIFT | IS_LEAVE | start_of(to) for tile, to in edges]
        if not run:
            return 0
        run[-1] |= ENDS_RUN
        nodes.extend(run)
        return len(nodes) - len(run)

    nodes[0] |= start_of(listing.root)
    return nodes


def _damaged(cause: str) -> SolverError:
    return SolverError(f"the KLV2 file is damaged: {cause}")
