"""Where Python values become kernel data and back. Everything that comes in is checked here."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.lexicon._kernels.basics import bit, i32, p_u8, p_u32, u8, u32
from cython.cimports.libc.stdlib import free, qsort
from cython.cimports.solver._kernels.generate import list_lane
from cython.cimports.solver._kernels.grid import load, note_hooks
from cython.cimports.solver._kernels.layout import (
    BLANKED,
    CODES,
    LETTER,
    MAX_RACK,
    MAX_SIDE,
    Grid,
    Lane,
    Play,
    PlayList,
    Rack,
    Setting,
    compare,
)

from solver import _move
from solver._errors import NotationError, SolverError
from solver._rules import Rules


@cython.final
@cython.cclass
class Engine:
    """Rules and a sound GADDAG table. A search keeps its scratch space on its own stack."""

    if TYPE_CHECKING:
        setting: Setting
        placements: dict[int, _move.Placement]

    def __init__(self, rules: Rules, gaddag: bytes) -> None:
        setting = address(self.setting)
        setting.rows, setting.cols = rules.rows, rules.cols
        setting.start_row, setting.start_col = rules.start
        setting.letter_count = len(rules.alphabet)
        setting.rack_size = rules.rack_size
        setting.bingo = rules.bingo
        if max(setting.rows, setting.cols) > MAX_SIDE or setting.rack_size > MAX_RACK:
            raise SolverError("the board or the rack is too large")
        if setting.letter_count >= CODES:
            raise SolverError("the alphabet is too large")
        self.rules = rules
        self.gaddag = gaddag
        self.tiles = ("?", *rules.alphabet)
        self.codes = {tile: code for code, tile in enumerate(self.tiles)}
        self.placements = {}
        setting.gaddag = cast(p_u32, cast(cython.p_char, gaddag))
        setting.root = setting.gaddag[2]
        for code in range(1, setting.letter_count + 1):
            setting.values[code] = rules.values[self.tiles[code]]
            setting.letters |= bit(code)
        lay_out(setting, rules)
        note_hooks(setting)

    def read_board(self, board: Any, grid: pointer[Grid]) -> i32:
        cells: bytes = board._cells
        codes = cast(p_u8, cast(cython.p_char, cells))
        if len(cells) != self.setting.rows * self.setting.cols:
            raise SolverError("the board does not fit the rules")
        highest: u8 = 0
        either: u8 = 0
        for i in range(len(cells)):
            highest = max(highest, codes[i] & LETTER)
            either |= codes[i]
        if highest > self.setting.letter_count or either > BLANKED + LETTER:
            raise SolverError("the board has a tile that the rules lack")
        load(address(self.setting), grid, codes)
        return 0

    def read_rack(self, tiles: Any, rack: pointer[Rack]) -> i32:
        rack.size = 0
        for tile in tiles:
            if rack.size == self.setting.rack_size:
                raise NotationError(f"a rack holds at most {self.setting.rack_size} tiles")
            found = self.codes.get(tile)
            if found is None:
                raise NotationError(f"{tile!r} on the rack is not a tile in these rules")
            code: u8 = found
            i = rack.size
            while i > 0 and rack.tiles[i - 1] > code:
                rack.tiles[i] = rack.tiles[i - 1]
                i -= 1
            rack.tiles[i] = code
            rack.size += 1
        return 0

    def make_play(self, play: pointer[Play], board: Any) -> Any:
        cells: bytes = board._cells
        cols = self.setting.cols
        stride = cols if play.down else 1
        square: i32 = play.row * cols + play.col
        placements = []
        for i in range(play.count):
            while cells[square]:
                square += stride
            code = play.tiles[i]
            key = square * 2 * CODES + code
            placement = self.placements.get(key)
            if placement is None:
                placement = self.placements[key] = _move.Placement(
                    square // cols, square % cols, self.tiles[code & LETTER], code > BLANKED
                )
            placements.append(placement)
            square += stride
        return _move.Play(tuple(placements), play.score, board)

    def list_plays(self, board: object, tiles: Iterable[str]) -> Found:
        grid = declare(Grid)
        rack = declare(Rack)
        self.read_rack(tiles, address(rack))
        self.read_board(board, address(grid))
        found: Found = Found(self, board)
        setting = address(self.setting)
        with cython.nogil:
            for number in range(setting.rows + setting.cols):
                lane = address(grid.lanes[number])
                list_lane(setting, lane, number, address(rack), address(found.all))
        return found


@cython.cfunc
def lay_out(setting: pointer[Setting], rules: Rules) -> None:
    """Fill in the empty grid."""
    for number in range(setting.rows + setting.cols):
        setting.empty.lanes[number].walls = ~cast(u32, 0)
    for row in range(setting.rows):
        for col in range(setting.cols):
            if not rules.is_blocked(row, col):
                times: tuple[u8, u8] = (
                    rules.letter_multiplier(row, col),
                    rules.word_multiplier(row, col),
                )
                lanes = setting.empty.lanes
                open_square(setting, address(lanes[row]), col + 1, times)
                open_square(setting, address(lanes[setting.rows + col]), row + 1, times)
    setting.empty.lanes[setting.start_row].touched = bit(setting.start_col + 1)
    setting.empty.lanes[setting.rows + setting.start_col].touched = bit(setting.start_row + 1)


@cython.cfunc
def open_square(
    setting: pointer[Setting], lane: pointer[Lane], at: i32, times: tuple[u8, u8]
) -> None:
    lane.walls &= ~bit(at)
    lane.squares[at].allowed = setting.letters
    lane.squares[at].letter_multiplier, lane.squares[at].word_multiplier = times


@cython.final
@cython.cclass
class Found:
    """The plays of one position. They are sorted, and made into objects, only on demand."""

    engine: Engine
    board: object
    all: PlayList
    is_sorted: cython.bint

    def __init__(self, engine: Engine, board: object) -> None:
        self.engine = engine
        self.board = board

    def __dealloc__(self) -> None:
        free(self.all.plays)

    def __len__(self) -> int:
        return self.all.count

    def at(self, index: cython.size_t) -> _move.Play:
        if index >= self.all.count:
            raise IndexError("there are not that many plays")
        if not self.is_sorted:
            qsort(self.all.plays, self.all.count, sizeof(Play), in_order)
            self.is_sorted = True
        play: _move.Play = self.engine.make_play(address(self.all.plays[index]), self.board)
        return play

    def best(self) -> _move.Play | None:
        if not self.all.count:
            return None
        best = self.all.plays
        for i in range(self.all.count):
            if compare(address(self.all.plays[i]), best) < 0:
                best = address(self.all.plays[i])
        play: _move.Play = self.engine.make_play(best, self.board)
        return play


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def in_order(a: cython.p_const_void, b: cython.p_const_void) -> cython.int:
    order = compare(cast(pointer[Play], a), cast(pointer[Play], b))
    return (order > 0) - (order < 0)
