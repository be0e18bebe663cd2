"""The strongest strategy: it simulates while the bag has tiles, and searches at the end."""

from dataclasses import dataclass

from solver._endgame import deadline_after, solve
from solver._move import Move
from solver._position import Position
from solver._pre_endgame import pre_endgame
from solver._simulation import simulate
from solver._solver import Solver

THINKING_SHARE = 0.95  # the rest of the time is for stopping and counting up
CANDIDATES = 10
PLIES = 2
FEWEST_ITERATIONS = 32  # with fewer, the noise outweighs what equity overlooks


@dataclass(frozen=True)
class Expert:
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
        self.solver._check_position(position)
        if len(position.scores) != 2:
            return self.solver.best_move(position)
        move, was_interrupted = self._think(position, THINKING_SHARE * self.seconds)
        if was_interrupted:  # An analysis answers Ctrl-C with its results, but a game must stop.
            raise KeyboardInterrupt
        return move

    def _think(self, position: Position, seconds: float) -> tuple[Move, bool]:
        if position.bag_size == 0:
            # Only the first move is played, so a line that two passes end is searched anew.
            line, was_interrupted = solve(self.solver, position, seconds)
            return line.moves[0], was_interrupted
        if position.bag_size == 1:
            draws = pre_endgame(
                self.solver,
                position,
                candidates=CANDIDATES,
                moves=(),
                seconds=seconds,
                may_skip=True,
            )
            return draws[0].move, draws.was_interrupted
        result = simulate(
            self.solver,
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
