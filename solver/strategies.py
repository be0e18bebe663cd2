"""Computer players. A strategy is any function from a `Position` to a move."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from random import Random
from threading import Event

import lexicon
from solver._kernels.leaves import LeaveTable
from solver._model.move import Exchange, Move, Pass, Play
from solver._model.position import Position
from solver._model.rack import Rack
from solver._solver import Solver, player_of
from solver._support.budget import Budget
from solver._support.errors import SolverError, check_type, quoted
from solver._support.plain import plain

__all__ = ["Strategy", "equity", "expert", "gentle", "greedy", "named", "names", "random"]

Strategy = Callable[[Position], Move]

_SHORT_WORD = 5
_EXPERT_SECONDS = 1.0
_THINKING_SHARE = 0.95  # the rest of the expert's time is for stopping and counting up


def equity(solver: Solver) -> Strategy:
    """Takes the best score plus value of the tiles kept."""
    return _Equity(solver)


def expert(
    solver: Solver,
    *,
    seconds: float = _EXPERT_SECONDS,
    seed: int | None = None,
    jobs: int | None = None,
    stop: Event | None = None,
) -> Strategy:
    """Takes the first move of `Solver.analyze`, on `jobs` threads for up to `seconds` a move.

    Once `stop` is set, it moves at once.
    """
    Budget(seconds=seconds, stop=stop, jobs=jobs)  # refuses a bad limit now, not on the first move
    return _Expert(solver, plain(seconds), plain(seed), plain(jobs), stop)


def greedy(solver: Solver) -> Strategy:
    """Takes the top score."""
    return _Greedy(solver)


def random(solver: Solver, *, seed: int | None = None) -> Strategy:
    """Takes any play, all with the same chance."""
    return _Random(solver, Random(plain(seed)))


def gentle(solver: Solver) -> Strategy:
    """Takes the top score that makes only everyday words.

    Those are known for English alone. With other lexicons it keeps to short words.
    """
    return _Gentle(solver)


@dataclass(frozen=True)
class _BuiltIn:
    """These are classes so that they can be sent to other processes."""

    solver: Solver

    @property
    def __name__(self) -> str:
        return type(self).__qualname__.lstrip("_").lower()


class _Equity(_BuiltIn):
    def __call__(self, position: Position) -> Move:
        return self.solver.best_move(position)


class _Greedy(_BuiltIn):
    def __call__(self, position: Position) -> Move:
        return self.solver.best_play(position.board, position.rack) or _stuck(position)


@dataclass(frozen=True)
class _Random(_BuiltIn):
    chance: Random

    def __call__(self, position: Position) -> Move:
        plays = self.solver.plays(position.board, position.rack)
        return self.chance.choice(plays) if plays else _stuck(position)


class _Gentle(_BuiltIn):
    def __call__(self, position: Position) -> Move:
        plays = self.solver.plays(position.board, position.rack)
        return next(filter(self._is_easy, plays), None) or _stuck(position)

    @cached_property
    def _common(self) -> lexicon.Lexicon:
        return lexicon.named("common")

    @cached_property
    def _is_english(self) -> bool:
        sample = self._common[::200]
        return 2 * sum(word in self.solver.words for word in sample) > len(sample)

    def _is_easy(self, play: Play) -> bool:
        if not self._is_english:
            return len(play.word) <= _SHORT_WORD
        common = self._common
        return play.word in common and all(
            w.word in common for w in play.board.breakdown(play).words
        )


@dataclass(frozen=True)
class _Expert(_BuiltIn):
    seconds: float
    seed: int | None
    jobs: int | None
    stop: Event | None = None

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"stop": None}  # which another process could not see

    def __call__(self, position: Position) -> Move:
        from solver._analysis.analysis import analyze
        from solver._analysis.inference import Belief

        player = player_of(self.solver)
        player.check_position(position)
        # Unlike `Solver.analyze`, this lets Ctrl-C through, because a game must end at it.
        budget = Budget(seconds=_THINKING_SHARE * self.seconds, stop=self.stop, jobs=self.jobs)
        # The same deals on every turn would repeat the same luck.
        seed = None if self.seed is None else self.seed + position.bag_size
        belief = Belief(None, position)
        return analyze(player, belief, (), budget, seed=seed, wants_only_the_best=True)[0].move


def kernel_twin(strategy: Strategy, solver: Solver) -> tuple[LeaveTable | None] | None:
    """The leave values that let `solver`'s kernel play as a strategy does. None if it cannot."""
    if not isinstance(strategy, _Equity | _Greedy):
        return None
    own = strategy.solver
    if not (type(own) is Solver and own.words is solver.words and own.rules == solver.rules):
        return None
    return (player_of(own).leaves.table if isinstance(strategy, _Equity) else None,)


def _stuck(position: Position) -> Move:
    """With nothing to play, swap as many tiles as the rules allow."""
    count = min(len(position.rack), position.bag_size)
    return Exchange(Rack(position.rack[:count])) if position.can_exchange(count) else Pass()


_BUILT_IN: dict[str, Callable[..., Strategy]] = {
    "equity": lambda solver, **_: equity(solver),
    "expert": expert,
    "greedy": lambda solver, **_: greedy(solver),
    "gentle": lambda solver, **_: gentle(solver),
    "random": lambda solver, seed, **_: random(solver, seed=seed),
}


def names() -> tuple[str, ...]:
    """The built-in strategies."""
    return tuple(_BUILT_IN)


def named(
    name: str,
    solver: Solver,
    *,
    seed: int | None = None,
    seconds: float | None = None,
    jobs: int | None = None,
    stop: Event | None = None,
) -> Strategy:
    """A built-in strategy, or your own as "module:function".

    `seconds`, `jobs` and `stop` matter only to `expert`.
    """
    check_type(name, str, "a strategy's name")
    check_type(solver, Solver, "the solver", ": use Solver(words)")
    if name in _BUILT_IN:
        seconds = _EXPERT_SECONDS if seconds is None else seconds
        return _BUILT_IN[name](solver, seed=seed, seconds=seconds, jobs=jobs, stop=stop)
    module, _, function = name.partition(":")
    if not module or not function:
        raise SolverError(
            f"no strategy {quoted(name)}: choose from {', '.join(names())}, or module:function"
        )
    try:
        strategy: Strategy = getattr(import_module(module), function)
    except Exception as error:  # the user's module may fail in any way
        raise SolverError(f"cannot load {name}: {type(error).__name__}: {error}") from error
    if not callable(strategy):
        raise SolverError(f"{name} is not a function")
    return strategy
