# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
from cython.cimports.solver.guessing._kernels.table import *
LARGEST: int
EXPECTED: int
ENTROPY: int
PARTS: int
ESTIMATE: int
SHAPE: int
FLOOR_BITS: int
NO_GUESS: int
class Part(cython.Struct):
    targets: cython.Array[int]
    count: int
    guess: int
    weight: int
    total: int
    key: int
    legal: cython.Array[int]
def floor_of(rating: int) -> int: ...
from solver.guessing._kernels.rating import Rater as Rater
