"""The value of every leave of a rack, in an array indexed by the mask of the tiles kept."""

from __future__ import annotations

from array import array
from math import comb
from typing import TYPE_CHECKING

import cython
from cython import address, bint, cast, declare, pointer, size_t, void
from cython.cimports.lexicon._kernels.basics import i32, i32x16, i64, p_i32, popcount, u8, u64
from cython.cimports.solver._kernels.layout import BLANK, CODES, MAX_RACK, Rack, Setting
from cython.cimports.solver._kernels.leaves import (
    POINT,
    SHAPE_SIDE,
    SHAPES,
    BySubset,
    Model,
    Situation,
)

# Keeping a full rack while the bag has tiles. It only has to be below any real leave.
PASS_VALUE = declare(cython.const[i32], -100_000)
# With an empty bag, keeping any tile lets the other side have another turn.
STAYING_IN = declare(cython.const[i32], -10_000)

SHAPE_COUNT = SHAPES
MAX_TERMS = 1 << 25
MAX_TERM = 1_000_000  # the 1,024 terms of a rack must add up within 32 bits


def term_count(letter_count: int, order: int) -> int:
    """The number of multisets of up to `order` tiles, the empty one included."""
    return comb(letter_count + 1 + order, order)


@cython.final
@cython.cclass
class LeaveTable:
    """Terms in thousandths of a point. Tiles are numbered 0 for the blank, then the letters."""

    if TYPE_CHECKING:
        model: Model
        terms: array[int]
        shapes: array[int]
        letter_count: i32

    def __init__(
        self,
        letter_count: u8,
        order: u8,
        terms: array[int],
        shapes: array[int],
        *,
        is_additive: bint,
        vowels: u64,
    ) -> None:
        if letter_count >= CODES or order > MAX_RACK or term_count(letter_count, order) > MAX_TERMS:
            raise ValueError("too many leaves")
        if len(terms) != term_count(letter_count, order) or len(shapes) != SHAPES:
            raise ValueError("the wrong number of terms")
        self.letter_count = letter_count
        self.terms, self.shapes = array("i", terms), array("i", shapes)
        model = address(self.model)
        model.terms = cast(p_i32, cast(size_t, self.terms.buffer_info()[0]))
        model.shapes = cast(p_i32, cast(size_t, self.shapes.buffer_info()[0]))
        if max(farthest(model.terms, len(terms)), farthest(model.shapes, SHAPES)) > MAX_TERM:
            raise ValueError("a term is too large")
        model.order, model.is_additive, model.vowels = order, is_additive, vowels
        for place in range(order):
            model.starts[place + 1] = term_count(letter_count, place)
            for tile in range(letter_count + 1):
                model.steps[place][tile] = comb(tile + place, place + 1)

    def rank(self, tiles: list[int]) -> int:
        """The place of a multiset's term: by size, then in the combinatorial number system."""
        if len(tiles) > self.model.order or not all([0 <= t <= self.letter_count for t in tiles]):
            raise ValueError("no term for these tiles")
        rank = self.model.starts[len(tiles)]
        for place, tile in enumerate(sorted(tiles)):
            rank += self.model.steps[place][tile]
        return rank


@cython.cfunc
def farthest(numbers: p_i32, count: size_t) -> i64:
    most: i64 = 0
    for i in range(count):
        most = max(most, numbers[i], -cast(i64, numbers[i]))
    return most


def rank_subsets(model: pointer[Model], rack: pointer[Rack], ranks: p_i32, shapes: p_i32) -> void:
    """For each subset: its term, or 0 if it is too large; and its vowels, consonants and blanks."""
    ranks[0] = shapes[0] = 0
    for i in range(rack.size):
        tile = rack.tiles[i]
        kind: i32 = (
            1 if tile == BLANK else SHAPE_SIDE * (SHAPE_SIDE if model.vowels >> tile & 1 else 1)
        )
        added = declare(i32x16)  # by the size of the subset that the tile joins
        for size in range(min(i + 1, model.order)):
            added[size] = model.starts[size + 1] - model.starts[size] + model.steps[size][tile]
        half: i32 = 1 << i
        for subset in range(half):
            size = popcount(subset)
            ranks[half + subset] = ranks[subset] + added[size] if size < model.order else 0
            shapes[half + subset] = shapes[subset] + kind


def add_terms(model: pointer[Model], rack: pointer[Rack], ranks: p_i32, values: p_i32) -> void:
    count: i32 = 1 << rack.size
    for subset in range(count):
        values[subset] = model.terms[ranks[subset]]
    # Sum over subsets, one tile at a time.
    for i in range(rack.size if model.is_additive else 0):
        half: i32 = 1 << i
        start: i32 = 0
        while start < count:
            for subset in range(start, start + half):
                values[half + subset] += values[subset]
            start += 2 * half


def value_leaves(
    setting: pointer[Setting],
    model: pointer[Model],
    rack: pointer[Rack],
    situation: pointer[Situation],
    values: p_i32,
) -> void:
    count: i32 = 1 << rack.size
    if situation.bag_size:
        ranks, shapes = declare(BySubset), declare(BySubset)
        rank_subsets(model, rack, ranks, shapes)
        add_terms(model, rack, ranks, values)
        for subset in range(count):
            values[subset] += model.shapes[shapes[subset]]
        values[count - 1] = PASS_VALUE
        return
    # Whoever goes out moves the spread by twice the tiles left, if the rules count them at all.
    weight = 2 * POINT if setting.going_out else 0
    values[0] = STAYING_IN if setting.going_out else 0
    for i in range(rack.size):
        for subset in range(1 << i):
            values[(1 << i) + subset] = values[subset] - weight * setting.values[rack.tiles[i]]
    values[0] = weight * situation.other_points if rack.size else values[0]
