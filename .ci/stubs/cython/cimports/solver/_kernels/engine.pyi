# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
from cython.cimports.solver._kernels.anagrams import *
from cython.cimports.solver._kernels.layout import *
from solver._kernels.engine import Engine as Engine
