# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
from cython.cimports.solver._kernels.ahead.options import *
from cython.cimports.solver._kernels.ahead.playout import *
from cython.cimports.solver._kernels.layout import *
from cython.cimports.solver._kernels.leaves import *
TileSets: TypeAlias = Tiles
FAILED: int
class Queued(cython.Struct):
    priority: int
    option: Option
    is_deferred: int
class Ply(cython.Struct):
    number: int
    mover: int
    held: Tiles
    clock: Clock
    has_scored: int
    has_passed: int
    board_key: int
    changed: int
    stale: int
    options: Options
    is_listed: cython.Array[int]
    queue: Queued
    queued: int
    queue_room: int
    best: Option
    is_proven: int
    grid: Grid
class TopTwo(cython.Struct):
    values: cython.Array[int]
    areas: cython.Array[int]
class Prospects(cython.Struct):
    scores: TopTwo
    gains: cython.Array[int]
    slowly: cython.Array[int]
    replies: TopTwo
    outs_in_two: TopTwo
    is_stuck: int
def ends_game(ply: Ply, setting: Setting, option: Option) -> int: ...
def rack_adjustment(setting: Setting, own: Tiles, other: Tiles) -> int: ...
from solver._kernels.ahead.ordering import order_moves as order_moves
from solver._kernels.ahead.ordering import pop as pop
