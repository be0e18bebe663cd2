# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
from cython.cimports.solver._kernels.anagrams import *
from cython.cimports.solver._kernels.choice import *
from cython.cimports.solver._kernels.layout import *
INDEXED_RACK: int
INDEXED_BLANKS: int
PLAYABLE: int
SPAN_ROOM: int
LANE_SPANS: int
TIERS: int
NO_SPAN: int
TABLED_MULTIPLIERS: int
class Subsets(cython.Struct):
    low: int
    high: int
class Span(cython.Struct):
    ceiling: int
    key: int
    subsets: Subsets
    fixed: int
    extra: int
    weight: int
    multiplier: int
    next: int
    number: int
    start: int
    stop: int
    count: int
    through: int
class Stride(cython.Struct):
    subsets: Subsets
    key: int
    dearest: int
    run_score: int
    run_length: int
    run_letter: int
class Seeker(cython.Struct):
    turn: Turn
    setting: Setting
    index: Index
    best: Choice
    everything: int
    usable: int
    dearest_tile: int
    keys: cython.Array[int]
    points: cython.Array[int]
    dearest: cython.Array[int]
    leaves: cython.Array[int]
    blanks: int
    holding: Subsets
    sized: Subsets
    words: Subsets
    through: Subsets
    tops: cython.Array[cython.Array[int]]
    word_tops: cython.Array[cython.Array[int]]
    span_count: int
    spans: Span
    strides: Stride
    span: Span
    lane: Lane
    blank_letters: cython.Array[int]
    blank_count: int
    leave: int
    weights: cython.Array[int]
    play: Play
def both(a: Subsets, b: Subsets) -> Subsets: ...
def either(a: Subsets, b: Subsets) -> Subsets: ...
def is_empty(a: Subsets) -> int: ...
def only(subset: int) -> Subsets: ...
from solver._kernels.best import choose as choose
