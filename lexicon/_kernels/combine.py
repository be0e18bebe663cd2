"""Union, intersection and differences of two graphs, by walking them side by side."""

from collections.abc import Sequence

import cython
from cython import address, bint, cast, declare
from cython.cimports.lexicon._kernels.basics import halves, i64, u32
from cython.cimports.lexicon._kernels.graph import NOWHERE, Builder, Graph, State, degree, ends_word

NO_TILE = declare(cython.const[u32], 0xFFFFFFFF)


@cython.final
@cython.cclass
class Combiner(Builder):
    left: Graph
    right: Graph
    keeps_left: bint
    keeps_right: bint
    keeps_both: bint
    made: dict[int, int]

    @cython.cfunc
    @cython.exceptval(-2)
    def join(self, left: i64, right: i64) -> i64:
        """The state for a pair of states, of which one may be NOWHERE."""
        if (right == NOWHERE and not self.keeps_left) or (left == NOWHERE and not self.keeps_right):
            return NOWHERE
        pair = halves(left + 1, right + 1)
        if (known := self.made.get(pair)) is not None:
            return known
        ours = State(0, 0, 0) if left == NOWHERE else self.left.states[left]
        theirs = State(0, 0, 0) if right == NOWHERE else self.right.states[right]
        i, our_end = ours.first, ours.first + degree(address(ours))
        j, their_end = theirs.first, theirs.first + degree(address(theirs))
        mark = self.pending_count
        while i < our_end or j < their_end:
            our_tile = self.left.edges[i].tile if i < our_end else NO_TILE
            their_tile = self.right.edges[j].tile if j < their_end else NO_TILE
            tile = min(our_tile, their_tile)
            left = cast(i64, self.left.edges[i].target) if our_tile == tile else NOWHERE
            right = cast(i64, self.right.edges[j].target) if their_tile == tile else NOWHERE
            self.push(tile, self.join(left, right))
            i += our_tile == tile
            j += their_tile == tile
        if ends_word(address(ours)):
            is_word = self.keeps_both if ends_word(address(theirs)) else self.keeps_left
        else:
            is_word = ends_word(address(theirs)) and self.keeps_right
        state = self.close(mark, is_word)
        self.made[pair] = state
        return state


def combined(left: Graph, right: Graph, keeps: Sequence[bool]) -> Graph:
    """`keeps` says whether to keep the words only on the left, only on the right, and in both."""
    builder: Combiner = Combiner()
    builder.left, builder.right = left, right
    builder.keeps_left, builder.keeps_right, builder.keeps_both = keeps
    builder.made = {}
    return builder.finish(builder.join(left.root, right.root), True)
