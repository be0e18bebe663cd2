# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
from cython.cimports.solver._kernels.choice import *
from cython.cimports.solver._kernels.hand import *
from cython.cimports.solver._kernels.layout import *
Strides: TypeAlias = Stride
SPAN_ROOM: int
LANE_SPANS: int
TABLED_MULTIPLIERS: int
NEED_BITS: int
class Span(cython.Struct):
    ceiling: int
    key: int
    needs: int
    next: int
    number: int
    first: int
    stop: int
    count: int
    old: int
    multiplier: int
class Stride(cython.Struct):
    key: int
    scaled: int
    plain: int
    old: int
    need: int
    multiplier: int
    next: int
class Spans(cython.Struct):
    worth: cython.Array[cython.Array[cython.Array[int]]]
    tops: cython.Array[cython.Array[cython.Array[int]]]
    count: int
    all: Span
from solver._kernels.spans import note_tops as note_tops
from solver._kernels.spans import list_spans as list_spans
