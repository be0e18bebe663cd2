"""A whole strategy: what to guess after each reply."""

import math
import os
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any

from solver._support.errors import SolverError, quoted
from solver.guessing import _tree_file
from solver.guessing._feedback import Feedback, History, allowed_in_hard_mode, tidy
from solver.guessing._kernels.search import Plan
from solver.guessing._puzzle import Puzzle, split
from solver.guessing._tree_file import Node, depths
from solver.guessing._weights import tally


class Tree:
    """A strategy from `build_tree` or `Tree.load`. It is a guesser: call it with a history."""

    # A walk or a mix makes many thousands of trees, so each is filled in only when it is read.
    _make_root: Callable[[], Node]
    _game: Puzzle  # of the tree that this one is a branch of, or its own
    _history: History = ()
    _targets: tuple[Any, ...]
    _proven: bool
    _stopped: bool

    @cached_property
    def _root(self) -> Node:
        return self._make_root()

    @cached_property
    def _puzzle(self) -> Puzzle:
        game, history, targets = self._game, self._history, self._targets
        if not history:
            return game
        others = [
            g for g in game.guesses if game.mode != "hard" or allowed_in_hard_mode(g, history)
        ]
        weights = tuple(self.weights.values()) if any(self.weights.values()) else None
        guesses = tuple(dict.fromkeys([*targets, *others]))
        return Puzzle(targets, guesses, game.feedback, game.mode, game.weights and weights)

    @cached_property
    def _turns(self) -> dict[Any, int]:
        return depths(self._root)

    @property
    def first(self) -> Any:
        """The opening guess."""
        return self._root.guess

    @property
    def branches(self) -> Mapping[Any, "Tree"]:
        """For each reply to the first guess but a win, the tree that goes on from there."""
        return MappingProxyType(self._branches)

    @cached_property
    def _branches(self) -> dict[Any, "Tree"]:
        guess, branches = self.first, {}
        others = [target for target in self.targets if target != guess]
        for reply, part in split(guess, others, self.feedback).items():
            branch = tree_of(self._game, self._root.branches[reply], self.proven, self.stopped)
            branch._history, branch._targets = (*self._history, (guess, reply)), tuple(part)
            branches[reply] = branch
        return branches

    @property
    def total(self) -> float:
        """All guesses over all targets, the right ones included, each times its target's weight."""
        return sum(turns * weight for turns, weight in self.histogram.items())

    @property
    def mean(self) -> float:
        weight = sum(self.histogram.values())
        return self.total / weight if weight else math.nan

    @property
    def worst(self) -> int:
        return max(self._turns.values())

    @property
    def histogram(self) -> dict[int, float]:
        """For each number of guesses, how many targets take that many, or their weight."""
        return tally(self._turns, self._game.weight_of)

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
        return self._targets

    @property
    def weights(self) -> dict[Any, float]:
        return {target: self._game.weight_of[target] for target in self.targets}

    @property
    def feedback(self) -> Feedback:
        return self._game.feedback

    @property
    def mode(self) -> str:
        return self._game.mode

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
            f"<Tree first={self.first!r} total={self.total:.12g} worst={self.worst} "
            f"proven={self.proven}>"
        )

    def verify(self) -> None:
        """Replay every target by the plain rules, and raise SolverError at the first fault."""
        turns = {}
        for target in self.targets:
            history: list[tuple[Any, Any]] = []
            while True:
                guess = self(history)
                self._puzzle.check_listed(guess)
                self._puzzle.check_mode(guess, history)
                history.append((guess, self.feedback(guess, target)))
                if guess == target:
                    break
            turns[target] = len(history)
        if turns != self._turns:
            raise SolverError("the tree's figures differ from those of a replay")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the tree as JSON, replacing the file in one step."""
        _tree_file.write(path, self._puzzle, self._root, self.proven, self.stopped)

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, feedback: Feedback | None = None) -> "Tree":
        """Read and verify a saved tree. One with your own feedback function needs it again."""
        try:
            tree = tree_of(*_tree_file.read(path, feedback), kind=cls)
            tree.verify()
        except SolverError as error:
            raise SolverError(f"cannot load {os.fspath(path)}: {error}") from None
        return tree

    def __reduce__(self) -> tuple[Any, ...]:
        puzzle, root = self._puzzle.arguments(), _plain(self._root)
        return Tree._unpickle, (puzzle, root, self._proven, self._stopped)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """For the first release's pickles, which hold its attributes."""
        tree = tree_of(state["_puzzle"], state["_root"], state["_proven"], state["_stopped"])
        vars(self).update(vars(tree))

    @staticmethod
    def _unpickle(puzzle: tuple[Any, ...], root: tuple[Any, ...], *flags: bool) -> "Tree":
        return tree_of(Puzzle(*puzzle), _node(*root), *flags)


def tree_of(
    puzzle: Puzzle,
    root: Node | Callable[[], Node],
    proven: bool,
    stopped: bool,
    *,
    kind: type[Tree] = Tree,
) -> Tree:
    tree = kind()
    tree._game, tree._targets, tree._proven, tree._stopped = puzzle, puzzle.targets, proven, stopped
    if callable(root):
        tree._make_root = root
    else:
        tree._root = root
    return tree


def node_of(plan: Plan, puzzle: Puzzle) -> Node:
    """A kernel's plan, in words and replies."""
    index, may_win, branches = plan
    guess = puzzle.guesses[index]
    node = Node(guess, bool(may_win), {})
    for target, branch in sorted(branches.items()):
        node.branches[puzzle.feedback(guess, puzzle.targets[target])] = node_of(branch, puzzle)
    return node


def plan_of(tree: Tree) -> tuple[Puzzle, Plan]:
    """The other way round. Each branch is under one of its targets."""
    index = {guess: i for i, guess in enumerate(tree._puzzle.guesses)}

    def plan(node: Node) -> Plan:
        below = node.branches.values()
        branches = {index[next(iter(depths(branch)))]: plan(branch) for branch in below}
        return index[node.guess], node.may_win, branches

    return tree._puzzle, plan(tree._root)


def _plain(node: Node) -> tuple[Any, ...]:
    return node.guess, node.may_win, {reply: _plain(to) for reply, to in node.branches.items()}


def _node(guess: Any, may_win: bool, branches: dict[Any, Any]) -> Node:
    return Node(guess, may_win, {reply: _node(*to) for reply, to in branches.items()})
