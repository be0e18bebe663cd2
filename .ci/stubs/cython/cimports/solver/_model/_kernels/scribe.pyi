# Written by .ci/stubs/update.py
from typing import Any, TypeAlias
import cython
from cython.cimports.lexicon._kernels.basics import *
Pieces: TypeAlias = Piece
Text: TypeAlias = cython.Array[int]
LONGEST_WORD: int
PIECE_ROOM: int
CELL_CODES: int
BLANK_FLAG: int
MOVE: int
WORD: int
SQUARE: int
class Piece(cython.Struct):
    length: int
    characters: cython.Array[int]
class Line(cython.Struct):
    start: int
    stride: int
    down: int
    length: int
    new: int
    tiles: cython.Array[int]
from solver._model._kernels.scribe import Scribe as Scribe
