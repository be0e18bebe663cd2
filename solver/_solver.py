"""`Solver`, the public face of the engine and the analyses. It only forwards."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from threading import Event
from typing import TYPE_CHECKING, Any, Literal

from lexicon import Lexicon
from lexicon._pickles import public
from solver._engine.player import Player
from solver._model.board import Board
from solver._model.move import Move, Play
from solver._model.position import Position
from solver._model.rules import Rules
from solver._model.scoring import words_on
from solver._support.errors import SolverError, quoted

if TYPE_CHECKING:
    from solver._analysis.analysis import Analysis
    from solver._analysis.endgame import EndgameResult
    from solver._analysis.inference import Belief, Inference
    from solver._analysis.pre_endgame import PreEndgame
    from solver._analysis.simulation import Simulation
    from solver._engine.equity import Choice
    from solver._engine.leaves.values import Leaves
    from solver._model.record import Record
    from solver._support.budget import Budget


@public
class Solver:
    """Finds and checks plays with `words` under `rules`, Scrabble's by default.

    Both engines give the same plays in the same order. "reference" is far slower, and walks the
    lexicon itself instead of tables made from it. `leaves` defaults to `Leaves.default`.

    Each analysis tells `progress` its results so far, and gives them at Ctrl-C or once `stop` is
    set, marked `was_interrupted`.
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

    def analyze(
        self,
        position: Position,
        *,
        seconds: float | None = 1.0,
        candidates: int = 10,
        moves: Iterable[Move | str] = (),
        seed: int | None = None,
        jobs: int | None = None,
        progress: Callable[[Analysis], object] | None = None,
        stop: Event | None = None,
        inference: Inference | None = None,
    ) -> Analysis:
        """The best moves and `moves`, by the method that suits the size of the bag.

        It ends before `seconds` once the answer is settled.
        """
        from solver._analysis.analysis import analyze

        budget = _budget(seconds, progress, stop, jobs)
        named, belief = self._named(position, moves), _belief(inference, position)
        return analyze(player_of(self), belief, named, budget, candidates=candidates, seed=seed)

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
        stop: Event | None = None,
        inference: Inference | None = None,
    ) -> Simulation:
        """Play out the top `candidates`, the best exchange and `moves` on the same random deals.

        It ends at `iterations` (1,000 if there is no time limit) or `seconds`. With `prune`,
        hopeless candidates are dropped early. `position.other_racks` are dealt as given, and with
        an `inference` the tiles that the other player kept are dealt by its chances.
        """
        from solver._analysis.simulation import simulate

        budget, named = _budget(seconds, progress, stop, jobs), self._named(position, moves)
        return simulate(
            player_of(self),
            _belief(inference, position),
            named,
            budget,
            iterations=iterations,
            seed=seed,
            candidates=candidates,
            plies=plies,
            prune=prune,
        )

    def endgame(
        self,
        position: Position,
        *,
        seconds: float | None = None,
        progress: Callable[[EndgameResult], object] | None = None,
        stop: Event | None = None,
        moves: Iterable[Move | str] = (),
        top: int = 1,
        jobs: int | None = None,
    ) -> EndgameResult:
        """The best line for two players and an empty bag, or the best found in `seconds`.

        Its `alternatives` have a line for each of the `top` first moves, and for each of `moves`.
        """
        from solver._analysis.endgame import solve

        budget = _budget(seconds, progress, stop, jobs)
        return solve(self._player, position, self._named(position, moves), budget, top=top)

    def pre_endgame(
        self,
        position: Position,
        *,
        candidates: int = 10,
        moves: Iterable[Move | str] = (),
        seconds: float | None = None,
        progress: Callable[[PreEndgame], object] | None = None,
        stop: Event | None = None,
        jobs: int | None = None,
        inference: Inference | None = None,
    ) -> PreEndgame:
        """With one to six tiles in the bag: the wins, draws and losses of the best moves.

        Every move is considered, the pass too, and the best `candidates` are listed, with `moves`.
        What is not proven in `seconds` is estimated. The default is ten seconds, and then, with
        one tile in the bag, as long as it takes to prove the plays that are listed.
        """
        from solver._analysis.pre_endgame import pre_endgame

        budget, named = _budget(seconds, progress, stop, jobs), self._named(position, moves)
        belief = _belief(inference, position)
        return pre_endgame(player_of(self), belief, named, budget, candidates=candidates)

    def infer(
        self,
        record: Record,
        turn: int | None = None,
        *,
        seconds: float | None = None,
        seed: int = 0,
        jobs: int | None = None,
        progress: Callable[[Inference], object] | None = None,
        stop: Event | None = None,
    ) -> Inference:
        """What the other player kept, as the mover of `turn` can judge from their last move.

        Turns count from 1, and the default is the one after the last.
        """
        from solver._analysis.inference import infer

        budget = _budget(seconds, progress, stop, jobs)
        return infer(player_of(self), record, turn, budget, seed=seed)

    def cross_checks(
        self, board: Board, *, down: bool = False
    ) -> dict[tuple[int, int], frozenset[str]]:
        """The tiles that a play across (or down) may put on each square that has a cross word."""
        return self._player.cross_checks(board, down)

    def check(
        self, board: Board, move: Move | str, *, rack: str | Iterable[str] | None = None
    ) -> Move:
        """The scored move, or IllegalMoveError saying why it may not be made (from `rack`)."""
        return self._player.check(board, move, rack)

    def unknown_words(self, board: Board) -> list[str]:
        """The words on a board that the lexicon lacks: those across, and then those down."""
        self._player.check_board(board)
        return list(self._player.unknown(words_on(board)))

    def _named(self, position: Position, moves: Iterable[Move | str]) -> list[Move]:
        from solver._analysis.candidates import named_moves

        return named_moves(player_of(self), position, moves)

    def __getstate__(self) -> dict[str, Any]:
        state: dict[str, Any] = {"_rules": self.rules, "_is_compiled": self._player.is_compiled}
        if self._given_leaves is not None:
            from solver._engine.leaves.values import has_own_value, leaves_of

            if has_own_value(self._given_leaves):
                # As a table, or a worker would ask about every leave again for each chunk of games.
                state["_given_leaves"] = leaves_of(self._player.leaves)
        return {name: value for name, value in vars(self).items() if name != "_player"} | state

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Older pickles also hold these, which are made again on demand.
        derived = ("_spelled", "_engine", "_compiled", "_leaves")
        vars(self).update((name, value) for name, value in state.items() if name not in derived)
        rules, is_compiled = vars(self).pop("_rules"), vars(self).pop("_is_compiled")
        self._player = Player(
            self._words, rules, is_compiled=is_compiled, leaves=self._given_leaves
        )


def player_of(solver: Solver) -> Player:
    """Where a subclass ranks, checks or chooses moves in its own way, so does its player."""
    if type(solver) is Solver:
        return solver._player
    player = copy(solver._player)
    vars(player).update(rank=solver.rank, check=solver.check, best_move=solver.best_move)
    return player


def _belief(inference: Inference | None, position: Position) -> Belief:
    from solver._analysis.inference import Belief

    return Belief(inference, position)


def _budget(
    seconds: float | None,
    progress: Callable[[Any], object] | None,
    stop: Event | None,
    jobs: int | None = None,
) -> Budget:
    from solver._support.budget import Budget

    return Budget(seconds=seconds, stop=stop, progress=progress, jobs=jobs, catches_ctrl_c=True)
