# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
PyUnicode_FromKindAndData: Any
PyUnicode_GET_LENGTH: Any
PyUnicode_READ_CHAR: Any
