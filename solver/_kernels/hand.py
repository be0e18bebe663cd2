"""The subsets of a rack: their points, and which make a word alone or with one more letter."""

import cython
from cython import address, cast, declare, pointer, sizeof, void
from cython.cimports.lexicon._kernels.basics import (
    bit,
    i32,
    p_u32,
    p_u64,
    u32,
    u32x256,
    u64,
)
from cython.cimports.libc.string import memset
from cython.cimports.solver._kernels.anagrams import FOLDED, completions
from cython.cimports.solver._kernels.hand import (
    HALF,
    INDEXED_BLANKS,
    INDEXED_RACK,
    MANY_OLD,
    NO_OLD,
    ONE_OLD,
    PLAYABLE,
    BitMatrix,
    Hand,
    Subsets,
    both,
    either,
    folded,
)
from cython.cimports.solver._kernels.layout import BLANK, Rack, Setting

ALL = declare(cython.const[u64], -1)


def study(hand: pointer[Hand], setting: pointer[Setting], rack: pointer[Rack]) -> void:
    has_few_blanks: cython.bint = rack.size <= INDEXED_BLANKS or rack.tiles[INDEXED_BLANKS] != BLANK
    hand.is_indexed = setting.index != cython.NULL and rack.size <= INDEXED_RACK and has_few_blanks
    if not hand.is_indexed:
        return
    add_up(hand, setting, rack)
    # All the look-ups come together, so that their cache misses overlap.
    completing = declare(u32x256)
    memset(completing, 0, PLAYABLE * sizeof(u32))
    for subset in range(hand.everything + 1):
        completing[subset] = completions(setting.index, hand.keys[subset])
    note_sizes(hand, rack)
    note_words(hand, rack, completing)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def add_up(hand: pointer[Hand], setting: pointer[Setting], rack: pointer[Rack]) -> void:
    """Each tile doubles the subsets: those before it, and the same again with it."""
    hand.everything = bit(rack.size) - 1
    hand.keys[0] = hand.points[0] = hand.dearest[0] = hand.blanks = 0
    hand.meeting[0] = Subsets(0, 0)
    memset(hand.tiles, 0, sizeof(hand.tiles))
    for i in range(rack.size):
        tile = rack.tiles[i]
        key, value, with_it = setting.keys[tile], setting.values[tile], holding(i)
        hand.blanks |= (tile == BLANK) << i
        hand.tiles[i] = bit(tile)
        half: i32 = 1 << i
        for smaller in range(half):
            hand.keys[half + smaller] = hand.keys[smaller] + key
            hand.points[half + smaller] = hand.points[smaller] + value
            hand.dearest[half + smaller] = max(hand.dearest[smaller], value)
            hand.meeting[half + smaller] = either(hand.meeting[smaller], with_it)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def holding(place: i32) -> Subsets:
    """The subsets that have the tile at this place: runs of 2 ** place bits, off then on."""
    if place == INDEXED_RACK - 1:
        return Subsets(0, ALL)
    pattern: u64 = ~(ALL // (bit(1 << place) + 1))
    return Subsets(pattern, pattern)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def joined(subsets: Subsets, place: i32) -> Subsets:
    """Subsets of the tiles before this place, each with the tile at it added."""
    if place == INDEXED_RACK - 1:
        return Subsets(0, subsets.low)
    return Subsets((subsets.low & bit(1 << place) - 1) << (1 << place), 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def note_sizes(hand: pointer[Hand], rack: pointer[Rack]) -> void:
    """Of equal tiles a play takes the last, so that its leave is a first way."""
    memset(hand.sized, 0, sizeof(hand.sized))
    hand.sized[0].low = 1
    for i in range(rack.size):
        is_repeat: cython.bint = i > 0 and rack.tiles[i] == rack.tiles[i - 1]
        bound: u64 = hand.meeting[1 << i - 1].low if is_repeat else 0
        for size in reversed(range(i + 1)):
            hand.sized[size + 1] = either(hand.sized[size + 1], joined(hand.sized[size], i))
            hand.sized[size].low &= ~bound


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def note_words(hand: pointer[Hand], rack: pointer[Rack], completing: p_u32) -> void:
    """Turn the letters that complete each subset into the subsets that each letter completes."""
    matrix = declare(BitMatrix)
    for row in range(HALF):
        matrix[row] = completing[row] | cast(u64, completing[HALF + row]) << FOLDED + 1
    transpose(matrix)
    with_blank, completed = hand.meeting[hand.blanks], Subsets(0, 0)
    for letter in range(FOLDED + 1):
        through = Subsets(matrix[letter], matrix[FOLDED + 1 + letter])
        hand.fitting[ONE_OLD + letter] = either(through, with_blank)
        completed = either(completed, through)
    hand.fitting[MANY_OLD] = Subsets(ALL, ALL)
    # A blank adds nothing to a key, so a subset with one is a word if any letter completes it.
    words = both(with_blank, completed)
    for i in range(rack.size):
        if rack.tiles[i] != BLANK:
            before = Subsets(matrix[rack.tiles[i] & FOLDED] & ~with_blank.low, 0)
            words = either(words, joined(before, i))
        elif i:
            words = either(words, both(hand.meeting[1 << i], hand.meeting[(1 << i) - 1]))
    hand.fitting[NO_OLD] = words
    note_fitting_sizes(hand, NO_OLD)
    for old in range(ONE_OLD, MANY_OLD + 1):
        note_fitting_sizes(hand, old)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def note_fitting_sizes(hand: pointer[Hand], old: i32) -> void:
    sizes: u32 = 0
    for size in range(1, INDEXED_RACK + 1):
        sizes |= (folded(both(hand.fitting[old], hand.sized[size])) != 0) << size
    hand.fitting_sizes[old] = sizes


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def transpose(rows: p_u64) -> void:
    """Swap the off-diagonal quarters of a square of bits, then those of each quarter, and so on."""
    for step in range(INDEXED_RACK - 1):
        width: i32 = 1 << step
        right = ~holding(step).low
        for block in range(HALF >> step + 1):
            upper = address(rows[2 * width * block])
            for row in range(width):
                swapped = (upper[row] >> width ^ upper[row + width]) & right
                upper[row] ^= swapped << width
                upper[row + width] ^= swapped
