"""The compiled engine: the kernels, given the tables that they need."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, overload

from lexicon import Lexicon, _tables
from solver._kernels import anagrams, player
from solver._kernels.engine import Engine, Found
from solver._kernels.leaves import LeaveTable
from solver._model.board import Board
from solver._model.move import Move, Play
from solver._model.position import Position
from solver._model.rack import Rack
from solver._model.rules import Rules

# The index takes about 80 bytes a word. Past this, the best play comes from the full list.
MOST_INDEXED_WORDS = 1_000_000


class Plays(Sequence[Play]):
    """Plays, best first. It compares and pickles as a list does."""

    __slots__ = ("_found",)

    def __init__(self, found: Found) -> None:
        self._found = found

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
        return list(map(self._found.at, chosen))

    def __iter__(self) -> Iterator[Play]:
        return map(self._found.at, range(len(self)))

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

    @cached_property
    def indexed(self) -> Engine:
        """The kernel with its anagram index, which listing plays does not need."""
        if self._graph.word_count() <= MOST_INDEXED_WORDS:
            index = _tables.derived(
                self._graph,
                f"sieved-anagrams{self._longest}",
                lambda: anagrams.build(_tables.flat(self._graph), self._longest),
                lambda table: anagrams.is_sound(table, self._letters),
            )
            self.kernel.attach_index(index)
        return self.kernel

    def plays(self, board: Board, rack: Rack) -> Sequence[Play]:
        return Plays(self.kernel.plays(board, rack))

    def best_play(self, board: Board, rack: Rack) -> Play | None:
        return player.best_play(self.indexed, board, rack)

    def rank(
        self, position: Position, leaves: LeaveTable, limit: int, *, plays: bool = True
    ) -> list[tuple[Move, int]]:
        return player.rank(self.kernel, leaves, position, limit, plays)

    def best_move(self, position: Position, leaves: LeaveTable) -> Move:
        return player.best_move(self.indexed, leaves, position)

    def play_game(
        self, first: LeaveTable | None, second: LeaveTable | None, seed: int
    ) -> list[tuple[int, int]]:
        return player.play_game(self.indexed, first, second, seed)
