# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
from cython.cimports.solver._kernels.ahead.playout import *
from cython.cimports.solver._kernels.choice import *
from cython.cimports.solver._kernels.layout import *
Turns: TypeAlias = Turn
MOST_IN_BAG: int
MOST_STEPS: int
class Step(cython.Struct):
    game: Match
    has_passed: int
    is_proven: int
    best: Play
    choices: Choice
    choice_count: int
