# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
class Frame(cython.Struct):
    edge: int
    end: int
    spelled: int
