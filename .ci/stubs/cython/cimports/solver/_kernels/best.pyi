# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
from cython.cimports.solver._kernels.anagrams import *
from cython.cimports.solver._kernels.choice import *
from cython.cimports.solver._kernels.hand import *
from cython.cimports.solver._kernels.layout import *
from cython.cimports.solver._kernels.spans import *
Keys: TypeAlias = cython.Array[int]
TIERS: int
NO_SPAN: int
ENOUGH_TRIES: int
TRY_ROOM: int
ENOUGH_ANAGRAMS: int
NEAR_ROOM: int
class Near(cython.Struct):
    margin: int
    count: int
    choices: Choice
class Try(cython.Struct):
    span: Span
    subset: int
class Anagram(cython.Struct):
    key: int
    span: Span
    subset: int
    blank_letters: cython.Array[int]
class Seeker(cython.Struct):
    turn: Turn
    index: Index
    best: Choice
    least: int
    near: Near
    try_count: int
    tries: Try
    anagram_count: int
    anagrams: Anagram
    spelled: Anagram
    now: Anagram
    play: Play
    weights: cython.Array[int]
    spans: Spans
from solver._kernels.best import choose as choose
from solver._kernels.best import improve as improve
