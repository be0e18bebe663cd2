"""The value of every leave of a rack, in an array indexed by the mask of the tiles kept."""

from __future__ import annotations

from array import array
from math import comb
from typing import TYPE_CHECKING

import cython
from cython import address, bint, cast, declare, pointer, size_t, sizeof, void
from cython.cimports.lexicon._kernels.basics import (
    i32,
    i32x16,
    i32x64,
    i64,
    i64x64,
    items,
    p_i32,
    popcount,
    u8,
    u64,
)
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.solver._kernels.layout import BLANK, CODES, MAX_RACK, Grid, Rack, Setting
from cython.cimports.solver._kernels.leaves import (
    EXPOSED_VOWEL,
    LAST_POINT,
    LAST_SHARE,
    LAST_TILE,
    MOST_OTHER_POINTS,
    PASSING,
    POINT,
    SHAPE_SIDE,
    SHAPES,
    STAYING_IN,
    BySubset,
    Model,
)

__all__ = [
    "EXPOSED_VOWEL",
    "LAST_POINT",
    "LAST_SHARE",
    "LAST_TILE",
    "MOST_OTHER_POINTS",
    "PASSING",
    "POINT",
    "STAYING_IN",
]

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
        if terms[0]:
            raise ValueError("the empty leave must be worth 0")
        self.letter_count = letter_count
        self.terms, self.shapes = array("i", terms), array("i", shapes)
        model = address(self.model)
        model.terms = cast(p_i32, items(self.terms, sizeof(i32)))
        model.shapes = cast(p_i32, items(self.shapes, sizeof(i32)))
        if max(farthest(model.terms, len(terms)), farthest(model.shapes, SHAPES)) > MAX_TERM:
            raise ValueError("a term is too large")
        model.order, model.is_additive, model.vowels = order, is_additive, vowels
        for place in range(order):
            model.starts[place + 1] = term_count(letter_count, place)
            for tile in range(letter_count + 1):
                model.steps[place][tile] = comb(tile + place, place + 1)

    def rank(self, tiles: list[int]) -> int:
        """The place of a multiset's term: by size, then in the combinatorial number system."""
        are_known = not tiles or 0 <= min(tiles) <= max(tiles) <= self.letter_count
        if len(tiles) > self.model.order or not are_known:
            raise ValueError("no term for these tiles")
        rank = self.model.starts[len(tiles)]
        for place, tile in enumerate(sorted(tiles)):
            rank += self.model.steps[place][tile]
        return rank

    def value(self, tiles: bytes) -> int:
        """What a whole leave is worth. Its tiles are in rising order."""
        rack = declare(Rack)
        if len(tiles) > MAX_RACK:
            raise ValueError("too many tiles")
        rack.size = len(tiles)
        for i in range(rack.size):
            rack.tiles[i] = tiles[i]
            if rack.tiles[i] > self.letter_count or (i and rack.tiles[i] < rack.tiles[i - 1]):
                raise ValueError("no value for these tiles")
        values = declare(BySubset)
        value_subsets(address(self.model), address(rack), values)
        return values[(1 << rack.size) - 1]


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
        is_vowel: bint = model.vowels >> tile & 1
        kind: i32 = 1 if tile == BLANK else SHAPE_SIDE * (SHAPE_SIDE if is_vowel else 1)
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


def value_subsets(model: pointer[Model], rack: pointer[Rack], values: p_i32) -> void:
    ranks, shapes = declare(BySubset), declare(BySubset)
    rank_subsets(model, rack, ranks, shapes)
    add_terms(model, rack, ranks, values)
    for subset in range(1 << rack.size):
        values[subset] += model.shapes[shapes[subset]]


def value_leaves(
    setting: pointer[Setting],
    model: pointer[Model],
    grid: pointer[Grid],
    rack: pointer[Rack],
    bag_size: i32,
    kept_values: p_i32,
    values: p_i32,
) -> void:
    """See solver._engine.equity, which says the same in plain Python."""
    unseen = declare(i32x64)
    for tile in range(CODES):
        unseen[tile] = setting.counts[tile] - grid.played[tile]
    for i in range(rack.size):
        unseen[rack.tiles[i]] -= 1
    for tile in range(setting.letter_count + 1):
        unseen[tile] = max(unseen[tile], 0)
    if not bag_size:
        value_last_tiles(setting, model, rack, unseen, values)
        return
    count: i32 = 1 << rack.size
    memcpy(values, kept_values, count * sizeof(i32))
    if model.is_additive and model.order >= 2:
        add_draws(setting, model, rack, unseen, bag_size, values)
    values[count - 1] = PASSING


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def add_draws(
    setting: pointer[Setting],
    model: pointer[Model],
    rack: pointer[Rack],
    unseen: p_i32,
    bag_size: i32,
    values: p_i32,
) -> void:
    """Add what each draw gains from the unseen tiles being unlike a full bag."""
    unseen_count: i64 = 0
    for tile in range(setting.letter_count + 1):
        unseen_count += unseen[tile]
    excess = declare(i64x64)
    alone: i64 = 0
    for tile in range(setting.letter_count + 1):
        excess[tile] = unseen[tile] * setting.tile_count - setting.counts[tile] * unseen_count
        alone += excess[tile] * model.terms[model.starts[1] + tile]
    scale = max(unseen_count, 1) * setting.tile_count
    gains = declare(BySubset)
    gains[0] = alone // scale
    pairs = address(model.terms[model.starts[2]])
    for i in range(rack.size):
        kept: i32 = rack.tiles[i]
        beside: i64 = 0
        for tile in range(setting.letter_count + 1):
            beside += excess[tile] * pairs[min(tile, kept) + model.steps[1][max(tile, kept)]]
        gain: i32 = beside // scale
        for subset in range(1 << i):
            gains[(1 << i) + subset] = gains[subset] + gain
    for subset in range(1 << rack.size):
        values[subset] += gains[subset] * min(rack.size - popcount(subset), bag_size)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def value_last_tiles(
    setting: pointer[Setting],
    model: pointer[Model],
    rack: pointer[Rack],
    unseen: p_i32,
    values: p_i32,
) -> void:
    if not setting.going_out:
        memset(values, 0, sizeof(i32) << rack.size)
        return
    values[0] = STAYING_IN
    for i in range(rack.size):
        tile = rack.tiles[i]
        alone = model.terms[model.starts[1] + tile] if model.order else 0
        value = LAST_TILE + LAST_POINT * setting.values[tile] + alone // LAST_SHARE
        for subset in range(1 << i):
            values[(1 << i) + subset] = values[subset] + value
    other_points: i64 = 0
    for letter in range(1, setting.letter_count + 1):
        other_points += unseen[letter] * setting.values[letter]
    if rack.size:
        values[0] = 2 * POINT * min(other_points, MOST_OTHER_POINTS)
