# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
from cython.cimports.solver.guessing._kernels.rating import *
from cython.cimports.solver.guessing._kernels.weighing import *
MOST_TURNS: int
WIDEST: int
BY_TARGETS: int
BY_PROBE: int
BY_ONE_GUESS: int
BY_SEARCH: int
class Level(cython.Struct):
    targets: cython.Array[int]
    parts: Part
    legal: cython.Array[int]
    rated: Rated
    shortlist: cython.Array[int]
class Entry(cython.Struct):
    key: int
    total: int
    guess: int
