# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
from cython.cimports.solver._kernels.layout import *
BitMatrix: TypeAlias = cython.Array[int]
INDEXED_RACK: int
INDEXED_BLANKS: int
PLAYABLE: int
HALF: int
NO_OLD: int
ONE_OLD: int
MANY_OLD: int
class Subsets(cython.Struct):
    low: int
    high: int
class Hand(cython.Struct):
    is_indexed: int
    everything: int
    blanks: int
    tiles: cython.Array[int]
    keys: cython.Array[int]
    points: cython.Array[int]
    dearest: cython.Array[int]
    meeting: Subsets
    sized: Subsets
    fitting: Subsets
    fitting_sizes: cython.Array[int]
def both(a: Subsets, b: Subsets) -> Subsets: ...
def either(a: Subsets, b: Subsets) -> Subsets: ...
def folded(a: Subsets) -> int: ...
def unfolded(place: int, size: int) -> int: ...
def repeats(rack: Rack) -> int: ...
def is_first_way(kept: int, repeated: int) -> int: ...
from solver._kernels.hand import study as study
