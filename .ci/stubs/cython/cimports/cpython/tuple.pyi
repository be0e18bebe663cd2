# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
PyTuple_New: Any
PyTuple_SET_ITEM: Any
