# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
from cython.cimports.solver._kernels.layout import *
Measures: TypeAlias = cython.Array[float]
Footholds: TypeAlias = Foothold
SHORT_SPOT: int
LONG_SPOT: int
HOOK_LANE: int
LETTER_LANE: int
GOOD_LETTER: int
CROWDED_LANE: int
RICH_LANE: int
DOUBLED_LANE: int
OWN_SPOT: int
OWN_LANE: int
MEASURES: int
THRESHOLDS: int
class Outlook(cython.Struct):
    shares: cython.Array[float]
    worth: cython.Array[float]
    mean_value: float
    unit: float
    leave: int
class Foothold(cython.Struct):
    chance: float
    value: float
    is_own: int
