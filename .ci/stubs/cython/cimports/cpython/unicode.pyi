# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
PyUnicode_DATA: Any
PyUnicode_FromKindAndData: Any
PyUnicode_GET_LENGTH: Any
PyUnicode_KIND: Any
PyUnicode_New: Any
PyUnicode_READ: Any
