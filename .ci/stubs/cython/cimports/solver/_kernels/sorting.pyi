# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
from cython.cimports.solver._kernels.choice import *
from cython.cimports.solver._kernels.layout import *
class Keyed(cython.Struct):
    key: int
    index: int
from solver._kernels.sorting import sort_plays as sort_plays
from solver._kernels.sorting import rank_choices as rank_choices
