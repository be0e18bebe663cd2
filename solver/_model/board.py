"""The board: an immutable grid of tiles under some rules."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from lexicon._pickles import public
from solver._model import drawing, scoring
from solver._model.move import Move, Placement, Play
from solver._model.notation import read_move
from solver._model.rules import Rules, codes_of, is_on_board
from solver._model.squares import Square, column_name, square_name
from solver._model.tiles import write_tile
from solver._support.errors import NotationError, RulesError, quoted
from solver._support.plain import plain

# A cell is 0 when empty, else the tile's place in the alphabet from 1, plus this for a blank.
BLANK_FLAG = 64


@public
@dataclass(frozen=True, slots=True, init=False, repr=False)
class Board:
    """The tiles played so far. `Board(rules)` is empty, and `after` gives a new board.

    A board knows geometry and scoring but no words: `Solver.check` knows those.
    """

    rules: Rules
    _cells: bytes

    def __init__(self, rules: Rules) -> None:
        if not isinstance(rules, Rules):
            raise RulesError(f"a board needs Rules, such as Rules.named(...), not {quoted(rules)}")
        object.__setattr__(self, "rules", rules)
        object.__setattr__(self, "_cells", bytes(rules.rows * rules.cols))

    @classmethod
    def from_text(cls, text: str, rules: Rules) -> "Board":
        """Read a typed grid: `.` is empty, lower case is a blank, labels are optional.

        Lines above and below it, such as a title or the scores, are passed over.
        """
        from solver._model.typed.reader import read_board

        return board_of(rules, [Placement(*tile) for tile in read_board(text, rules)])

    @classmethod
    def load(cls, path: str | os.PathLike[str], rules: Rules) -> "Board":
        """Read a typed grid from a file; "-" is standard input."""
        from solver._model.typed.reader import opened

        with opened(path) as text:
            return cls.from_text(text, rules)

    def __getitem__(self, square: Square) -> Placement | None:
        """The tile at `board[row, col]`, counted from 0, or None if the square is empty."""
        row, col = map(plain, square)
        if not is_on_board(self.rules, row, col):
            raise IndexError(f"{square} is off the {self.rules.rows}x{self.rules.cols} board")
        return self.get(row, col)

    def get(self, row: int, col: int) -> Placement | None:
        """The tile on a square; None if it is empty or off the board."""
        rules = self.rules
        if not (0 <= row < rules.rows and 0 <= col < rules.cols):
            return None
        code = self._cells[row * rules.cols + col]
        if not code:
            return None
        return Placement(row, col, rules.alphabet.tiles[code % BLANK_FLAG - 1], code > BLANK_FLAG)

    @property
    def placements(self) -> tuple[Placement, ...]:
        """Every tile on the board, in reading order."""
        return tuple(tile for square in self._squares() if (tile := self.get(*square)))

    @property
    def is_empty(self) -> bool:
        """Whether no tile has been played."""
        return self._cells.count(0) == len(self._cells)

    def anchors(self) -> list[Square]:
        """The squares of which a play must cover one: next to a tile, or else the start square."""
        return [square for square in self._squares() if scoring.is_anchor(self, *square)]

    def parse(self, text: str) -> Move:
        """Read and score a move: "8D WINDY" across, "D8 WINDY" down, "-ABC" or "pass"."""
        return read_move(self, text)

    def after(self, move: Move | str) -> "Board":
        """The board after `move`. Geometry is checked; words are not."""
        move = checked(self, move)
        return with_tiles(self, move.placements) if isinstance(move, Play) else self

    def score(self, move: Move | str) -> int:
        """What `move` scores on this board."""
        return checked(self, move).score

    def breakdown(self, move: Move | str) -> scoring.Breakdown:
        """What `move` scores on this board, word by word."""
        move = checked(self, move)
        if isinstance(move, Play):
            return scoring.breakdown(self, move.placements)
        return scoring.Breakdown((), 0, 0)

    def _squares(self) -> list[Square]:
        return [(row, col) for row in range(self.rules.rows) for col in range(self.rules.cols)]

    def _symbol(self, row: int, col: int) -> str:
        if tile := self.get(row, col):
            return write_tile(tile.tile, tile.is_blank)
        return "#" if self.rules.is_blocked(row, col) else "."

    def __bytes__(self) -> bytes:
        """A byte for each square, in reading order, as the kernels read them."""
        return self._cells

    def __str__(self) -> str:
        rows, cols = range(self.rules.rows), range(self.rules.cols)
        grid = [["  ", *map(column_name, cols)]]
        grid += [[f"{row + 1:2}", *(self._symbol(row, col) for col in cols)] for row in rows]
        widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
        return "\n".join(" ".join(map(str.ljust, line, widths)).rstrip() for line in grid)

    def _repr_svg_(self) -> str:
        return drawing.draw(drawing.Scene(self.rules, self.placements))

    def __repr__(self) -> str:
        return f"<Board {self.rules.name!r} with {len(self.placements)} tiles>"


def checked(board: Board, move: Move | str) -> Move:
    """`move` with its score on `board`, if its geometry is legal there."""
    return board.parse(move) if isinstance(move, str) else scoring.check_move(board, move)


def with_tiles(board: Board, placements: Iterable[Placement]) -> Board:
    """Like `Board.after`, but nothing is checked."""
    rules, cells, codes = board.rules, bytearray(board._cells), codes_of(board.rules)
    for row, col, tile, is_blank in placements:
        cells[row * rules.cols + col] = codes[tile] + (BLANK_FLAG if is_blank else 0)
    return board_of_cells(rules, bytes(cells))


def board_of(rules: Rules, placements: Sequence[Placement]) -> Board:
    """A board read from text. Its tiles need not be connected."""
    for row, col, tile, _ in placements:
        if rules.is_blocked(row, col):
            raise NotationError(f"{tile} stands on {square_name(row, col)}, which is blocked")
    return with_tiles(Board(rules), placements)


def board_of_cells(rules: Rules, cells: bytes) -> Board:
    board = object.__new__(Board)
    object.__setattr__(board, "rules", rules)
    object.__setattr__(board, "_cells", cells)
    return board
