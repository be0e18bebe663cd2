# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
from cython.cimports.solver._kernels.best import *
from cython.cimports.solver._kernels.choice import *
from cython.cimports.solver._kernels.hand import *
from cython.cimports.solver._kernels.layout import *
class Replies(cython.Struct):
    has_leaves: int
    leaves: cython.Array[int]
    ceilings: cython.Array[int]
    known: Near
from solver._kernels.ahead.replies import forget as forget
from solver._kernels.ahead.replies import choose_reply as choose_reply
