"""Computer players. A strategy is any function from a `Position` to a move."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from random import Random

import lexicon
from solver._analysis.endgame import deadline_after, solve
from solver._analysis.pre_endgame import pre_endgame
from solver._analysis.simulation import simulate
from solver._model.move import Exchange, Move, Pass
from solver._model.position import Position
from solver._model.rack import Rack
from solver._solver import Solver, player_of
from solver._support.errors import SolverError, check_type, quoted

__all__ = ["Strategy", "equity", "expert", "gentle", "greedy", "named", "names", "random"]

Strategy = Callable[[Position], Move]

_SHORT_WORD = 5
_EXPERT_SECONDS = 1.0


def equity(solver: Solver) -> Strategy:
    """Takes the best score plus value of the tiles kept."""
    return solver.best_move


def expert(
    solver: Solver,
    *,
    seconds: float = _EXPERT_SECONDS,
    seed: int | None = None,
    jobs: int | None = None,
) -> Strategy:
    """Simulates on `jobs` threads, and searches the last turns, for up to `seconds` a move.

    With more than two players it takes the best equity.
    """
    return _Expert(solver, seconds, seed, jobs)


def greedy(solver: Solver) -> Strategy:
    """Takes the top score."""
    return lambda position: solver.best_play(position.board, position.rack) or _stuck(position)


def random(solver: Solver, *, seed: int | None = None) -> Strategy:
    """Takes any play, all with the same chance."""
    chance = Random(seed)

    def choose(position: Position) -> Move:
        plays = solver.plays(position.board, position.rack)
        return chance.choice(plays) if plays else _stuck(position)

    return choose


def gentle(solver: Solver) -> Strategy:
    """Takes the top score that makes only everyday words.

    Those are known for English alone. With other lexicons it keeps to short words.
    """
    common = lexicon.english(common=True)
    sample = common[::200]
    is_english = 2 * sum(word in solver.words for word in sample) > len(sample)

    def choose(position: Position) -> Move:
        for play in solver.plays(position.board, position.rack):
            if not is_english:
                if len(play.word) <= _SHORT_WORD:
                    return play
            elif play.word in common and all(
                each.word in common for each in position.board.breakdown(play).words
            ):
                return play
        return _stuck(position)

    return choose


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
) -> Strategy:
    """A built-in strategy, or your own as "module:function".

    `seconds` and `jobs` matter only to `expert`.
    """
    check_type(name, str, "a strategy's name")
    check_type(solver, Solver, "the solver", ": use Solver(words)")
    if name in _BUILT_IN:
        seconds = _EXPERT_SECONDS if seconds is None else seconds
        return _BUILT_IN[name](solver, seed=seed, seconds=seconds, jobs=jobs)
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


THINKING_SHARE = 0.95  # the rest of the time is for stopping and counting up
CANDIDATES = 10
PLIES = 2
FEWEST_ITERATIONS = 32  # with fewer, the noise outweighs what equity overlooks


@dataclass(frozen=True)
class _Expert:
    """A class, so that it can be sent to other processes."""

    solver: Solver
    seconds: float
    seed: int | None
    jobs: int | None

    def __post_init__(self) -> None:
        deadline_after(self.seconds)  # refuses a bad limit now, not on the first move

    @property
    def __name__(self) -> str:
        return "expert"

    def __call__(self, position: Position) -> Move:
        player_of(self.solver).check_position(position)
        if len(position.scores) != 2:
            return self.solver.best_move(position)
        move, was_interrupted = self._think(position, THINKING_SHARE * self.seconds)
        if was_interrupted:  # An analysis answers Ctrl-C with its results, but a game must stop.
            raise KeyboardInterrupt
        return move

    def _think(self, position: Position, seconds: float) -> tuple[Move, bool]:
        if position.bag_size == 0:
            # Only the first move is played, so a line that two passes end is searched anew.
            line, was_interrupted = solve(player_of(self.solver), position, seconds)
            return line.moves[0], was_interrupted
        if position.bag_size == 1:
            draws = pre_endgame(
                player_of(self.solver),
                position,
                candidates=CANDIDATES,
                moves=(),
                seconds=seconds,
                may_skip=True,
            )
            return draws[0].move, draws.was_interrupted
        result = simulate(
            player_of(self.solver),
            position,
            iterations=None,
            seconds=seconds,
            # The same deals on every turn would repeat the same luck.
            seed=None if self.seed is None else self.seed + position.bag_size,
            candidates=CANDIDATES,
            moves=(),
            plies=PLIES,
            prune=True,
            jobs=self.jobs,
            progress=None,
            stop_when_settled=True,
        )
        if result.iterations < FEWEST_ITERATIONS:
            return self.solver.best_move(position), result.was_interrupted
        return result[0].move, result.was_interrupted
