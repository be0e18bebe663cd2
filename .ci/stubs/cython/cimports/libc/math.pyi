# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
exp: Any
log2: Any
sqrt: Any
