"""The three kinds of move: play, exchange and pass."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from lexicon import Alphabet
from lexicon._pickles import public
from solver._model._kernels.scribe import MOVE, SQUARE, WORD
from solver._model.rack import Rack
from solver._model.rules import scribe_of
from solver._model.squares import square_name
from solver._model.tiles import BLANK, digraphs, write_tile

if TYPE_CHECKING:
    from solver._model.board import Board


@public
class Placement(NamedTuple):
    """A tile on a square, counted from 0. For a blank, `tile` is the letter it stands for."""

    row: int
    col: int
    tile: str
    is_blank: bool = False


@public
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
        return _written(self, WORD) or spell(main_word(self))

    @property
    def square(self) -> str:
        """Where the main word starts: 8D for a word across, D8 for a word down."""
        if square := _written(self, SQUARE):
            return square
        first = main_word(self)[0]
        return square_name(first.row, first.col, down=self.is_down)

    @property
    def spent(self) -> Sequence[str]:
        """The tiles that leave the rack."""
        return [BLANK if each.is_blank else each.tile for each in self.placements]

    def __str__(self) -> str:
        if text := _written(self, MOVE):
            return text
        return f"{self.square} {write_word(main_word(self), self.board.rules.alphabet)}"

    def __repr__(self) -> str:
        return f"<Play {self}, {self.score}>"


@public
@dataclass(frozen=True, slots=True)
class Exchange:
    """A turn spent swapping `tiles` with the bag."""

    tiles: Rack

    @property
    def score(self) -> int:
        """An exchange scores nothing."""
        return 0

    @property
    def spent(self) -> Sequence[str]:
        """The tiles that leave the rack."""
        return self.tiles

    def __str__(self) -> str:
        return f"-{Rack(self.tiles)}"


@public
@dataclass(frozen=True, slots=True)
class Pass:
    """A turn spent doing nothing."""

    @property
    def score(self) -> int:
        """A pass scores nothing."""
        return 0

    @property
    def spent(self) -> Sequence[str]:
        """The tiles that leave the rack."""
        return ()

    def __str__(self) -> str:
        return "pass"


Move = Play | Exchange | Pass


def _written(play: Play, form: int) -> str | None:
    return scribe_of(play.board.rules).write(bytes(play.board), play.placements, form)


def main_word(play: Play) -> list[Placement]:
    return word_through(play.board, play.placements, play.is_down)


def run_before(board: Board, row: int, col: int, down: bool) -> list[Placement]:
    """The run of tiles that ends just above (or left of) a square, in reading order."""
    return _run(board, row, col, (-1, 0) if down else (0, -1))[::-1]


def run_beyond(board: Board, row: int, col: int, down: bool) -> list[Placement]:
    """The run of tiles that starts just below (or right of) a square."""
    return _run(board, row, col, (1, 0) if down else (0, 1))


def _run(board: Board, row: int, col: int, step: tuple[int, int]) -> list[Placement]:
    run = []
    while tile := board.get(row + step[0], col + step[1]):
        run.append(tile)
        row, col = tile.row, tile.col
    return run


def runs_down(board: Board, placements: Sequence[Placement]) -> bool:
    row, col = placements[0][:2]
    if len(placements) > 1:
        return placements[1].col == col
    return not (board.get(row, col - 1) or board.get(row, col + 1))


def word_through(board: Board, placements: Sequence[Placement], down: bool) -> list[Placement]:
    """The unbroken run of old and new tiles that includes the first of `placements`."""
    new = {each[:2]: each for each in placements}
    row, col = placements[0][:2]
    word = run_before(board, row, col, down)
    while tile := new.get((row, col)) or board.get(row, col):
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
