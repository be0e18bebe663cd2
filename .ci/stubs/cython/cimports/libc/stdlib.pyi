# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
free: Any
qsort: Any
realloc: Any
