"""Radix sort, which is several times as fast as comparing for the hundreds of plays of a turn."""

import cython
from cython import address, cast, declare, pointer, size_t, sizeof
from cython.cimports.lexicon._kernels.basics import all_if, i32, i64, resized, u32x256, u64
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memset
from cython.cimports.solver._kernels.layout import MAX_RACK, MAX_SIDE, Play, PlayList
from cython.cimports.solver._kernels.sorting import Keyed

DIGIT_BITS = declare(cython.const[i32], 8)
DIGITS = declare(cython.const[i32], 256)
TILE_BITS = declare(cython.const[i32], 7)
SQUARES = declare(cython.const[u64], 2048)  # more than there are, counting both directions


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
