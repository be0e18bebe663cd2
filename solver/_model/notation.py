"""Reading moves: 8D WINDY, 8D WIND., 8D WIND(Y), -ABC and pass."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from solver._model.move import Exchange, Move, Pass, Placement, Play, spell, word_through
from solver._model.rack import MAX_TEXT, Rack
from solver._model.rules import is_on_board
from solver._model.scoring import check_move
from solver._model.squares import read_square, square_name
from solver._model.tiles import read_tiles
from solver._support.errors import IllegalMoveError, NotationError, quoted

if TYPE_CHECKING:
    from solver._model.board import Board

_PASS = re.compile(r"-|pass|\(pass\)", re.IGNORECASE)
_EXCHANGE = re.compile(r"(?:-|(?:exchange|exch|ex)[ .])(.+)|\(exch (.+)\)", re.IGNORECASE)
_WORD = re.compile(r"(?:[^()]|\([^()]+\))+")
_WORD_PIECE = re.compile(r"[.()]|[^.()]+")
# After a word these say which lists have it, or that it is a phony.
_MARKS = "*#$!"


def read_move(board: Board, text: str) -> Move:
    """The move that `text` describes on `board`, checked for geometry and scored."""
    if not isinstance(text, str):
        raise NotationError(f"a move is text such as '8H WORD', not {quoted(text)}")
    if len(text) > MAX_TEXT:
        raise NotationError(f"{quoted(text)} is too long to be a move")
    parts = text.split()
    text = " ".join(parts)
    if _PASS.fullmatch(text):
        return Pass()
    # Before the exchange, because "EX 8H" plays the word EX.
    if len(parts) == 2 or (len(parts) == 3 and re.fullmatch(r"\+?[0-9]+", parts[2])):
        for name, word in (parts[:2], parts[1::-1]):
            if square := read_square(name):
                placements = _lay_word(board, word.rstrip(_MARKS), *square)
                return check_move(board, Play(placements, 0, board))
    if match := _EXCHANGE.fullmatch(text):
        tiles = match[1] or match[2]
        if tiles.strip().isdigit():
            raise NotationError(f"{quoted(text)} does not say which tiles are exchanged")
        return check_move(board, Exchange(Rack.parse(tiles, board.rules)))
    raise NotationError(
        f"cannot read the move {quoted(text)}: write 8H WORD for a play across, "
        "H8 WORD for a play down, -ABC for an exchange, or pass"
    )


def _read_word(board: Board, word: str) -> list[tuple[str | None, bool, bool]]:
    """For each square: its tile (None for a dot), is it a blank, is it marked as already there."""
    if not _WORD.fullmatch(word):
        raise NotationError(f"cannot read the word {quoted(word)}")
    squares: list[tuple[str | None, bool, bool]] = []
    in_parentheses = False
    for piece in _WORD_PIECE.findall(word):
        if piece in ("(", ")"):
            in_parentheses = piece == "("
        elif piece == ".":
            squares.append((None, False, True))
        else:
            try:
                tiles = read_tiles(piece, board.rules.alphabet, as_word=True)
            except NotationError as error:
                hint = "; write a blank as a lower-case letter" if "?" in piece else ""
                raise NotationError(
                    f"in the word {quoted(word)}, {error}{hint}",
                    option=None if hint else error.option,
                ) from None
            squares += [(tile, is_blank, in_parentheses) for tile, is_blank in tiles]
    return squares


def _lay_word(board: Board, word: str, row: int, col: int, down: bool) -> tuple[Placement, ...]:
    """The tiles that must be added to `board` to spell `word` from this square."""
    squares = _read_word(board, word)
    move = f"{square_name(row, col, down=down)} {word}"
    new = []
    for tile, is_blank, is_through in squares:
        if not is_on_board(board.rules, row, col):
            raise IllegalMoveError(f"{move} runs off the board")
        there = board.get(row, col)
        if there is None:
            if is_through or tile is None:
                raise IllegalMoveError(
                    f"{move} plays through {square_name(row, col)}, but it is empty"
                )
            new.append(Placement(row, col, tile, is_blank))
        elif tile not in (None, there.tile):  # Case is ignored: records often get it wrong.
            raise IllegalMoveError(
                f"{move} needs {tile} on {square_name(row, col)}, which holds {there.tile}"
            )
        row, col = (row + 1, col) if down else (row, col + 1)
    if not new:
        raise IllegalMoveError(f"{move} places no tile")
    whole = word_through(board, new, down)
    if len(whole) > len(squares):
        start = square_name(whole[0].row, whole[0].col, down=down)
        raise IllegalMoveError(f"{move} is only part of the word it makes, {start} {spell(whole)}")
    return tuple(new)
