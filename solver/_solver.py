"""`Solver`, the public face of the engine and the analyses. It only forwards."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal

from lexicon import Lexicon
from lexicon._pickles import public
from solver._engine import reference
from solver._engine.player import Player
from solver._model.board import Board
from solver._model.move import Move, Play
from solver._model.position import Position
from solver._model.rules import Rules
from solver._support.errors import SolverError, quoted

if TYPE_CHECKING:
    from solver._analysis.endgame import EndgameResult
    from solver._analysis.pre_endgame import PreEndgame
    from solver._analysis.simulation import Simulation
    from solver._engine.equity import Choice
    from solver._engine.leaves.values import Leaves


@public
class Solver:
    """Finds and checks plays with `words` under `rules`, Scrabble's by default.

    Both engines give the same plays in the same order. "reference" is far slower, and walks the
    lexicon itself instead of tables made from it. `leaves` defaults to `Leaves.default`.
    """

    def __init__(
        self,
        words: Lexicon,
        rules: Rules | None = None,
        *,
        engine: Literal["compiled", "reference"] = "compiled",
        leaves: Leaves | None = None,
    ) -> None:
        rules = Rules.named("scrabble") if rules is None else rules
        if not isinstance(words, Lexicon):
            raise SolverError(
                f"words must be a Lexicon, not a {type(words).__name__}: "
                "use lexicon.build or lexicon.load"
            )
        if not isinstance(rules, Rules):
            raise SolverError(f"rules must be Rules, such as Rules.named(...), not {quoted(rules)}")
        if engine not in ("compiled", "reference"):
            raise SolverError(f"engine must be 'compiled' or 'reference', not {quoted(engine)}")
        self._words, self._given_leaves = words, leaves
        self._player = Player(words, rules, is_compiled=engine == "compiled", leaves=leaves)

    @property
    def words(self) -> Lexicon:
        """The lexicon that this solver was given."""
        return self._words

    @property
    def rules(self) -> Rules:
        """The rules that every board given to this solver must have."""
        return self._player.rules

    @property
    def leaves(self) -> Leaves:
        """The leave values that equity is reckoned with."""
        return self._player.leave_values

    def plays(self, board: Board, rack: str | Iterable[str]) -> Sequence[Play]:
        """Every legal play, best first."""
        return self._player.plays(board, rack)

    def best_play(self, board: Board, rack: str | Iterable[str]) -> Play | None:
        """The first of `plays`, or None if there is none."""
        return self._player.best_play(board, rack)

    def rank(self, position: Position, *, limit: int | None = None) -> list[Choice]:
        """The plays, the exchanges and the pass, best first by equity."""
        return self._player.rank(position, limit)

    def best_move(self, position: Position) -> Move:
        """The first move of `rank`, found faster."""
        return self._player.best_move(position)

    def simulate(
        self,
        position: Position,
        *,
        iterations: int | None = None,
        seconds: float | None = None,
        seed: int | None = None,
        candidates: int = 10,
        moves: Iterable[Move | str] = (),
        plies: int = 2,
        prune: bool = True,
        jobs: int | None = None,
        progress: Callable[[Simulation], object] | None = None,
    ) -> Simulation:
        """Play out the top `candidates`, the best exchange and `moves` on the same random deals.

        It stops at `iterations` (1,000 if there is no time limit), `seconds` or Ctrl-C. With
        `prune`, hopeless candidates are dropped early. `position.other_racks` are dealt as given.
        """
        from solver._analysis.simulation import simulate

        self._check_unfinished(position)
        return simulate(
            self._player,
            position,
            iterations=iterations,
            seconds=seconds,
            seed=seed,
            candidates=candidates,
            moves=moves,
            plies=plies,
            prune=prune,
            jobs=jobs,
            progress=progress,
        )

    def endgame(self, position: Position, *, seconds: float | None = None) -> EndgameResult:
        """The best line for two players and an empty bag, or the best by `seconds` or Ctrl-C."""
        from solver._analysis.endgame import solve

        self._check_unfinished(position)
        return solve(self._player, position, seconds)[0]

    def pre_endgame(
        self,
        position: Position,
        *,
        candidates: int = 10,
        moves: Iterable[Move | str] = (),
        seconds: float | None = None,
    ) -> PreEndgame:
        """With one tile in the bag: the wins, draws and losses of the top plays and `moves`.

        At `seconds` or Ctrl-C, the endgames that are not yet proven are estimated.
        """
        from solver._analysis.pre_endgame import pre_endgame

        self._check_unfinished(position)
        return pre_endgame(
            self._player, position, candidates=candidates, moves=moves, seconds=seconds
        )

    def cross_checks(
        self, board: Board, *, down: bool = False
    ) -> dict[tuple[int, int], frozenset[str]]:
        """The tiles that a play across (or down) may put on each square that has a cross word."""
        self._player.check_board(board)
        return reference.cross_checks(self._player.words, board, down)

    def check(
        self, board: Board, move: Move | str, *, rack: str | Iterable[str] | None = None
    ) -> Move:
        """The scored move, or IllegalMoveError saying why it may not be made (from `rack`)."""
        return self._player.check(board, move, rack)

    def _check_unfinished(self, position: Position) -> None:
        from solver._model.turns import Clock

        self._player.check_position(position)
        if Clock.of(position)._replace(turns_left=None).has_run_out(self.rules, position.scores):
            turns = max(position.scoreless_turns, position.passes)
            raise SolverError(f"the game is already over, after {turns} scoreless turns in a row")

    def __getstate__(self) -> dict[str, Any]:
        state = {"_rules": self.rules, "_is_compiled": self._player.is_compiled}
        return state | {name: value for name, value in vars(self).items() if name != "_player"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Older pickles also hold these, which are made again on demand.
        derived = ("_spelled", "_engine", "_compiled", "_leaves")
        vars(self).update((name, value) for name, value in state.items() if name not in derived)
        rules, is_compiled = vars(self).pop("_rules"), vars(self).pop("_is_compiled")
        self._player = Player(
            self._words, rules, is_compiled=is_compiled, leaves=self._given_leaves
        )


def player_of(solver: Solver) -> Player:
    return solver._player
