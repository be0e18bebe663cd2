# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
from cython.cimports.lexicon._kernels.graph import *
class Frame(cython.Struct):
    edge: int
    end: int
    spelled: int
from lexicon._kernels.walks import walk_from as walk_from
