# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
from cython.cimports.solver._kernels.ahead.playout import *
from cython.cimports.solver._kernels.ahead.replies import *
from cython.cimports.solver._kernels.choice import *
from cython.cimports.solver._kernels.engine import *
from cython.cimports.solver._kernels.leaves import *
class Candidate(cython.Struct):
    choice: Choice
    leave: int
class Outcome(cython.Struct):
    candidate: int
    lead: int
    chance: float
class Table(cython.Struct):
    dealt: Match
    game: Match
    turns: Turn
    replies: Replies
from solver._kernels.ahead.simulation import Simulator as Simulator
