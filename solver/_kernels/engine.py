"""Where Python values become kernel data and back. Everything that comes in is checked here."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import cython
from cython import address, cast, pointer
from cython.cimports.cpython.object import PyObject_GenericSetAttr
from cython.cimports.cpython.ref import Py_INCREF
from cython.cimports.cpython.tuple import PyTuple_New, PyTuple_SET_ITEM
from cython.cimports.lexicon._kernels.basics import bit, i32, items, p_u8, p_u32, u8, u32
from cython.cimports.lexicon._kernels.flat import ROOT_CELL
from cython.cimports.solver._kernels.anagrams import Index, letter_key, view
from cython.cimports.solver._kernels.engine import bare, spare_collector
from cython.cimports.solver._kernels.grid import load, note_hooks
from cython.cimports.solver._kernels.layout import (
    BLANK,
    BLANKED,
    CODES,
    LETTER,
    MAX_RACK,
    MAX_SIDE,
    Grid,
    Lane,
    Play,
    Rack,
    Setting,
    add_tile,
)

from lexicon._tables import large_memory
from solver._model.board import Board
from solver._model.move import Exchange, Pass, Placement, Play as PythonPlay
from solver._model.rack import Rack as PythonRack
from solver._model.rules import MAX_TILES, STALEMATE, Rules, scribe_of
from solver._support.errors import NotationError, SolverError


@cython.final
@cython.cclass
class Engine:
    """Rules and a sound GADDAG table. A search keeps its scratch space on its own stack."""

    if TYPE_CHECKING:
        setting: Setting
        index: Index
        anagrams: object
        placements: list[Placement | None]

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
        self.placements = [None] * (2 * setting.rows * setting.cols * len(self.tiles))
        self.scribe = scribe_of(rules)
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
        cells: bytes = bytes(board)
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

    def part_of(self, rack: pointer[Rack], mask: u32) -> Any:
        """Some tiles of a rack, as a `solver.Rack`, which has its blanks last."""
        letters: list[str] = []
        blanks: list[str] = []
        for i in range(rack.size):
            if mask >> i & 1:
                (blanks if rack.tiles[i] == BLANK else letters).append(self.tiles[rack.tiles[i]])
        return PythonRack(letters + blanks)

    def make_move(self, play: pointer[Play], kept: u32, rack: pointer[Rack], board: Any) -> Any:
        if play.count:
            return self.make_play(play, board, bytes(board))
        swapped = self.part_of(rack, ~kept)
        return Exchange(swapped) if swapped else Pass()

    def make_play(self, play: pointer[Play], board: Any, cells: bytes) -> Any:
        cols: i32 = self.setting.cols
        codes: i32 = self.setting.letter_count + 1
        stride: i32 = cols if play.down else 1
        taken = cast(p_u8, cast(cython.p_char, cells))
        square: i32 = play.row * cols + play.col
        placements = PyTuple_New(play.count)
        for i in range(play.count):
            while taken[square]:
                square += stride
            letter: i32 = play.tiles[i] & LETTER
            is_blank: cython.bint = play.tiles[i] > BLANKED
            key: i32 = (2 * square + is_blank) * codes + letter
            if self.placements[key] is None:
                row, col = divmod(square, cols)
                self.placements[key] = Placement(row, col, self.tiles[letter], bool(is_blank))
            placement = self.placements[key]
            Py_INCREF(placement)
            PyTuple_SET_ITEM(placements, i, placement)
            square += stride
        made = bare(PythonPlay)
        PyObject_GenericSetAttr(made, "placements", placements)
        PyObject_GenericSetAttr(made, "score", play.score)
        PyObject_GenericSetAttr(made, "board", board)
        if type(board) is Board:
            spare_collector(placements)
            spare_collector(made)
        return made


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
