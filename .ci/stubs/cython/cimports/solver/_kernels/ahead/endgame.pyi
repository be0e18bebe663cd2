# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
from cython.cimports.solver._kernels.layout import *
from cython.cimports.solver._kernels.leaves import *
from cython.cimports.solver._kernels.ahead.options import *
from cython.cimports.solver._kernels.ahead.playout import *
ScoreBySubset: TypeAlias = cython.Array[int]
Sides: TypeAlias = Side
PROVEN: int
class Candidate(cython.Struct):
    priority: int
    upper_bound: int
    index: int
class Ply(cython.Struct):
    number: int
    mover: int
    held: Tiles
    clock: Clock
    has_scored: int
    key: int
    changed: int
    options: Options
    queue: Candidate
    queue_room: int
    best: Option
    is_proven: int
    outs: OutPlays
    grid: Grid
class Entry(cython.Struct):
    key: int
    lower: int
    upper: int
    move: int
    lower_depth: int
    upper_depth: int
