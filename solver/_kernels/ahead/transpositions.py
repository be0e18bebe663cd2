"""A transposition table's memory. Its keys hold the whole position, so it outlives a search."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
from cython import cast, pointer, sizeof
from cython.cimports.lexicon._kernels.basics import bit, items, u8
from cython.cimports.solver._kernels.ahead.transpositions import Entry, Transpositions

from lexicon._tables import large_memory

MOST_BITS = 22


@cython.final
@cython.cclass
class TranspositionTable:
    if TYPE_CHECKING:
        table: Transpositions

    def __init__(self, bits: u8) -> None:
        """It has 2 ** bits entries, or as many as it may."""
        self.bits = min(bits, MOST_BITS)
        self.memory = large_memory(bit(self.bits) * sizeof(Entry))
        self.table.entries = cast(pointer[Entry], items(self.memory, 1))
        self.table.mask = bit(self.bits) - 1
