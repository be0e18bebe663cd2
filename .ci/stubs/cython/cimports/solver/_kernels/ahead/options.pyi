# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
from cython.cimports.solver._kernels.layout import *
COUNT_BITS: int
MOST_OUTS: int
ROW_STRIDE: int
class Tiles(cython.Struct):
    counts: int
    number: int
    points: int
class Side(cython.Struct):
    rack: Rack
    each: Tiles
    keys: cython.Array[int]
class Option(cython.Struct):
    play: Play
    tiles: Tiles
    area: int
    squares: int
    name: int
class Options(cython.Struct):
    all: Option
    count: int
    room: int
class OutPlays(cython.Struct):
    count: int
    scores: cython.Array[int]
    blocked: cython.Array[int]
def are_close(area: int, other: int) -> int: ...
def plus(a: Tiles, b: Tiles) -> Tiles: ...
def minus(a: Tiles, b: Tiles) -> Tiles: ...
from solver._kernels.ahead.options import number_tiles as number_tiles
from solver._kernels.ahead.options import option_of as option_of
from solver._kernels.ahead.options import make_room as make_room
from solver._kernels.ahead.options import rack_of as rack_of
from solver._kernels.ahead.options import update_options as update_options
from solver._kernels.ahead.options import find_outs as find_outs
from solver._kernels.ahead.options import blocks as blocks
