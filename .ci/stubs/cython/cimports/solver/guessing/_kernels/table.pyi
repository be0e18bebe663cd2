# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
BLOCK: int
LONGEST: int
WIN: int
from solver.guessing._kernels.table import Table as Table
from solver.guessing._kernels.table import wordle_reply as wordle_reply
