# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
from cython.cimports.solver._kernels.layout import *
Readings: TypeAlias = Reading
class Reading(cython.Struct):
    lane: Lane
    run: Run
from solver._kernels.grid import note_hooks as note_hooks
from solver._kernels.grid import copy_grid as copy_grid
from solver._kernels.grid import restore as restore
from solver._kernels.grid import load as load
from solver._kernels.grid import place as place
