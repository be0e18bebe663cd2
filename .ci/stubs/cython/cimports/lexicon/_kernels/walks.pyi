# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
from cython.cimports.lexicon._kernels.graph import *
class Frame(cython.Struct):
    edge: int
    end: int
    spelled: int
class Spot(cython.Struct):
    tiles: int
    next_tiles: int
    next_spots: int
    sources: cython.Array[int]
    source_count: int
    next_alike: int
    is_first: int
    is_last: int
    is_used: int
class Path(cython.Struct):
    used: int
    spot: int
from lexicon._kernels.walks import walk_from as walk_from
