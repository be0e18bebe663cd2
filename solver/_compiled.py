"""The compiled engine: the kernels, given the tables that they need."""

from collections.abc import Iterator, Sequence
from typing import Any, overload

from lexicon import Lexicon, _tables
from solver._board import Board
from solver._kernels.engine import Engine, Found
from solver._move import Play
from solver._rack import Rack
from solver._rules import Rules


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
        self._words = words
        self._rules = rules
        graph = _tables.coded(words, rules.alphabet)
        longest = max(rules.rows, rules.cols)
        gaddag = _tables.gaddag(graph, letters=len(rules.alphabet), longest=longest)
        self._kernel = Engine(rules, gaddag)

    def plays(self, board: Board, rack: Rack) -> Sequence[Play]:
        return Plays(self._kernel.list_plays(board, rack))

    def best_play(self, board: Board, rack: Rack) -> Play | None:
        return self._kernel.list_plays(board, rack).best()

    def __reduce__(self) -> tuple[Any, ...]:
        return CompiledEngine, (self._words, self._rules)
