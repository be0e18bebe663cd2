# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
PROVEN: int
NO_BOUND: int
BUSY_SLOTS: int
class Bounds(cython.Struct):
    lower: int
    upper: int
    move: int
    lower_depth: int
    upper_depth: int
class Entry(cython.Struct):
    check: int
    bounds: int
class Transpositions(cython.Struct):
    entries: Entry
    mask: int
    busy: cython.Array[int]
def probe(table: Transpositions, key: int) -> Bounds: ...
def store(table: Transpositions, key: int, value: int, is_lower: int, depth: int, move: int) -> None: ...
from solver._kernels.ahead.transpositions import TranspositionTable as TranspositionTable
