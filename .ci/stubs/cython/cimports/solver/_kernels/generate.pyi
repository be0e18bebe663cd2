# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
from cython.cimports.solver._kernels.layout import *
class Tally(cython.Struct):
    word: int
    cross: int
    multiplier: int
class Walker(cython.Struct):
    setting: Setting
    gaddag: cython.Array[int]
    lane: Lane
    found: PlayList
    number: int
    open_left: int
    turn: int
    first: int
    start: int
    out_of_memory: int
    placed: cython.Array[int]
    counts: cython.Array[int]
from solver._kernels.generate import list_lane as list_lane
from solver._kernels.generate import list_all as list_all
