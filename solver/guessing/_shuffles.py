"""Reordering a code's places and renaming its colours, which changes no reply."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import pairwise, permutations
from math import factorial
from typing import Any, NamedTuple

from solver.guessing._puzzle import Puzzle
from solver.guessing._tree_file import Node

MOST_SHUFFLES = 20_000


class Shuffle(NamedTuple):
    places: tuple[int, ...]
    colours: dict[int, int]

    def of_code(self, code: Any) -> Any:
        if not self.places:
            return code
        return "".join(code[place] for place in self.places).translate(self.colours)

    def of_node(self, node: Node) -> Node:
        branches = {reply: self.of_node(branch) for reply, branch in node.branches.items()}
        return Node(self.of_code(node.guess), node.may_win, branches)


@dataclass(frozen=True)
class Shuffles:
    """Every order of the places, with every renaming among `colours`. By default, no change."""

    places: int = 0
    colours: str = ""

    @classmethod
    def of(cls, puzzle: Puzzle) -> "Shuffles":
        """As many as the limit allows, if they map the targets onto themselves."""
        codes = set(puzzle.targets)
        if puzzle.kind != "pegs" or puzzle.guesses != puzzle.targets:
            return cls()
        shuffles = cls(len(puzzle.targets[0]), "".join(sorted(set("".join(codes)))))
        while shuffles.colours and shuffles.count > MOST_SHUFFLES:
            shuffles = cls(shuffles.places, shuffles.colours[:-1])
        are_kept = (set(map(swap.of_code, codes)) == codes for swap in shuffles._swaps())
        return shuffles if shuffles.colours and all(are_kept) else cls()

    @property
    def count(self) -> int:
        return factorial(self.places) * factorial(len(self.colours))

    def __iter__(self) -> Iterator[Shuffle]:
        for names in permutations(self.colours):
            renaming = str.maketrans(self.colours, "".join(names))
            for order in permutations(range(self.places)):
                yield Shuffle(order, renaming)

    def pattern(self, code: Any) -> Hashable:
        """The same for just those codes that a shuffle turns into each other."""
        if not self.places:
            return (code,)
        counts = Counter(code).items()
        return tuple(sorted(("" if c in self.colours else c, count) for c, count in counts))

    def _swaps(self) -> Iterator[Shuffle]:
        """Swaps of neighbours, from which all the others follow."""
        order = tuple(range(self.places))
        for a, b in pairwise(order):
            yield Shuffle((*order[:a], b, a, *order[b + 1 :]), {})
        for one, other in pairwise(self.colours):
            yield Shuffle(order, str.maketrans(one + other, other + one))
