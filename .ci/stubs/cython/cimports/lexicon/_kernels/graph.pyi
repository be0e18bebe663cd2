# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
LONGEST_WORD: int
MOST_WORDS: int
MASKED_TILES: int
NOWHERE: int
class Edge(cython.Struct):
    tile: int
    target: int
class State(cython.Struct):
    tiles: int
    first: int
    size: int
class Outlook(cython.Struct):
    tiles: int
    words: int
    shortest: int
    longest: int
def degree(state: State) -> int: ...
def ends_word(state: State) -> int: ...
def follow(state: State, edges: Edge, tile: int) -> int: ...
from lexicon._kernels.graph import Graph as Graph
from lexicon._kernels.graph import Builder as Builder
