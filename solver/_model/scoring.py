"""Check and score one move, with no lexicon and no generator."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexicon._pickles import public
from solver._model.move import Exchange, Move, Pass, Placement, Play, runs_down, spell, word_through
from solver._model.rack import Rack
from solver._model.rules import is_on_board
from solver._model.squares import square_name
from solver._support.errors import IllegalMoveError, NotationError, quoted
from solver._support.plain import plain

if TYPE_CHECKING:
    from solver._model.board import Board


@public
@dataclass(frozen=True, slots=True)
class WordScore:
    """One word that a play makes, in upper case, and its points."""

    word: str
    score: int


@public
@dataclass(frozen=True, slots=True)
class Breakdown:
    """A score by word, the main word first. `bingo` is the bonus earned, or 0."""

    words: tuple[WordScore, ...]
    bingo: int
    total: int


def is_anchor(board: Board, row: int, col: int) -> bool:
    if board.get(row, col) or board.rules.is_blocked(row, col):
        return False
    if board.is_empty:
        return (row, col) == board.rules.start
    neighbours = ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1))
    return any(board.get(*square) for square in neighbours)


def words_made(board: Board, placements: Sequence[Placement]) -> list[list[Placement]]:
    """The main word, then each cross word."""
    down = runs_down(board, placements)
    words = [word_through(board, placements, down)]
    words += [word_through(board, [each], not down) for each in placements]
    return [word for word in words if len(word) > 1]


def words_on(board: Board) -> list[list[Placement]]:
    runs = (
        (tile, word_through(board, [tile], down))
        for down in (False, True)
        for tile in board.placements
    )
    return [word for tile, word in runs if len(word) > 1 and word[0] == tile]


def word_score(board: Board, word: Sequence[Placement]) -> int:
    """Premiums count only under new tiles, which are those not yet on `board`."""
    rules = board.rules
    points, multiplier = 0, 1
    for row, col, tile, is_blank in word:
        value = 0 if is_blank else rules.values[tile]
        if board.get(row, col) is None:
            value *= rules.letter_multiplier(row, col)
            multiplier *= rules.word_multiplier(row, col)
        points += value
    return points * multiplier


def breakdown(board: Board, placements: Sequence[Placement]) -> Breakdown:
    """Score tiles whose geometry is known to be legal."""
    words = [WordScore(spell(w), word_score(board, w)) for w in words_made(board, placements)]
    bingo = board.rules.bingo if len(placements) == board.rules.rack_size else 0
    return Breakdown(tuple(words), bingo, sum(word.score for word in words) + bingo)


def check_move(board: Board, move: Move) -> Move:
    """`move` as it scores on `board`, if its geometry is legal there."""
    if isinstance(move, Play):
        placements = tuple(sorted(Placement(*map(plain, each)) for each in move.placements))
        _check_tiles(board, placements)
        _check_shape(board, placements)
        return Play(placements, breakdown(board, placements).total, board)
    if isinstance(move, Exchange):
        if not move.tiles:
            raise IllegalMoveError("an exchange needs at least one tile")
        return Exchange(Rack.parse(move.tiles, board.rules))
    if isinstance(move, Pass):
        return move
    raise NotationError(f"a move is a Play, an Exchange, a Pass or text, not {quoted(move)}")


def _check_tiles(board: Board, placements: Sequence[Placement]) -> None:
    rules = board.rules
    if not placements:
        raise IllegalMoveError("the play places no tile")
    if len(placements) > rules.rack_size:
        raise IllegalMoveError(
            f"the play places {len(placements)} tiles, but a rack holds {rules.rack_size}"
        )
    for row, col, tile, _ in placements:
        if tile not in rules.alphabet:
            raise IllegalMoveError(f"{quoted(tile)} is not a letter in these rules")
        if not is_on_board(rules, row, col):
            raise IllegalMoveError(f"row {row}, column {col} (counted from 0) is off the board")
        if rules.is_blocked(row, col):
            raise IllegalMoveError(f"{square_name(row, col)} is blocked")
        if there := board.get(row, col):
            raise IllegalMoveError(f"{square_name(row, col)} already holds {there.tile}")


def _check_shape(board: Board, placements: Sequence[Placement]) -> None:
    squares = {each[:2] for each in placements}
    if len(squares) < len(placements):
        raise IllegalMoveError("the play puts two tiles on one square")
    if len({row for row, _ in squares}) > 1 and len({col for _, col in squares}) > 1:
        raise IllegalMoveError("the tiles are not in one row or column")
    word = word_through(board, placements, runs_down(board, placements))
    if placements[-1] not in word:
        raise IllegalMoveError(f"the play leaves a gap after {square_name(*word[-1][:2])}")
    if not any(is_anchor(board, *square) for square in squares):
        if board.is_empty:
            raise IllegalMoveError(f"the first play must cover {square_name(*board.rules.start)}")
        raise IllegalMoveError("the play touches no tile on the board")
    if len(word) < 2:
        raise IllegalMoveError("a word needs at least two tiles")
