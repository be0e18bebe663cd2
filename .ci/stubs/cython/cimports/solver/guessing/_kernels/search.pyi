# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
from cython.cimports.solver.guessing._kernels.rating import *
MOST_TURNS: int
WIDEST: int
NEVER: int
BY_TARGETS: int
BY_PROBE: int
BY_ONE_GUESS: int
BY_SEARCH: int
class Level(cython.Struct):
    targets: cython.Array[int]
    parts: Part
    legal: cython.Array[int]
    guesses: cython.Array[int]
    ratings: cython.Array[int]
    shortlist: cython.Array[int]
class Entry(cython.Struct):
    key: int
    total: int
    guess: int
