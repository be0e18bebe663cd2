"""Radix sort, which is several times as fast as comparing for the hundreds of plays of a turn."""

import cython
from cython import address, bint, cast, declare, pointer, size_t, sizeof
from cython.cimports.lexicon._kernels.basics import (
    all_if,
    bit,
    i32,
    i64,
    p_u64,
    resized,
    u32x256,
    u64,
)
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memset
from cython.cimports.solver._kernels.choice import Choice, Turn, is_option, playing, without_playing
from cython.cimports.solver._kernels.generate import list_plays
from cython.cimports.solver._kernels.hand import is_first_way, repeats
from cython.cimports.solver._kernels.layout import ALL_LANES, MAX_RACK, MAX_SIDE, Play, PlayList
from cython.cimports.solver._kernels.sorting import Keyed

DIGIT_BITS = declare(cython.const[i32], 8)
DIGITS = declare(cython.const[i32], 256)
TILE_BITS = declare(cython.const[i32], 7)
SQUARES = declare(cython.const[u64], 2048)  # more than there are, counting both directions


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def sort(items: pointer[Keyed], count: size_t) -> pointer[Keyed]:
    """Stably, by rising key. `items` has room for twice the count: give the half that is sorted."""
    varying: u64 = 0
    i: size_t
    for i in range(count):
        varying |= items[i].key ^ items[0].key
    source: pointer[Keyed] = items
    target: pointer[Keyed] = address(items[count])
    starts = declare(u32x256)
    shift: i32 = 0
    while varying:
        if not varying & 1:
            varying >>= 1
            shift += 1
            continue
        memset(starts, 0, sizeof(starts))
        for i in range(count):
            starts[source[i].key >> shift & DIGITS - 1] += 1
        total: size_t = 0
        for digit in range(DIGITS):
            starts[digit], total = total, total + starts[digit]
        for i in range(count):
            start = address(starts[source[i].key >> shift & DIGITS - 1])
            target[start[0]] = source[i]
            start[0] += 1
        source, target = target, source
        varying >>= DIGIT_BITS
        shift += DIGIT_BITS
    return source


def sort_plays(found: pointer[PlayList]) -> cython.int:
    """Into the order of `compare`: by the later tiles, and then by score, square and first tile."""
    items = cast(pointer[Keyed], resized(cython.NULL, 3 * found.count, sizeof(Keyed)))
    try:
        plays = cast(pointer[Play], resized(cython.NULL, found.count, sizeof(Play)))
        top: i64 = 0
        i: size_t
        for i in range(found.count):
            top = max(top, found.plays[i].score)
            items[i] = Keyed(later_tiles(address(found.plays[i])), i)
        order = sort(items, found.count)
        for i in range(found.count):
            play = address(found.plays[order[i].index])
            square: u64 = (play.down * MAX_SIDE + play.row) * MAX_SIDE + play.col
            order[i].key = ((top - play.score) * SQUARES + square) << TILE_BITS | play.tiles[0]
        order = sort(order, found.count)
        for i in range(found.count):
            plays[i] = found.plays[order[i].index]
        free(found.plays)
        found.plays, found.room = plays, found.count
    finally:
        free(items)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def later_tiles(play: pointer[Play]) -> u64:
    key: u64 = 0
    for i in range(1, MAX_RACK):
        key = key << TILE_BITS | play.tiles[i] & all_if(i < play.count)
    return key


def rank_choices(
    turn: pointer[Turn], has_plays: bint, has_exchanges: bint, total: p_u64
) -> pointer[Choice]:
    """The pass and those other choices, in the order of `is_better`. The caller frees them."""
    found, rack = PlayList(cython.NULL, 0, 0), address(turn.rack)
    choices: pointer[Choice] = cython.NULL
    items: pointer[Keyed] = cython.NULL
    i: size_t
    try:
        # In that order but for equity, so that a stable sort does the rest.
        list_plays(turn.setting, turn.grid, ALL_LANES if has_plays else 0, rack, address(found))
        sort_plays(address(found))
        count: size_t = found.count
        choices = cast(pointer[Choice], resized(choices, count + bit(rack.size), sizeof(Choice)))
        for i in range(count):
            choices[i] = playing(turn, address(found.plays[i]))
        for kept in range(0 if has_exchanges else bit(rack.size) - 1, bit(rack.size)):
            if is_first_way(kept, repeats(rack)) and is_option(turn, kept):
                choices[count] = without_playing(turn, kept)
                count += 1
        items = cast(pointer[Keyed], resized(items, 2 * count, sizeof(Keyed)))
        top: i64 = choices[0].equity
        for i in range(count):
            top = max(top, choices[i].equity)
        for i in range(count):
            items[i] = Keyed(top - choices[i].equity, i)
        order = sort(items, count)
        ranked = cast(pointer[Choice], resized(cython.NULL, count, sizeof(Choice)))
        for i in range(count):
            ranked[i] = choices[order[i].index]
        total[0] = count
    finally:
        free(found.plays)
        free(choices)
        free(items)
    return ranked
