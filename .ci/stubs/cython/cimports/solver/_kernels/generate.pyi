# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
from cython.cimports.solver._kernels.layout import *
Forks: TypeAlias = Fork
Picks: TypeAlias = cython.Array[int]
BATCH: int
LETTER_BITS: int
LEFT: int
RIGHT: int
class Walk(cython.Struct):
    letters: int
    link: int
    word: int
    cross: int
    multiplier: int
    blanks: int
    held: int
    number: int
    at: int
    end: int
    room: int
class Batch(cython.Struct):
    size: int
    walks: Walk
class Fork(cython.Struct):
    letters: int
    walk: Walk
class Walker(cython.Struct):
    setting: Setting
    gaddag: cython.Array[int]
    lanes: Lane
    found: PlayList
    out_of_memory: int
    places: cython.Array[int]
    letters: cython.Array[int]
    batches: cython.Array[Batch]
from solver._kernels.generate import list_plays as list_plays
