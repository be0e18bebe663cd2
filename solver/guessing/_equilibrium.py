"""The game in which the chooser plays to win too, and both sides may play at random.

A linear program mixes the trees found so far. Its dual is a chooser, and the best tree against that
chooser joins them. This is column generation.
"""

from __future__ import annotations

import marshal
import math
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from time import monotonic
from typing import Any

from solver._support.budget import Budget
from solver._support.errors import SolverError, quoted
from solver.guessing._bounds import prove_bound
from solver.guessing._build import any_plan
from solver.guessing._feedback import Feedback, wordle
from solver.guessing._kernels.search import MAX_GUESSES, Plan
from solver.guessing._puzzle import Puzzle
from solver.guessing._search import EXACT, Run, greedy_plan, searches_for
from solver.guessing._shuffles import Shuffle, Shuffles
from solver.guessing._tree import Tree, node_of, tree_of
from solver.guessing._tree_file import Node, depths

EFFORTS = (), (1,), (3,), (2, EXACT)  # the widths that follow a greedy tree
PROOF_SHARE = 0.15  # of the time, kept for a lower bound in case no exact reply is found
LEARNING_RATE = 1.5
CLOSE = 1e-7  # The linear program's own tolerance.


@dataclass(frozen=True)
class Equilibrium:
    """Both sides' chances, and bounds on the mean number of guesses when both play their best.

    No tree takes under `lower` against `chooser`, and no target takes over `upper` against
    `guesser`. `estimate` is what the best tree found takes against `chooser`. It is no bound,
    unless it equals `lower`.
    """

    lower: float
    upper: float
    estimate: float
    stopped: bool
    chooser: Mapping[Any, float] = field(repr=False)
    guesser: Mapping[Tree, float] = field(repr=False)

    @staticmethod
    def _unpickle_mix(
        puzzle: tuple[Any, ...], places: int, colours: str, plans: list[tuple[Plan, float]]
    ) -> Mapping[Tree, float]:
        packed = [(marshal.dumps(plan), share) for plan, share in plans]
        return _Mix(Puzzle(*puzzle), Shuffles(places, colours), packed)


def equilibrium(
    targets: Iterable[Any],
    guesses: Iterable[Any] | None = None,
    *,
    feedback: Feedback = wordle,
    mode: str = "free",
    seconds: float | None = 60,
    gap: float = 1e-6,
    jobs: int | None = None,
    progress: Callable[[Equilibrium], None] | None = None,
    stop: threading.Event | None = None,
) -> Equilibrium:
    """Both sides' best mixed strategies. It needs the `equilibrium` extra.

    It ends when the bounds are within `gap`, or else after `seconds`, at Ctrl-C or at `stop`.
    """
    budget = Budget(seconds=seconds, stop=stop, progress=progress, jobs=jobs, catches_ctrl_c=True)
    if not (isinstance(gap, int | float) and gap >= 0):
        raise SolverError(f"gap must be 0 or more, not {quoted(gap)}")
    gap = max(gap, CLOSE)
    duel = _Duel(Puzzle.of(targets, guesses, feedback, mode), budget)
    with budget.guard():
        duel.generate(gap, budget.limited((1 - PROOF_SHARE) * budget.seconds_left))
        if duel.game.upper - duel.lower > gap:
            duel.prove()
    return duel.result(stopped=duel.game.upper - duel.lower > gap)


