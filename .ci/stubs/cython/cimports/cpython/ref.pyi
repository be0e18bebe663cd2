# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
Py_INCREF: Any
