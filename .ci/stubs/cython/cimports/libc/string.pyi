# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
memcmp: Any
memcpy: Any
memmove: Any
memset: Any
