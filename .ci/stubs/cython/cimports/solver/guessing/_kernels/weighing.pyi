# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
from cython.cimports.solver.guessing._kernels.rating import *
from cython.cimports.solver.guessing._kernels.table import *
FINENESS: int
class Rated(cython.Struct):
    guesses: cython.Array[int]
    ratings: cython.Array[int]
    floors: cython.Array[int]
def never() -> int: ...
from solver.guessing._kernels.weighing import Weigher as Weigher
