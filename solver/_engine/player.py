"""The engine as the layers above it see it: words, rules and leave values, asked about moves."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from lexicon import Lexicon
from solver._engine import reference, respelling
from solver._engine.compiled import CompiledEngine
from solver._model.board import Board, checked
from solver._model.move import Move, Placement, Play, spell
from solver._model.position import Position
from solver._model.rack import Rack
from solver._model.rules import Rules
from solver._model.scoring import words_made
from solver._model.squares import Square
from solver._model.table import Rows, columns_of, play_columns
from solver._support.errors import IllegalMoveError, SolverError, check_count, quoted

if TYPE_CHECKING:
    from solver._engine.equity import Choice
    from solver._engine.leaves.terms import Terms
    from solver._engine.leaves.values import Leaves


class Player:
    """`Solver` documents these methods. Leave values load only when equity is first needed."""

    def __init__(
        self, words: Lexicon, rules: Rules, *, is_compiled: bool, leaves: Leaves | None
    ) -> None:
        self._given_words, self.rules = words, rules
        self.words = self.copied_words if is_compiled else respelling.walked(words, rules.alphabet)
        self.is_compiled, self._given_leaves = is_compiled, leaves
        if leaves is not None and self.leaves.alphabet.tiles != rules.alphabet.tiles:
            raise SolverError(f"the leave values are for other tiles than those of {rules.name}")
        self._engine = (
            self.compiled if is_compiled else reference.ReferenceEngine(self.words, rules)
        )

    @cached_property
    def copied_words(self) -> Lexicon:
        """What tables are made from. The reference engine never asks for it."""
        return respelling.copied(self._given_words, self.rules.alphabet)

    @cached_property
    def compiled(self) -> CompiledEngine:
        """Looking ahead always runs on this one."""
        return CompiledEngine(self.copied_words, self.rules)

    @cached_property
    def leave_values(self) -> Leaves:
        from solver._engine.leaves.values import Leaves

        leaves = self._given_leaves
        if not isinstance(leaves, Leaves | None):
            raise SolverError(
                f"leaves must be Leaves, such as Leaves.load(...), not {quoted(leaves)}"
            )
        return leaves or Leaves.default(self.rules, words=self.words)

    @cached_property
    def leaves(self) -> Terms:
        from solver._engine.leaves.values import terms_of

        return terms_of(self.leave_values, self.rules)

    def with_leaves(self, leaves: Terms) -> Player:
        """A plain compiled player that shares these tables."""
        other = Player.__new__(Player)
        own = {name: value for name, value in vars(self).items() if not callable(value)}
        vars(other).update(own, leaves=leaves, compiled=self.compiled, is_compiled=True)
        other._engine = self.compiled
        return other

    def plays(self, board: Board, rack: str | Iterable[str]) -> Sequence[Play]:
        self.check_board(board)
        # Each engine checks the tiles of a `Rack` itself.
        tiles = rack if type(rack) is Rack else Rack.parse(rack, self.rules)
        plays = self._engine.plays(board, tiles)
        return plays if self.is_compiled else Rows(plays, partial(play_columns, rack=tiles))

    def best_play(self, board: Board, rack: str | Iterable[str]) -> Play | None:
        self.check_board(board)
        tiles = rack if type(rack) is Rack else Rack.parse(rack, self.rules)
        return self._engine.best_play(board, tiles)

    def rank(self, position: Position, limit: int | None) -> list[Choice]:
        from solver._engine.equity import Choice, ranked
        from solver._engine.leaves.terms import POINT

        self.check_position(position)
        count = sys.maxsize if limit is None else min(check_count("limit", limit, 0), sys.maxsize)
        if self.is_compiled:
            choices = self.compiled.rank(position, self.leaves.table, count)
        else:
            rated = ranked(position, self.plays(position.board, position.rack), self.leaves)[:count]
            choices = [Choice(m, m.score, position.rack.without(m), e / POINT) for m, e in rated]
        return Rows(choices, partial(columns_of, kind=Choice))

    def best_move(self, position: Position) -> Move:
        if not self.is_compiled:
            return self.rank(position, 1)[0].move
        self.check_position(position)
        return self.compiled.best_move(position, self.leaves.table)

    def check(self, board: Board, move: Move | str, rack: str | Iterable[str] | None) -> Move:
        self.check_board(board)
        legal = self.is_compiled and type(move) is Play and self.compiled.checked(board, move)
        move = legal or checked(board, move)
        if rack is not None:
            Rack.parse(rack, self.rules).without(move)
        if not legal and isinstance(move, Play) and (unknown := self.unknown_words(move)):
            verb = "is" if len(unknown) == 1 else "are"
            raise IllegalMoveError(
                f"{move}: {', '.join(unknown)} {verb} not in the lexicon", unknown_words=unknown
            )
        return move

    def cross_checks(self, board: Board, down: bool) -> dict[Square, frozenset[str]]:
        self.check_board(board)
        if self.is_compiled:
            return self.compiled.cross_checks(board, down)
        return reference.cross_checks(self.words, board, down)

    def unknown_words(self, play: Play) -> tuple[str, ...]:
        return self.unknown(words_made(play.board, play.placements))

    def unknown(self, words: Iterable[list[Placement]]) -> tuple[str, ...]:
        strangers = (w for w in words if not reference.is_word(self.words, [p.tile for p in w]))
        return tuple(dict.fromkeys(map(spell, strangers)))

    def check_position(self, position: Position) -> None:
        if not isinstance(position, Position):
            raise SolverError(f"expected a Position, not a {type(position).__name__}")
        self.check_board(position.board)

    def check_board(self, board: Board) -> None:
        if not isinstance(board, Board):
            raise SolverError(f"expected a Board, not a {type(board).__name__}")
        if board.rules is not self.rules and board.rules != self.rules:
            raise SolverError(
                f"the board's rules ({board.rules.name}) differ from the solver's "
                f"({self.rules.name}): use Solver(words, board.rules)"
            )
