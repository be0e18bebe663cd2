"""Putting tiles on a grid, and keeping its runs and cross-checks up to date."""

import cython
from cython import address, bint, declare, pointer, sizeof, void
from cython.cimports.lexicon._kernels.basics import bit, i32, lowest, p_u8, p_u32, u8, u32, u64
from cython.cimports.lexicon._kernels.flat import (
    expect,
    is_word,
    links,
    next_link,
    next_tiles,
    step,
    step_without_branch,
)
from cython.cimports.libc.string import memcpy
from cython.cimports.solver._kernels.grid import Reading, Readings
from cython.cimports.solver._kernels.layout import (
    BLANK,
    BLANKED,
    LETTER,
    MAX_SIDE,
    SEPARATOR,
    Grid,
    Lane,
    Play,
    Run,
    Setting,
    Square,
    has,
)


def note_hooks(setting: pointer[Setting]) -> void:
    for letter in range(1, setting.letter_count + 1):
        link = step(setting.gaddag, setting.root, letter)
        setting.hooks_before[letter] = word_enders(setting.gaddag, link)
        onwards = step(setting.gaddag, link, SEPARATOR)
        setting.hooks_after[letter] = word_enders(setting.gaddag, onwards)


def copy_grid(setting: pointer[Setting], grid: pointer[Grid], source: pointer[Grid]) -> void:
    unused = 2 * MAX_SIDE - setting.rows - setting.cols
    memcpy(grid, source, sizeof(Grid) - unused * sizeof(Lane))


def restore(grid: pointer[Grid], source: pointer[Grid], changed: u64) -> void:
    """Undo plays on a copy of a grid, given the lanes that they changed."""
    grid.tile_count = source.tile_count
    memcpy(grid.played, source.played, sizeof(grid.played))
    while changed:
        grid.lanes[lowest(changed)] = source.lanes[lowest(changed)]
        changed &= changed - 1


def load(setting: pointer[Setting], grid: pointer[Grid], cells: p_u8) -> void:
    """Set up a grid from a tile or 0 for each square, row by row."""
    copy_grid(setting, grid, address(setting.empty))
    for row in range(setting.rows):
        filled: u32 = 0
        for col in range(setting.cols):
            filled |= (cells[row * setting.cols + col] != 0) << col
        while filled:
            col = lowest(filled)
            filled &= filled - 1
            put(setting, grid, row, col, cells[row * setting.cols + col])
    note_all_runs(setting, grid)
    for number in range(setting.rows + setting.cols):
        lane = address(grid.lanes[number])
        gaps = (lane.filled << 1 | lane.filled >> 1) & ~(lane.filled | lane.walls)
        while gaps:
            note_gap(setting, grid, number, lowest(gaps))
            gaps &= gaps - 1


