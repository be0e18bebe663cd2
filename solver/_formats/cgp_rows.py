"""A board as CGP writes it: rows between slashes, with a number for each run of empty squares."""

import re
from itertools import groupby

from solver._model.board import Board, board_of
from solver._model.move import Placement
from solver._model.rules import Rules
from solver._model.tiles import read_tiles, write_tile
from solver._support.errors import NotationError, quoted

_ROW_PIECE = re.compile(r"([0-9]{1,9})|((?:\[[^\[\]]*\]|[^0-9])+)")


def write_rows(board: Board) -> str:
    return "/".join(_write_row(board, row) for row in range(board.rules.rows))


def _write_row(board: Board, row: int) -> str:
    text = ""
    squares = (board[row, col] for col in range(board.rules.cols))
    for tile, run in groupby(squares):  # Tiles differ by column, so only empty squares group.
        text += write_tile(tile.tile, tile.is_blank) if tile else str(len(list(run)))
    return text


def read_rows(text: str, rules: Rules) -> Board:
    rows = text.split("/")
    if len(rows) != rules.rows:
        raise NotationError(
            f"the CGP board has {len(rows)} rows, but the {rules.name} board has {rules.rows}"
        )
    placements = []
    for row, squares in enumerate(rows):
        col = 0
        for gap, letters in _ROW_PIECE.findall(squares):
            col += int(gap or 0)
            try:
                tiles = read_tiles(letters, rules.alphabet)
            except NotationError as error:
                raise NotationError(f"in row {row + 1} of the CGP board, {error}") from None
            placements += [Placement(row, at, *tile) for at, tile in enumerate(tiles, col)]
            col += len(tiles)
        if col != rules.cols:
            raise NotationError(
                f"row {row + 1} of the CGP board, {quoted(squares)}, has {col} squares, "
                f"but the {rules.name} board has {rules.cols}"
            )
    return board_of(rules, placements)
