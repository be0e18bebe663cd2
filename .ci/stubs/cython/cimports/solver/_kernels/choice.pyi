# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
from cython.cimports.solver._kernels.hand import *
from cython.cimports.solver._kernels.layout import *
from cython.cimports.solver._kernels.leaves import *
class Choice(cython.Struct):
    equity: int
    kept: int
    play: Play
class Turn(cython.Struct):
    setting: Setting
    grid: Grid
    model: Model
    bag_size: int
    leaves: BySubset
    rack: Rack
    kept_values: BySubset
    hand: Hand
def is_better(a: Choice, b: Choice) -> int: ...
from solver._kernels.choice import begin as begin
from solver._kernels.choice import begin_again as begin_again
from solver._kernels.choice import is_option as is_option
from solver._kernels.choice import without_playing as without_playing
from solver._kernels.choice import best_without_playing as best_without_playing
from solver._kernels.choice import playing as playing
from solver._kernels.choice import kept_by as kept_by
