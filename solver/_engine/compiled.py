"""The compiled engine: the kernels, given the tables that they need."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, Any, overload

from lexicon import Lexicon, _tables
from solver._kernels import anagrams, listing, player, referee
from solver._kernels.engine import Engine
from solver._kernels.leaves import LeaveTable
from solver._kernels.listing import Found
from solver._model._kernels.scribe import MOVE, SQUARE, WORD
from solver._model.board import Board
from solver._model.move import Move, Play
from solver._model.position import Position
from solver._model.rack import Rack
from solver._model.rules import Rules
from solver._model.squares import Square
from solver._model.table import Columns, Rows, Tabular, play_columns

if TYPE_CHECKING:
    from solver._engine.equity import Choice
    from solver._kernels.ahead.transpositions import TranspositionTable

# The index takes about 80 bytes a word. Past this, the best play comes from the full list.
MOST_INDEXED_WORDS = 1_000_000
SMALLEST_TABLE_BITS = 10


class Plays(Sequence[Play], Tabular):
    """Plays, best first. It compares and pickles as a list does."""

    __slots__ = ("_found", "_rack")

    def __init__(self, found: Found, rack: Rack) -> None:
        self._found, self._rack = found, rack

    def __len__(self) -> int:
        return len(self._found)

    @overload
    def __getitem__(self, index: int) -> Play: ...

    @overload
    def __getitem__(self, index: slice) -> list[Play]: ...

    def __getitem__(self, index: int | slice) -> Play | list[Play]:
        chosen = range(len(self))[index]
        if isinstance(chosen, int):
            return self._found.at(chosen)
        return Rows(map(self._found.at, chosen), partial(play_columns, rack=self._rack))

    def __iter__(self) -> Iterator[Play]:
        return map(self._found.at, range(len(self)))

    def _columns(self) -> Columns:
        found, places = self._found, cache(self._found.places)
        return {
            "move": lambda: found.texts(MOVE),
            "score": found.scores,
            "square": lambda: found.texts(SQUARE),
            "word": lambda: found.texts(WORD),
            "leave": found.leaves,
            "tiles": found.tile_counts,
            "row": lambda: places()[0],
            "col": lambda: places()[1],
            "is_down": lambda: places()[2],
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Plays | list) and list(self) == list(other)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)

    def __repr__(self) -> str:
        best = "".join(f", {play} {play.score}" for play in self[:3])
        return f"<{len(self):,} plays{best}{', ...' if len(self) > 3 else ''}>"


class CompiledEngine:
    def __init__(self, words: Lexicon, rules: Rules) -> None:
        self._graph = _tables.coded(words, rules.alphabet)
        self._letters, self._longest = len(rules.alphabet), max(rules.rows, rules.cols)
        gaddag = _tables.gaddag(self._graph, letters=self._letters, longest=self._longest)
        self.kernel = Engine(rules, gaddag)
        self._transpositions: TranspositionTable | None = None

    @cached_property
    def indexed(self) -> Engine:
        """The kernel with its anagram index, which listing plays does not need."""
        if self._graph.word_count() <= MOST_INDEXED_WORDS:
            index = _tables.derived(
                self._graph,
                f"anagrams-sieved{self._longest}",
                lambda: anagrams.build(_tables.flat(self._graph), self._longest),
                lambda table: anagrams.is_sound(table, self._letters),
            )
            self.kernel.attach_index(index)
        return self.kernel

    def transpositions(self, tiles: int) -> TranspositionTable:
        """The table that all endgames share, large enough for racks of this many tiles in all."""
        from solver._kernels.ahead.transpositions import MOST_BITS, TranspositionTable

        table, bits = self._transpositions, min(SMALLEST_TABLE_BITS + tiles, MOST_BITS)
        if table is None or table.bits < bits:
            table = self._transpositions = TranspositionTable(bits)
        return table

    def plays(self, board: Board, rack: Rack) -> Sequence[Play]:
        return Plays(Found(self.kernel, board, rack), rack)

    def best_play(self, board: Board, rack: Rack) -> Play | None:
        return player.best_play(self.indexed, board, rack)

    def rank(
        self, position: Position, leaves: LeaveTable, limit: int, *, plays: bool = True
    ) -> list[Choice]:
        from solver._engine.equity import Choice

        return listing.rank(self.kernel, leaves, position, limit, plays, Choice)

    def cross_checks(self, board: Board, down: bool) -> dict[Square, frozenset[str]]:
        return referee.cross_checks(self.kernel, board, down)

    def checked(self, board: Board, play: Play) -> Play | None:
        """The play with its score, if it is plainly legal."""
        return referee.checked(self.kernel, board, play.placements)

    def best_move(self, position: Position, leaves: LeaveTable) -> Move:
        return player.best_move(self.indexed, leaves, position)

    def play_game(
        self, first: LeaveTable | None, second: LeaveTable | None, seed: int
    ) -> list[tuple[int, int]]:
        return player.play_game(self.indexed, first, second, seed)
