# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.solver._kernels.choice import *
from cython.cimports.solver._kernels.engine import *
from cython.cimports.solver._kernels.leaves import *
from solver._kernels.player import read_position as read_position
