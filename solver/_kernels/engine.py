"""Where Python values become kernel data and back. Everything that comes in is checked here."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.lexicon._kernels.basics import bit, i32, items, p_u8, p_u32, u8, u32
from cython.cimports.lexicon._kernels.flat import ROOT_CELL
from cython.cimports.libc.stdlib import free, qsort
from cython.cimports.solver._kernels.anagrams import Index, letter_key, view
from cython.cimports.solver._kernels.generate import list_plays
from cython.cimports.solver._kernels.grid import load, note_hooks
from cython.cimports.solver._kernels.layout import (
    ALL_LANES,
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
    add_tile,
    compare,
)

from lexicon._tables import large_memory
from solver._model.board import cells_of
from solver._model.move import Exchange, Pass, Placement, Play as PythonPlay
from solver._model.rack import Rack as PythonRack
from solver._model.rules import MAX_TILES, STALEMATE, Rules
from solver._support.errors import NotationError, SolverError


@cython.final
@cython.cclass
class Engine:
    """Rules and a sound GADDAG table. A search keeps its scratch space on its own stack."""

    if TYPE_CHECKING:
        setting: Setting
        index: Index
        anagrams: object
        placements: dict[int, Placement]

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
        self.gaddag = on_large_pages(gaddag)
        self.tiles = ("?", *rules.alphabet)
        self.codes = {tile: code for code, tile in enumerate(self.tiles)}
        self.placements = {}
        setting.gaddag = cast(p_u32, items(self.gaddag, 1))
        setting.root = setting.gaddag[ROOT_CELL]
        for code in range(1, setting.letter_count + 1):
            setting.values[code] = rules.values[self.tiles[code]]
            setting.letters |= bit(code)
            setting.keys[code] = letter_key(code)
        for code, tile in enumerate(self.tiles):
            setting.counts[code] = rules.counts[tile]
        setting.tile_count = sum(rules.counts.values())
        if setting.tile_count > MAX_TILES:
            raise SolverError("there are too many tiles")
        note_ending(setting, rules)
        lay_out(setting, rules)
        note_hooks(setting)

    def attach_index(self, table: bytes) -> None:
        """Take a sound anagram index. Searches that are running do without it, or see all of it."""
        memory = on_large_pages(table)
        if self.anagrams is None:
            self.anagrams = memory
            view(address(self.index), cast(p_u8, items(memory, 1)))
            self.setting.index = address(self.index)

    def read_board(self, board: Any, grid: pointer[Grid]) -> i32:
        cells: bytes = cells_of(board)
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
            add_tile(rack, found)
        return 0

    def make_move(self, play: pointer[Play], kept: u32, rack: pointer[Rack], board: Any) -> Any:
        if play.count:
            return self.make_play(play, board)
        swapped = [self.tiles[rack.tiles[i]] for i in range(rack.size) if not kept >> i & 1]
        return Exchange(PythonRack.parse(swapped, self.rules)) if swapped else Pass()

    def make_play(self, play: pointer[Play], board: Any) -> Any:
        cells: bytes = cells_of(board)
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
                placement = self.placements[key] = Placement(
                    square // cols, square % cols, self.tiles[code & LETTER], code > BLANKED
                )
            placements.append(placement)
            square += stride
        return PythonPlay(tuple(placements), play.score, board)

    def plays(self, board: object, tiles: Iterable[str]) -> Found:
        grid, rack = declare(Grid), declare(Rack)
        self.read_rack(tiles, address(rack))
        self.read_board(board, address(grid))
        found: Found = Found(self, board)
        setting = address(self.setting)
        with cython.nogil:
            list_plays(setting, address(grid), ALL_LANES, address(rack), address(found.all))
        return found


def on_large_pages(table: bytes) -> object:
    memory = large_memory(len(table))
    memory.write(table)
    return memory


@cython.cfunc
def note_ending(setting: pointer[Setting], rules: Rules) -> None:
    ending = rules.ending
    setting.exchange_minimum = rules.exchange_minimum
    setting.scoreless_limit = limit = ending.scoreless_turns or STALEMATE
    setting.scoreless_limit_at_zero = limit if ending.scoreless_at_zero else STALEMATE
    setting.pass_limit = ending.passes
    setting.going_out = ("none", "transfer", "double").index(ending.going_out)
    setting.zero_play_is_scoreless = ending.zero_play_is_scoreless
    setting.rack_penalty = ending.rack_penalty
    setting.last_turns = ending.last_turns


@cython.cfunc
def lay_out(setting: pointer[Setting], rules: Rules) -> None:
    """Fill in the empty grid."""
    for number in range(setting.rows + setting.cols):
        setting.empty.lanes[number].walls = ~cast(u32, 0)
    for row in range(setting.rows):
        for col in range(setting.cols):
            if not rules.is_blocked(row, col):
                times: tuple[u8, u8]
                times = rules.letter_multiplier(row, col), rules.word_multiplier(row, col)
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

    def at(self, index: cython.size_t) -> PythonPlay:
        if index >= self.all.count:
            raise IndexError("there are not that many plays")
        if not self.is_sorted:
            qsort(self.all.plays, self.all.count, sizeof(Play), in_order)
            self.is_sorted = True
        play: PythonPlay = self.engine.make_play(address(self.all.plays[index]), self.board)
        return play


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def in_order(a: cython.p_const_void, b: cython.p_const_void) -> cython.int:
    order = compare(cast(pointer[Play], a), cast(pointer[Play], b))
    return (order > 0) - (order < 0)