def place(setting: pointer[Setting], grid: pointer[Grid], play: pointer[Play]) -> u64:
    """Make a play, and give a mask of the lanes that it changes.

    Only the cross-checks at the ends of the words that it forms need work.
    """
    number: i32 = setting.rows + play.col if play.down else play.row
    first: i32 = 1 + (play.row if play.down else play.col)
    lane = address(grid.lanes[number])
    at = first
    changed: u64 = 0
    for i in range(play.count):
        while has(lane.filled, at):
            at += 1
        row: i32 = at - 1 if play.down else play.row
        col: i32 = play.col if play.down else at - 1
        put(setting, grid, row, col, play.tiles[i])
        if play.down:
            changed |= refresh(setting, grid, row, col + 1)
        else:
            changed |= refresh(setting, grid, setting.rows + col, row + 1)
    return changed | refresh(setting, grid, number, first)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def put(setting: pointer[Setting], grid: pointer[Grid], row: i32, col: i32, tile: u8) -> void:
    if grid.tile_count == 0:
        grid.lanes[setting.start_row].touched = 0
        grid.lanes[setting.rows + setting.start_col].touched = 0
    grid.tile_count += 1
    grid.played[BLANK if tile >= BLANKED else tile] += 1
    fill(address(grid.lanes[row]), col + 1, tile)
    fill(address(grid.lanes[setting.rows + col]), row + 1, tile)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def fill(lane: pointer[Lane], at: i32, tile: u8) -> void:
    lane.filled |= bit(at)
    lane.squares[at] = Square(bit(tile & LETTER), 0, tile, 1, 1, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def refresh(setting: pointer[Setting], grid: pointer[Grid], number: i32, at: i32) -> u64:
    """Note the run through a square, and the gaps at its ends. Give the lanes that changed."""
    lane = address(grid.lanes[number])
    while has(lane.filled, at + 1):
        at += 1
    run = no_run(setting, at)
    while read_back(setting, lane, address(run)):
        pass
    changed = bit(number)
    for side in range(2):
        gap = at + 1 if side else lane.runs[at].first - 1
        if not has(lane.walls, gap):
            note_gap(setting, grid, number, gap)
            changed |= bit(gap - 1 + (setting.rows if number < setting.rows else 0))
    return changed


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def note_all_runs(setting: pointer[Setting], grid: pointer[Grid]) -> void:
    """Read all of them a tile at a time, so that their cache misses overlap."""
    readings = declare(Readings)
    count: i32 = 0
    for number in range(setting.rows + setting.cols):
        lane = address(grid.lanes[number])
        ends = lane.filled & ~(lane.filled >> 1)
        while ends:
            readings[count] = Reading(lane, no_run(setting, lowest(ends)))
            count += 1
            ends &= ends - 1
    while count:
        size, count = count, 0
        for i in range(size):
            readings[count] = readings[i]
            count += read_back(setting, readings[count].lane, address(readings[count].run))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def no_run(setting: pointer[Setting], last: i32) -> Run:
    return Run(0, setting.root, 0, last + 1, last)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def read_back(setting: pointer[Setting], lane: pointer[Lane], run: pointer[Run]) -> bint:
    """Add the tile before a run to it, and note the run. Say whether there is another tile."""
    run.first -= 1
    tile = lane.squares[run.first].tile
    run.link = step_without_branch(setting.gaddag, run.link, tile & LETTER)
    expect(setting.gaddag, run.link)
    run.key += setting.keys[tile & LETTER]
    run.score += setting.values[tile]
    lane.runs[run.first] = lane.runs[run.last] = run[0]
    return has(lane.filled, run.first - 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def note_gap(setting: pointer[Setting], grid: pointer[Grid], number: i32, at: i32) -> void:
    """An empty square beside tiles of this lane has a cross word for plays in the other lane."""
    lane = address(grid.lanes[number])
    is_row: bint = number < setting.rows
    other = address(grid.lanes[setting.rows + at - 1 if is_row else at - 1])
    crossing: i32 = 1 + (number if is_row else number - setting.rows)
    other.touched |= bit(crossing)
    square = address(other.squares[crossing])
    square.allowed = cross_check(setting, lane, at)
    square.cross_multiplier = square.word_multiplier
    square.cross_score = (lane.runs[at - 1].score if has(lane.filled, at - 1) else 0) + (
        lane.runs[at + 1].score if has(lane.filled, at + 1) else 0
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def cross_check(setting: pointer[Setting], lane: pointer[Lane], at: i32) -> u64:
    """The letters that make a word with the runs on either side of an empty square."""
    gaddag = setting.gaddag
    before, after = address(lane.runs[at - 1]), address(lane.runs[at + 1])
    if not has(lane.filled, at - 1):
        if after.last == at + 1:
            return setting.hooks_before[lane.squares[at + 1].tile & LETTER]
        return word_enders(gaddag, after.link)
    if not has(lane.filled, at + 1) and before.first == at - 1:
        return setting.hooks_after[lane.squares[at - 1].tile & LETTER]
    onwards = step(gaddag, before.link, SEPARATOR)
    if not has(lane.filled, at + 1):
        return word_enders(gaddag, onwards)
    tiles = next_tiles(gaddag, onwards)
    candidates = tiles & next_tiles(gaddag, after.link)
    allowed: u64 = 0
    while candidates:
        letter = lowest(candidates)
        candidates &= candidates - 1
        link = next_link(gaddag, onwards, tiles, letter)
        for i in range(at + 1, after.last + 1):
            link = step(gaddag, link, lane.squares[i].tile & LETTER)
        if is_word(link):
            allowed |= bit(letter)
    return allowed & setting.letters


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def word_enders(gaddag: p_u32, link: u32) -> u64:
    """The letters that complete a word in one step."""
    tiles = next_tiles(gaddag, link)
    onwards = links(gaddag, link)
    enders: u64 = 0
    while tiles:
        enders |= (tiles & -tiles) * is_word(onwards[0])
        tiles &= tiles - 1
        onwards = address(onwards[1])
    return enders & ~bit(SEPARATOR)
