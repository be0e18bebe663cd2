# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
from cython.cimports.solver._kernels.ahead.options import *
from cython.cimports.solver._kernels.ahead.ordering import *
from cython.cimports.solver._kernels.ahead.playout import *
from cython.cimports.solver._kernels.ahead.transpositions import *
from cython.cimports.solver._kernels.layout import *
MOST_PLIES: int
UNSETTLED: int
class Search(cython.Struct):
    setting: Setting
    table: Transpositions
    has_company: int
    is_stopped: int
    nodes: int
    node_limit: int
    sides: Side
    scratch: PlayList
    no_options: Options
    first_moves: Options
    plies: Ply
def is_over_budget(search: Search) -> int: ...
def cost_of(tried: int) -> int: ...
from solver._kernels.ahead.endgame import new_search as new_search
from solver._kernels.ahead.endgame import free_search as free_search
from solver._kernels.ahead.endgame import set_root as set_root
from solver._kernels.ahead.endgame import list_options as list_options
from solver._kernels.ahead.endgame import make_move as make_move
from solver._kernels.ahead.endgame import end_value as end_value
from solver._kernels.ahead.endgame import known_bound as known_bound
from solver._kernels.ahead.endgame import test as test
from solver._kernels.ahead.endgame import close_in as close_in
