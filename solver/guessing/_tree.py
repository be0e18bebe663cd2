"""A whole strategy: what to guess after each reply."""

import os
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from solver._support.errors import SolverError, quoted
from solver.guessing import _tree_file
from solver.guessing._feedback import Feedback, History, tidy
from solver.guessing._puzzle import Puzzle
from solver.guessing._tree_file import Node, depths


class Tree:
    """A strategy from `build_tree` or `Tree.load`. It is a guesser: call it with a history."""

    _puzzle: Puzzle
    _root: Node
    _proven: bool
    _stopped: bool

    @cached_property
    def _wins(self) -> Counter[int]:
        return Counter(depths(self._root))

    @property
    def first(self) -> Any:
        """The opening guess."""
        return self._root.guess

    @property
    def total(self) -> int:
        """All guesses over all targets, the right ones included."""
        return sum(turn * count for turn, count in self._wins.items())

    @property
    def mean(self) -> float:
        return self.total / len(self.targets)

    @property
    def worst(self) -> int:
        return max(self._wins)

    @property
    def histogram(self) -> dict[int, int]:
        """For each number of guesses, how many targets take that many."""
        return {turn: self._wins[turn] for turn in range(1, self.worst + 1)}

    @property
    def proven(self) -> bool:
        """Whether no tree has a lower total, given the search's mode, cap and first guess."""
        return self._proven

    @property
    def stopped(self) -> bool:
        """Whether the time limit, a stop or Ctrl-C cut the search short."""
        return self._stopped

    @property
    def targets(self) -> tuple[Any, ...]:
        return self._puzzle.targets

    @property
    def feedback(self) -> Feedback:
        return self._puzzle.feedback

    @property
    def mode(self) -> str:
        return self._puzzle.mode

    def __call__(self, history: History = (), remaining: Sequence[Any] = ()) -> Any:
        """The guess to make after these guesses and replies."""
        node = self._root
        for guess, reply in history:
            if tidy(guess, [node.guess]) != node.guess:
                raise SolverError(f"the tree guesses {quoted(node.guess)}, not {quoted(guess)}")
            if reply not in node.branches:
                raise SolverError(f"the tree has no guess after {quoted(guess)} {quoted(reply)}")
            node = node.branches[reply]
        return node.guess

    def __repr__(self) -> str:
        return (
            f"<Tree first={self.first!r} total={self.total} worst={self.worst} "
            f"proven={self.proven}>"
        )

    def verify(self) -> None:
        """Replay every target by the plain rules, and raise SolverError at the first fault."""
        wins: Counter[int] = Counter()
        for target in self.targets:
            history: list[tuple[Any, Any]] = []
            while True:
                guess = self(history)
                self._puzzle.check_listed(guess)
                self._puzzle.check_mode(guess, history)
                history.append((guess, self.feedback(guess, target)))
                if guess == target:
                    break
            wins[len(history)] += 1
        if wins != self._wins:
            raise SolverError("the tree's figures differ from those of a replay")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the tree as JSON, replacing the file in one step."""
        _tree_file.write(path, self._puzzle, self._root, self.proven, self.stopped)

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, feedback: Feedback | None = None) -> "Tree":
        """Read and verify a saved tree. One with your own feedback function needs it again."""
        try:
            tree = cls()
            tree._puzzle, tree._root, tree._proven, tree._stopped = _tree_file.read(path, feedback)
            tree.verify()
        except SolverError as error:
            raise SolverError(f"cannot load {os.fspath(path)}: {error}") from None
        return tree

    def __reduce__(self) -> tuple[Any, ...]:
        puzzle, root = self._puzzle.arguments(), _plain(self._root)
        return Tree._unpickle, (puzzle, root, self._proven, self._stopped)

    @staticmethod
    def _unpickle(puzzle: tuple[Any, ...], root: tuple[Any, ...], *flags: bool) -> "Tree":
        return tree_of(Puzzle(*puzzle), _node(*root), *flags)


def tree_of(puzzle: Puzzle, root: Node, proven: bool, stopped: bool) -> Tree:
    tree = Tree()
    tree._puzzle, tree._root, tree._proven, tree._stopped = puzzle, root, proven, stopped
    return tree


def _plain(node: Node) -> tuple[Any, ...]:
    return node.guess, node.may_win, {reply: _plain(to) for reply, to in node.branches.items()}


def _node(guess: Any, may_win: bool, branches: dict[Any, Any]) -> Node:
    return Node(guess, may_win, {reply: _node(*to) for reply, to in branches.items()})
