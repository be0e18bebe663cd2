# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
from cython.cimports.solver._kernels.layout import *
BySubset: TypeAlias = cython.Array[int]
POINT: int
PASSING: int
EXPOSED_VOWEL: int
STAYING_IN: int
LAST_TILE: int
LAST_POINT: int
LAST_SHARE: int
MOST_OTHER_POINTS: int
SUBSETS: int
SHAPE_SIDE: int
SHAPES: int
class Model(cython.Struct):
    terms: cython.Array[int]
    shapes: cython.Array[int]
    order: int
    is_additive: int
    vowels: int
    starts: cython.Array[int]
    steps: cython.Array[cython.Array[int]]
from solver._kernels.leaves import LeaveTable as LeaveTable
from solver._kernels.leaves import rank_subsets as rank_subsets
from solver._kernels.leaves import add_terms as add_terms
from solver._kernels.leaves import value_subsets as value_subsets
from solver._kernels.leaves import value_leaves as value_leaves
