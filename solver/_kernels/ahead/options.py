"""The plays open to each side in an endgame, kept up to date lane by lane."""

import cython
from cython import address, bint, cast, declare, pointer, sizeof, void
from cython.cimports.lexicon._kernels.basics import (
    bit,
    halves,
    i32,
    i32x64,
    lowest,
    resized,
    scramble,
    u16,
    u32,
    u64,
)
from cython.cimports.libc.string import memset
from cython.cimports.solver._kernels.ahead.options import (
    COUNT_BITS,
    MOST_OUTS,
    ROW_STRIDE,
    Option,
    Options,
    OutPlays,
    Side,
    Tiles,
    minus,
    plus,
)
from cython.cimports.solver._kernels.anagrams import letter_key
from cython.cimports.solver._kernels.generate import list_plays
from cython.cimports.solver._kernels.layout import (
    BLANK,
    BLANKED,
    MAX_SIDE,
    Grid,
    Play,
    PlayList,
    Rack,
    Setting,
    has,
)

GUARDS = declare(cython.const[u64], 0x2108421084210)  # the top bit of each count
NAME_BASE = declare(cython.const[u64], 131)  # a prime above any tile


def number_tiles(side: pointer[Side], setting: pointer[Setting], rack: pointer[Rack]) -> Tiles:
    """Set up a side, and give all its tiles."""
    side.rack, side.keys[0] = rack[0], 0
    held = Tiles(0, 0, 0)
    kinds: i32 = 0
    for i in range(rack.size):
        tile = rack.tiles[i]
        one = address(side.each[tile])
        if i == 0 or tile != rack.tiles[i - 1]:
            one[0] = Tiles(bit(COUNT_BITS * kinds), held.number + 1, setting.values[tile])
            kinds += 1
        for number in range(held.number + 1, held.number + one.number + 1):
            side.keys[number] = side.keys[number - one.number] + letter_key(tile)
        held = plus(held, one[0])
    return held


def option_of(
    play: pointer[Play], setting: pointer[Setting], grid: pointer[Grid], side: pointer[Side]
) -> Option:
    option = Option(play[0], Tiles(0, 0, 0), 0, 0, 0)
    first: i32 = 1 + (play.col if play.lane < setting.rows else play.row)
    free_squares = ~grid.lanes[play.lane].filled & -bit(first)
    name: u64 = play.lane * MAX_SIDE + first
    for i in range(play.count):
        tile = play.tiles[i]
        option.tiles = plus(option.tiles, side.each[BLANK if tile > BLANKED else tile])
        option.squares |= free_squares & -free_squares
        free_squares &= free_squares - 1
        name = name * NAME_BASE + tile
    if play.lane < setting.rows:
        option.area = halves(bit(play.lane + 1), option.squares)
    else:
        option.area = halves(option.squares, bit(play.lane - setting.rows + 1))
    option.name = max(cast(u16, scramble(name)), 1)
    return option


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def holds(held: Tiles, wanted: Tiles) -> bint:
    """A count that is too small borrows from its guard bit."""
    return (held.counts | GUARDS) - wanted.counts & GUARDS == GUARDS


def rack_of(side: pointer[Side], tiles: Tiles) -> Rack:
    rack = side.rack
    rack.size = 0
    for i in range(side.rack.size):
        one = side.each[side.rack.tiles[i]]
        if holds(tiles, one):
            tiles = minus(tiles, one)
            rack.tiles[rack.size] = side.rack.tiles[i]
            rack.size += 1
    return rack


def update_options(
    options: pointer[Options],
    before: pointer[Options],
    changed: u64,
    setting: pointer[Setting],
    grid: pointer[Grid],
    side: pointer[Side],
    held: Tiles,
    scratch: pointer[PlayList],
) -> i32:
    """List afresh the lanes that changed. The others keep the plays that the rack still allows."""
    rack = rack_of(side, held)
    scratch.count = 0
    list_plays(setting, grid, changed, address(rack), scratch)
    make_room(options, before.count + scratch.count)
    count: i32 = 0
    for i in range(before.count):
        options.all[count] = before.all[i]
        count += holds(held, before.all[i].tiles) & ~(changed >> before.all[i].play.lane) & 1
    for i in range(cast(i32, scratch.count)):
        options.all[count + i] = option_of(address(scratch.plays[i]), setting, grid, side)
    options.count = count + scratch.count
    return 0


def make_room(options: pointer[Options], count: i32) -> i32:
    if count >= options.room:
        options.all = cast(pointer[Option], resized(options.all, 2 * count + 64, sizeof(Option)))
        options.room = 2 * count + 64
    return 0


def find_outs(
    outs: pointer[OutPlays],
    options: pointer[Options],
    setting: pointer[Setting],
    grid: pointer[Grid],
    held: Tiles,
) -> void:
    """A play keeps its words and score unless a tile lands on it, or at the end of one of them."""
    # 1. Keep the best out plays, by insertion sort.
    best = declare(i32x64)
    outs.count = 0
    for i in range(options.count):
        if options.all[i].tiles.counts == held.counts:
            score = options.all[i].play.score
            j = outs.count
            while j > 0 and options.all[best[j - 1]].play.score < score:
                best[j] = best[j - 1]
                j -= 1
            best[j] = i
            outs.count = min(outs.count + 1, MOST_OUTS)
    # 2. Mark the squares that block each.
    if outs.count:
        memset(outs.blocked, 0, (setting.rows + 2) * ROW_STRIDE * sizeof(u32))
    for i in range(outs.count):
        option = address(options.all[best[i]])
        outs.scores[i] = option.play.score
        is_row: bint = option.play.lane < setting.rows
        crossing = 1 + (option.play.lane if is_row else option.play.lane - setting.rows)
        first_across = setting.rows if is_row else 0
        squares = option.squares
        while squares:
            at = lowest(squares)
            squares &= squares - 1
            outs.blocked[square_of(setting, option.play.lane, at)] |= bit(i)
            mark_hooks(outs, setting, grid, option.play.lane, at, bit(i))
            mark_hooks(outs, setting, grid, first_across + at - 1, crossing, bit(i))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def mark_hooks(
    outs: pointer[OutPlays],
    setting: pointer[Setting],
    grid: pointer[Grid],
    number: i32,
    at: i32,
    out: u32,
) -> void:
    lane = address(grid.lanes[number])
    first: i32 = lane.runs[at - 1].first if has(lane.filled, at - 1) else at
    last: i32 = lane.runs[at + 1].last if has(lane.filled, at + 1) else at
    outs.blocked[square_of(setting, number, first - 1)] |= out
    outs.blocked[square_of(setting, number, last + 1)] |= out


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def square_of(setting: pointer[Setting], number: i32, at: i32) -> i32:
    if number < setting.rows:
        return (number + 1) * ROW_STRIDE + at
    return at * ROW_STRIDE + number - setting.rows + 1


def blocks(outs: pointer[OutPlays], setting: pointer[Setting], option: pointer[Option]) -> u32:
    """The out plays that this play may block."""
    blocked: u32 = 0
    squares = option.squares
    while squares:
        blocked |= outs.blocked[square_of(setting, option.play.lane, lowest(squares))]
        squares &= squares - 1
    return blocked