class _Duel:
    """A row of the matrix is a pattern of targets, and a column is a tree under every shuffle.

    The chooser gives each row a chance, and shares that evenly among its targets.
    """

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        try:
            from solver.guessing._matrix_game import MatrixGame
        except ImportError as error:
            how = 'in the source, pip install ".[equilibrium]"'
            raise SolverError(f"equilibrium needs the {error.name} package: {how}") from None
        self.puzzle, self.budget, self.shuffles = puzzle, budget, Shuffles.of(puzzle)
        rows: dict[Any, int] = {}
        self.row_of = [rows.setdefault(self.shuffles.pattern(t), len(rows)) for t in puzzle.targets]
        self.sizes = list(Counter(self.row_of).values())
        self.game = MatrixGame(len(rows))
        self.plans: list[bytes] = []  # Thousands of them would not fit as objects.
        self.learned = [0.0] * len(rows)  # each row's guesses, over the learner's trees
        self.lessons: list[int] = []  # the columns of those trees
        self.lower, self.chooser = 1.0, self.learners_chances()
        self.toughest = (0, 0.0), self.chooser  # by the effort and the result of its reply
        first_tree = budget.limited(math.inf, catches_ctrl_c=False)
        self.table = puzzle.table(first_tree)
        if not self.learn(first_tree):
            self.add(any_plan(puzzle, range(len(puzzle.targets)), MAX_GUESSES, None))
            self.game.offer([1])

    def generate(self, gap: float, budget: Budget) -> None:
        effort = 0
        while self.game.upper - self.lower > gap:
            started = monotonic()
            if not (found := budget.run([self.game], lambda game: game.solve())):
                return
            upper, chooser = self.game.upper, _shares(found[0])
            if (mean := self.reply(chooser, effort, budget)) is None:
                return
            # A narrow search is enough for as long as it finds a tree that is better than the mix.
            if mean > upper - gap / 2:
                if effort + 1 == len(EFFORTS):
                    return
                effort += 1
            # With few columns the program's chooser favours a few targets, which teaches little.
            until = 2 * monotonic() - started
            while not effort and monotonic() < until and self.learn(budget):
                self.budget.report(self.result, sparingly=True)
            self.budget.report(self.result, sparingly=True)

    def learners_chances(self) -> list[float]:
        """Multiplicative weights: a row gains as the trees so far have been slow to find it."""
        rate, most = LEARNING_RATE / math.sqrt(len(self.lessons) + 1), max(self.learned)
        pairs = zip(self.sizes, self.learned, strict=True)
        return _shares([size * math.exp(rate * (guesses - most)) for size, guesses in pairs])

    def learn(self, budget: Budget) -> bool:
        if self.reply(self.learners_chances(), 0, budget) is None:
            return False
        self.lessons.append(len(self.plans) - 1)
        self.learned = (self.game.columns[-1] + self.learned).tolist()
        if max(self.learned) < self.game.upper * len(self.lessons):
            lessons = set(self.lessons)
            self.game.offer([column in lessons for column in range(len(self.plans))])
        return True

    def against(self, chooser: Sequence[float]) -> Puzzle:
        return replace(self.puzzle, weights=tuple(chooser[r] / self.sizes[r] for r in self.row_of))

    def reply(self, chooser: list[float], effort: int, budget: Budget) -> float | None:
        """Add a tree for this chooser, and give its mean. None if time ran out."""
        puzzle, widths = self.against(chooser), EFFORTS[effort]
        run = Run(puzzle, MAX_GUESSES, budget)
        if not run.offer(greedy_plan(puzzle, self.table, "entropy", None, budget)):
            return None
        if widths:
            run.widen(searches_for(puzzle, self.table, MAX_GUESSES, budget), widths, None)
        self.add(run.best)
        if run.stopped:
            return None
        mean = puzzle.bound_from_units(run.total)
        self.toughest = max(self.toughest, ((effort, mean), chooser))
        if EXACT in widths and mean > self.lower:
            self.lower, self.chooser = mean, chooser
        return mean

    def add(self, plan: Plan | None) -> None:
        if plan is None:
            raise SolverError(f"no tree that always wins within {MAX_GUESSES} guesses was found")
        costs = [0.0] * len(self.sizes)
        for target, turns in depths(plan).items():
            costs[self.row_of[target]] += turns / self.sizes[self.row_of[target]]
        self.plans.append(marshal.dumps(plan))
        self.game.add(costs)

    def prove(self) -> None:
        """Without an exact reply, bound the reply to the toughest chooser so far."""
        chooser = self.toughest[1]
        puzzle, budget = self.against(chooser), self.budget.limited(self.budget.seconds_left)
        mean = max(1.0, puzzle.bound_from_units(prove_bound(puzzle, self.table, budget)[0]))
        if mean >= self.lower:
            self.lower, self.chooser = mean, chooser

    def result(self, stopped: bool = True) -> Equilibrium:
        plans = [pair for pair in zip(self.plans, self.game.mix, strict=False) if pair[1]]
        return Equilibrium(
            lower=min(self.lower, self.game.upper),
            upper=self.game.upper,
            estimate=self.game.least_cost(self.chooser),
            stopped=stopped,
            chooser=self.against(self.chooser).weight_of,
            guesser=_Mix(self.puzzle, self.shuffles, plans),
        )


def _shares(weights: Sequence[float]) -> list[float]:
    whole = math.fsum(weights)
    return [weight / whole for weight in weights]


class _Mix(Mapping[Tree, float]):
    """Each plan under each shuffle. A tree is filled in when it is read."""

    def __init__(
        self, puzzle: Puzzle, shuffles: Shuffles, plans: list[tuple[bytes, float]]
    ) -> None:
        self._puzzle, self._shuffles, self._plans = puzzle, shuffles, plans

    @cached_property
    def _chances(self) -> dict[Tree, float]:
        puzzle, count = self._puzzle, self._shuffles.count
        return {
            tree_of(puzzle, partial(self._root, plan, shuffle), False, False): share / count
            for plan, share in self._plans
            for shuffle in self._shuffles
        }

    def _root(self, plan: bytes, shuffle: Shuffle) -> Node:
        return shuffle.of_node(node_of(marshal.loads(plan), self._puzzle))

    def __getitem__(self, tree: Tree) -> float:
        return self._chances[tree]

    def __iter__(self) -> Iterator[Tree]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._plans) * self._shuffles.count

    def __repr__(self) -> str:
        return f"<a mix of {len(self):,} trees>"

    def __reduce__(self) -> tuple[Any, ...]:
        plans = [(marshal.loads(plan), share) for plan, share in self._plans]
        places, colours = self._shuffles.places, self._shuffles.colours
        return Equilibrium._unpickle_mix, (self._puzzle.arguments(), places, colours, plans)
