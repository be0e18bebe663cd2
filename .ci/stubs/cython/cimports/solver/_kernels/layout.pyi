# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
from cython.cimports.solver._kernels.anagrams import *
MAX_SIDE: int
MAX_RACK: int
CODES: int
BLANK: int
SEPARATOR: int
BLANKED: int
LETTER: int
ALL_LANES: int
TRANSFER: int
class Square(cython.Struct):
    allowed: int
    cross_score: int
    tile: int
    letter_multiplier: int
    word_multiplier: int
    cross_multiplier: int
class Run(cython.Struct):
    key: int
    link: int
    score: int
    first: int
    last: int
class Lane(cython.Struct):
    filled: int
    walls: int
    touched: int
    squares: Square
    runs: Run
class Grid(cython.Struct):
    tile_count: int
    played: cython.Array[int]
    lanes: Lane
class Setting(cython.Struct):
    gaddag: cython.Array[int]
    root: int
    index: Index
    rows: int
    cols: int
    start_row: int
    start_col: int
    letter_count: int
    rack_size: int
    bingo: int
    letters: int
    tile_count: int
    exchange_minimum: int
    scoreless_limit: int
    scoreless_limit_at_zero: int
    pass_limit: int
    going_out: int
    zero_play_is_scoreless: int
    rack_penalty: int
    last_turns: int
    counts: cython.Array[int]
    keys: cython.Array[int]
    values: cython.Array[int]
    hooks_before: cython.Array[int]
    hooks_after: cython.Array[int]
    empty: Grid
class Rack(cython.Struct):
    size: int
    tiles: cython.Array[int]
class Play(cython.Struct):
    score: int
    down: int
    row: int
    col: int
    count: int
    lane: int
    tiles: cython.Array[int]
class PlayList(cython.Struct):
    plays: Play
    count: int
    room: int
def add_tile(rack: Rack, tile: int) -> None: ...
def has(squares: int, at: int) -> int: ...
def anchors(lane: Lane) -> int: ...
def locate(play: Play, setting: Setting, lane: int, at: int) -> None: ...
def compare(a: Play, b: Play) -> int: ...
