"""The three kinds of move: play, exchange and pass."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from lexicon import Alphabet
from solver._rack import Rack, digraphs, write_tile
from solver._rules import BLANK
from solver._squares import square_name

if TYPE_CHECKING:
    from solver._board import Board


class Placement(NamedTuple):
    """A tile on a square, counted from 0. For a blank, `tile` is the letter it stands for."""

    row: int
    col: int
    tile: str
    is_blank: bool = False


@dataclass(frozen=True, slots=True, repr=False)
class Play:
    """New tiles in reading order, and their score on `board`. Only the tiles count for equality."""

    placements: tuple[Placement, ...]
    score: int = field(compare=False)
    board: Board = field(compare=False)

    @property
    def is_down(self) -> bool:
        """Whether the main word runs down. One tile plays across if it makes a word across."""
        return runs_down(self.board, self.placements)

    @property
    def is_bingo(self) -> bool:
        """Whether the play uses a full rack."""
        return len(self.placements) == self.board.rules.rack_size

    @property
    def word(self) -> str:
        """The main word in upper case, with the tiles that it plays through."""
        return spell(self._main_word())

    @property
    def square(self) -> str:
        """Where the main word starts: 8D for a word across, D8 for a word down."""
        first = self._main_word()[0]
        return square_name(first.row, first.col, down=self.is_down)

    def _main_word(self) -> list[Placement]:
        return word_through(self.board, self.placements, self.is_down)

    @property
    def _spent(self) -> Sequence[str]:
        return [BLANK if each.is_blank else each.tile for each in self.placements]

    def __str__(self) -> str:
        return f"{self.square} {write_word(self._main_word(), self.board.rules.alphabet)}"

    def __repr__(self) -> str:
        return f"<Play {self}, {self.score}>"


@dataclass(frozen=True, slots=True)
class Exchange:
    """A turn spent swapping `tiles` with the bag."""

    tiles: Rack

    @property
    def score(self) -> int:
        """An exchange scores nothing."""
        return 0

    @property
    def _spent(self) -> Sequence[str]:
        return self.tiles

    def __str__(self) -> str:
        return f"-{Rack(self.tiles)}"


@dataclass(frozen=True, slots=True)
class Pass:
    """A turn spent doing nothing."""

    @property
    def score(self) -> int:
        """A pass scores nothing."""
        return 0

    @property
    def _spent(self) -> Sequence[str]:
        return ()

    def __str__(self) -> str:
        return "pass"


Move = Play | Exchange | Pass


def runs_down(board: Board, placements: Sequence[Placement]) -> bool:
    row, col = placements[0][:2]
    if len(placements) > 1:
        return placements[1].col == col
    return not (board._at(row, col - 1) or board._at(row, col + 1))


def word_through(board: Board, placements: Sequence[Placement], down: bool) -> list[Placement]:
    """The unbroken run of old and new tiles that includes the first of `placements`."""
    new = {each[:2]: each for each in placements}
    row, col = placements[0][:2]
    word = board._before(row, col, down)
    while tile := new.get((row, col)) or board._at(row, col):
        word.append(tile)
        row, col = (row + 1, col) if down else (row, col + 1)
    return word


def spell(word: Sequence[Placement]) -> str:
    return "".join(each.tile for each in word)


def write_word(word: Sequence[Placement], alphabet: Alphabet) -> str:
    """The word in move notation. C before H is written [C]H where CH is a tile."""
    text = ""
    for index, each in enumerate(word):
        longer = tuple(tile for tile in digraphs(alphabet) if len(tile) > len(each.tile))
        would_merge = bool(longer) and spell(word[index:]).startswith(longer)
        text += write_tile(each.tile, each.is_blank, bracket=would_merge)
    return text
