# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
from cython.cimports.solver._kernels.anagrams import *
from cython.cimports.solver._kernels.layout import *
from cython.cimports.solver._model._kernels.scribe import *
def bare(kind: Any) -> Any: ...
def spare_collector(thing: Any) -> None: ...
from solver._kernels.engine import Engine as Engine
