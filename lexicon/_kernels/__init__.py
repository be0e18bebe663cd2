"""Hot loops, in Cython's pure-Python mode. They run only compiled."""

import os
from importlib.machinery import EXTENSION_SUFFIXES

if not any(os.path.exists(f"{__path__[0]}/graph{suffix}") for suffix in EXTENSION_SUFFIXES):
    raise ImportError(
        "Tilewright's kernels are not compiled for this Python: "
        "run `make kernels` or `pip install .` in the checkout"
    )
