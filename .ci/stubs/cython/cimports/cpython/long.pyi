# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
PyLong_AsLongAndOverflow: Any
