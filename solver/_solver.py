"""The solver: a lexicon and rules, behind which one of two engines finds the plays."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Literal, Protocol

from lexicon import Lexicon
from lexicon._tables import respelled
from solver import _reference
from solver._board import Board
from solver._errors import IllegalMoveError, SolverError, quoted
from solver._move import Move, Play, spell
from solver._position import Position
from solver._rack import Rack
from solver._rules import Rules
from solver._scoring import words_made

if TYPE_CHECKING:
    from solver._compiled import CompiledEngine
    from solver._endgame import EndgameResult
    from solver._equity import Choice
    from solver._leaves import Leaves
    from solver._pre_endgame import PreEndgame
    from solver._simulation import Simulation


class Engine(Protocol):
    """An engine may trust the board's rules, but must check the rack's tiles."""

    def plays(self, board: Board, rack: Rack) -> Sequence[Play]: ...

    def best_play(self, board: Board, rack: Rack) -> Play | None: ...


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
        self._words = words
        self._rules = rules
        self._spelled = respelled(words, rules.alphabet)
        if leaves is not None:
            _check_leaves(leaves, rules)
        self._given_leaves = leaves
        self._is_compiled = engine == "compiled"
        self._engine: Engine
        if self._is_compiled:
            self._engine = self._compiled
        else:
            self._engine = _reference.ReferenceEngine(self._spelled, rules)

    @property
    def words(self) -> Lexicon:
        """The lexicon that this solver was given."""
        return self._words

    @property
    def rules(self) -> Rules:
        """The rules that every board given to this solver must have."""
        return self._rules

    @property
    def leaves(self) -> Leaves:
        """The leave values that equity is reckoned with."""
        return self._leaves

    @cached_property
    def _leaves(self) -> Leaves:
        from solver._leaves import Leaves

        return self._given_leaves or Leaves.default(self._rules, words=self._spelled)

    @cached_property
    def _compiled(self) -> CompiledEngine:
        from solver._compiled import CompiledEngine

        return CompiledEngine(self._spelled, self._rules)

    def plays(self, board: Board, rack: str | Iterable[str]) -> Sequence[Play]:
        """Every legal play, best first."""
        self._check_board(board)
        tiles = rack if type(rack) is Rack else Rack.parse(rack, self._rules)
        return self._engine.plays(board, tiles)

    def best_play(self, board: Board, rack: str | Iterable[str]) -> Play | None:
        """The first of `plays`, or None if there is none."""
        self._check_board(board)
        tiles = rack if type(rack) is Rack else Rack.parse(rack, self._rules)
        return self._engine.best_play(board, tiles)

    def rank(self, position: Position, *, limit: int | None = None) -> list[Choice]:
        """The plays, the exchanges and the pass, best first by equity."""
        from solver import _equity

        self._check_position(position)
        if limit is not None and (type(limit) is not int or limit < 0):
            raise SolverError(f"limit must be a whole number from 0, not {quoted(limit)}")
        count = sys.maxsize if limit is None else min(limit, sys.maxsize)
        if self._is_compiled:
            rated = self._compiled.rank(position, self._leaves._table, count)
        else:
            plays = self._engine.plays(position.board, position.rack)
            rated = _equity.ranked(position, plays, self._leaves)[:count]
        return [
            _equity.Choice(move, move.score, position.rack.without(move), equity / _equity.POINT)
            for move, equity in rated
        ]

    def best_move(self, position: Position) -> Move:
        """The first move of `rank`, found faster."""
        if not self._is_compiled:
            return self.rank(position, limit=1)[0].move
        self._check_position(position)
        return self._compiled.best_move(position, self._leaves._table)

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
        from solver._simulation import simulate

        self._check_unfinished(position)
        return simulate(
            self,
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
        from solver._endgame import solve

        self._check_unfinished(position)
        return solve(self, position, seconds)[0]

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
        from solver._pre_endgame import pre_endgame

        self._check_unfinished(position)
        return pre_endgame(self, position, candidates=candidates, moves=moves, seconds=seconds)

    def cross_checks(
        self, board: Board, *, down: bool = False
    ) -> dict[tuple[int, int], frozenset[str]]:
        """The tiles that a play across (or down) may put on each square that has a cross word."""
        self._check_board(board)
        return _reference.cross_checks(self._spelled, board, down)

    def check(
        self, board: Board, move: Move | str, *, rack: str | Iterable[str] | None = None
    ) -> Move:
        """The scored move, or IllegalMoveError saying why it may not be made (from `rack`)."""
        self._check_board(board)
        move = board._checked(move)
        if rack is not None:
            Rack.parse(rack, self._rules).without(move)
        if isinstance(move, Play):
            unknown = dict.fromkeys(
                spell(word)
                for word in words_made(board, move.placements)
                if not _reference.is_word(self._spelled, [each.tile for each in word])
            )
            if unknown:
                verb = "is" if len(unknown) == 1 else "are"
                raise IllegalMoveError(
                    f"{move}: {', '.join(unknown)} {verb} not in the lexicon", unknown_words=unknown
                )
        return move

    def _check_position(self, position: Position) -> None:
        if not isinstance(position, Position):
            raise SolverError(f"expected a Position, not a {type(position).__name__}")
        self._check_board(position.board)

    def _check_unfinished(self, position: Position) -> None:
        from solver._pre_endgame import _is_over

        self._check_position(position)
        if _is_over(position):
            turns = max(position.scoreless_turns, position.passes)
            raise SolverError(f"the game is already over, after {turns} scoreless turns in a row")

    def _check_board(self, board: Board) -> None:
        if not isinstance(board, Board):
            raise SolverError(f"expected a Board, not a {type(board).__name__}")
        if board.rules is not self._rules and board.rules != self._rules:
            raise SolverError(
                f"the board's rules ({board.rules.name}) differ from the solver's "
                f"({self._rules.name}): use Solver(words, board.rules)"
            )


def _check_leaves(leaves: Leaves, rules: Rules) -> None:
    from solver._leaves import Leaves

    if not isinstance(leaves, Leaves):
        raise SolverError(f"leaves must be Leaves, such as Leaves.load(...), not {quoted(leaves)}")
    if leaves._alphabet.tiles != rules.alphabet.tiles:
        raise SolverError(f"the leave values are for other tiles than those of {rules.name}")
