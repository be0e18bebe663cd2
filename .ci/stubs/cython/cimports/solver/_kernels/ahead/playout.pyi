# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
from cython.cimports.solver._kernels.choice import *
from cython.cimports.solver._kernels.engine import *
from cython.cimports.solver._kernels.layout import *
from cython.cimports.solver._kernels.leaves import *
MAX_TILES: int
MOST_TURNS: int
NOT_COUNTING: int
class Clock(cython.Struct):
    scoreless_turns: int
    passes: int
    turns_left: int
class Match(cython.Struct):
    setting: Setting
    random_state: int
    turn: int
    is_over: int
    clock: Clock
    scores: cython.Array[int]
    bingos: cython.Array[int]
    racks: Rack
    bag_size: int
    bag: cython.Array[int]
    grid: Grid
def random_below(random_state: cython.Array[int], count: int) -> int: ...
def rack_points(setting: Setting, rack: Rack) -> int: ...
def part_of(rack: Rack, mask: int) -> Rack: ...
def count_turn(setting: Setting, clock: Clock, score: int, is_play: int, is_pass: int, bag_size: int, has_scored: int) -> int: ...
def rack_gain(setting: Setting, own_points: int, has_tiles: int, other_points: int, other_has_tiles: int) -> int: ...
from solver._kernels.ahead.playout import read_match as read_match
from solver._kernels.ahead.playout import read_move as read_move
from solver._kernels.ahead.playout import deal as deal
from solver._kernels.ahead.playout import copy_all_but_grid as copy_all_but_grid
from solver._kernels.ahead.playout import copy_match as copy_match
from solver._kernels.ahead.playout import end_game as end_game
from solver._kernels.ahead.playout import put_back as put_back
from solver._kernels.ahead.playout import refill as refill
from solver._kernels.ahead.playout import decide as decide
from solver._kernels.ahead.playout import make as make
from solver._kernels.ahead.playout import account as account
