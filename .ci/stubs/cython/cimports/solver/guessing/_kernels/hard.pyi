# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
from cython.cimports.solver.guessing._kernels.table import *
from solver.guessing._kernels.hard import HardRule as HardRule
