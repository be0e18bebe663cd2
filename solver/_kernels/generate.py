"""Every play in a lane, by walking the GADDAG out from each anchor: left first, then right.

A play belongs to the first anchor that it covers, so the walk left stops short of other anchors.
"""

import cython
from cython import address, bint, cast, pointer, sizeof, void
from cython.cimports.lexicon._kernels.basics import bit, i32, i64, lowest, u32, u64
from cython.cimports.lexicon._kernels.flat import is_word, next_link, next_tiles, step
from cython.cimports.libc.stdlib import realloc
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.solver._kernels.generate import Tally, Walker
from cython.cimports.solver._kernels.layout import (
    BLANK,
    BLANKED,
    LETTER,
    MAX_RACK,
    SEPARATOR,
    Grid,
    Lane,
    Play,
    PlayList,
    Rack,
    Setting,
    Square,
    anchors,
    has,
    locate,
)


def list_lane(
    setting: pointer[Setting],
    lane: pointer[Lane],
    number: i32,
    rack: pointer[Rack],
    found: pointer[PlayList],
) -> i32:
    """Add the plays of a lane to `found`."""
    remaining = anchors(lane)
    if not remaining:
        return 0
    walker = cython.declare(Walker)
    memset(address(walker), 0, sizeof(Walker))
    walker.setting, walker.gaddag = setting, setting.gaddag
    walker.lane, walker.number, walker.found = lane, number, found
    walker.open_left = ~(remaining | lane.filled | lane.walls)
    letters: u64 = 0
    for i in range(rack.size):
        walker.counts[rack.tiles[i]] += 1
        letters |= bit(rack.tiles[i])
    while remaining:
        start_at(address(walker), lowest(remaining), letters)
        remaining &= remaining - 1
    if walker.out_of_memory:
        with cython.gil:
            raise MemoryError
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def start_at(walker: pointer[Walker], anchor: i32, letters: u64) -> void:
    """Read the tiles beside the anchor first, since they rule out the most."""
    lane = walker.lane
    if not lane.squares[anchor].allowed & usable(letters):
        return
    tally = Tally(0, 0, 1)
    walker.start = MAX_RACK
    walker.first = anchor
    if has(lane.filled, anchor - 1):
        tally.word = lane.runs[anchor - 1].score
        link = step(walker.gaddag, lane.runs[anchor - 1].link, SEPARATOR)
        extend_right(walker, anchor, link, letters, MAX_RACK, tally)
    elif has(lane.filled, anchor + 1):
        tally.word = lane.runs[anchor + 1].score
        walker.turn = lane.runs[anchor + 1].last + 1
        extend_left(walker, anchor, lane.runs[anchor + 1].link, letters, MAX_RACK - 1, tally)
    else:
        walker.turn = anchor + 1
        extend_left(walker, anchor, walker.setting.root, letters, MAX_RACK - 1, tally)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def usable(letters: u64) -> u64:
    """The letters that a rack can put down: any of them while it has a blank."""
    return (letters | -(letters & bit(BLANK))) & ~bit(BLANK)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def take(walker: pointer[Walker], letters: u64, tile: u32) -> u64:
    """Take a tile off the rack, and give the kinds of tile that remain."""
    walker.counts[tile] -= 1
    return letters ^ cast(u64, walker.counts[tile] == 0) << tile


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def with_tile(tally: Tally, square: pointer[Square], value: i32) -> Tally:
    value *= square.letter_multiplier
    tally.word += value
    tally.cross += (square.cross_score + value) * square.cross_multiplier
    tally.multiplier *= square.word_multiplier
    return tally


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def extend_left(
    walker: pointer[Walker], at: i32, link: u32, letters: u64, slot: i32, tally: Tally
) -> void:
    square = address(walker.lane.squares[at])
    tiles = next_tiles(walker.gaddag, link)
    candidates = tiles & square.allowed & usable(letters)
    while candidates:
        letter = lowest(candidates)
        candidates &= candidates - 1
        onwards = next_link(walker.gaddag, link, tiles, letter)
        if letters & bit(letter):
            walker.placed[slot] = letter
            scored = with_tile(tally, square, walker.setting.values[letter])
            after_left(walker, at, onwards, take(walker, letters, letter), slot, scored)
            walker.counts[letter] += 1
        if letters & bit(BLANK):
            walker.placed[slot] = BLANKED + letter
            scored = with_tile(tally, square, 0)
            after_left(walker, at, onwards, take(walker, letters, BLANK), slot, scored)
            walker.counts[BLANK] += 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def after_left(
    walker: pointer[Walker], at: i32, link: u32, letters: u64, slot: i32, tally: Tally
) -> void:
    """The word may end here, turn to the right, or grow further left."""
    walker.start = slot
    walker.first = at
    if is_word(link):
        record(walker, MAX_RACK, tally)
    tiles = next_tiles(walker.gaddag, link)
    spare = usable(letters)
    if tiles & bit(SEPARATOR) and walker.lane.squares[walker.turn].allowed & spare:
        onwards = next_link(walker.gaddag, link, tiles, SEPARATOR)
        extend_right(walker, walker.turn, onwards, letters, MAX_RACK, tally)
    if tiles & spare and has(walker.open_left, at - 1):
        extend_left(walker, at - 1, link, letters, slot - 1, tally)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def extend_right(
    walker: pointer[Walker], at: i32, link: u32, letters: u64, slot: i32, tally: Tally
) -> void:
    lane = walker.lane
    square = address(lane.squares[at])
    tiles = next_tiles(walker.gaddag, link)
    candidates = tiles & square.allowed & usable(letters)
    beyond = at + 1
    if has(lane.filled, beyond):
        tally.word += lane.runs[beyond].score
        beyond = lane.runs[beyond].last + 1
    while candidates:
        letter = lowest(candidates)
        candidates &= candidates - 1
        onwards = next_link(walker.gaddag, link, tiles, letter)
        through = at + 1
        while through < beyond and onwards:
            onwards = step(walker.gaddag, onwards, lane.squares[through].tile & LETTER)
            through += 1
        if not onwards:
            continue
        if letters & bit(letter):
            walker.placed[slot] = letter
            scored = with_tile(tally, square, walker.setting.values[letter])
            after_right(walker, beyond, onwards, take(walker, letters, letter), slot + 1, scored)
            walker.counts[letter] += 1
        if letters & bit(BLANK):
            walker.placed[slot] = BLANKED + letter
            scored = with_tile(tally, square, 0)
            after_right(walker, beyond, onwards, take(walker, letters, BLANK), slot + 1, scored)
            walker.counts[BLANK] += 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def after_right(
    walker: pointer[Walker], at: i32, link: u32, letters: u64, slot: i32, tally: Tally
) -> void:
    if is_word(link):
        record(walker, slot, tally)
    if next_tiles(walker.gaddag, link) & walker.lane.squares[at].allowed & usable(letters):
        extend_right(walker, at, link, letters, slot, tally)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def record(walker: pointer[Walker], stop: i32, tally: Tally) -> void:
    setting, found = walker.setting, walker.found
    count = stop - walker.start
    is_down: bint = walker.number >= setting.rows
    if count == 1 and is_down and walker.lane.squares[walker.first].cross_multiplier:
        return  # one tile that makes words both ways is found across
    if found.count == found.room:
        larger = realloc(found.plays, (2 * found.room + 2048) * sizeof(Play))
        if not larger:
            walker.out_of_memory = True
            return
        found.plays = cast(pointer[Play], larger)
        found.room = 2 * found.room + 2048
    play = address(found.plays[found.count])
    found.count += 1
    play.score = cast(i64, tally.word) * tally.multiplier + tally.cross
    play.score += setting.bingo if count == setting.rack_size else 0
    play.count = count
    locate(play, setting, walker.number, walker.first)
    memcpy(play.tiles, address(walker.placed[walker.start]), sizeof(play.tiles))


def list_all(
    setting: pointer[Setting], grid: pointer[Grid], rack: pointer[Rack], found: pointer[PlayList]
) -> i32:
    for number in range(setting.rows + setting.cols):
        list_lane(setting, address(grid.lanes[number]), number, rack, found)
    return 0
