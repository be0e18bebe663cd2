# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
KEY_BYTES: int
FOLDED: int
NEARBY: int
class Index(cython.Struct):
    completions: cython.Array[int]
    sieve: cython.Array[int]
    buckets: cython.Array[int]
    words: cython.Array[int]
    completion_shift: int
    sieve_shift: int
    bucket_shift: int
def letter_key(letter: int) -> int: ...
def second_slot(slot: int, key: int) -> int: ...
def completions(index: Index, key: int) -> int: ...
def sieve_bits(key: int) -> int: ...
def may_be_word(index: Index, key: int) -> int: ...
def key_at(word: cython.Array[int]) -> int: ...
from solver._kernels.anagrams import view as view
