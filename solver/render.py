"""Pictures: a board as SVG, and a whole game as one web page."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import TYPE_CHECKING

from solver._games.game import Game, game_scene
from solver._model.board import Board
from solver._model.drawing import Scene, draw
from solver._model.move import Move, Play
from solver._model.position import Position, position_scene
from solver._model.record import Record, record_scene
from solver._model.rules import is_on_board
from solver._model.squares import Square
from solver._support.errors import SolverError, quoted

if TYPE_CHECKING:
    from solver._reviews.review import Review

__all__ = ["html", "svg"]


def svg(
    subject: Board | Position | Game | Record,
    /,
    *,
    marked: Move | str | Iterable[Square] | None = None,
    anchors: bool = False,
    cross_checks: Mapping[Square, Iterable[str]] | None = None,
) -> str:
    """The board as SVG, above the rack and the scores if `subject` has them.

    `marked` is a move, which is drawn even if it is yet to be made, or some squares. It defaults
    to the last play of a game or record. `cross_checks` takes what `Solver.cross_checks` gives.
    """
    board, scene = _scene(subject)
    if marked is not None:
        board, squares = _marking(board, marked)
        scene = scene._replace(tiles=board.placements, marked=squares)
    checks = _open_checks(board, {} if cross_checks is None else cross_checks)
    return draw(scene._replace(anchors=board.anchors() if anchors else (), cross_checks=checks))


def html(record: Record | Game | Review, /) -> str:
    """One self-contained page that steps through a game. Save it as UTF-8."""
    from solver._pages.page import page
    from solver._pages.review_page import review_page
    from solver._reviews.review import Review

    if isinstance(record, Record | Game):
        return page(record.record if isinstance(record, Game) else record)
    if not isinstance(record, Review):
        raise SolverError(f"a page shows a Review, a Record or a Game, not {quoted(record)}")
    return review_page(record)


def _scene(subject: Board | Position | Game | Record) -> tuple[Board, Scene]:
    match subject:
        case Board():
            return subject, Scene(subject.rules, subject.placements)
        case Position():
            return subject.board, position_scene(subject)
        case Game():
            return subject.board, game_scene(subject)
        case Record():
            return subject.board, record_scene(subject)
    raise SolverError(f"a picture shows a Board, Position, Game or Record, not {quoted(subject)}")


def _marking(board: Board, marked: Move | str | Iterable[Square]) -> tuple[Board, set[Square]]:
    """The board with the marked play on it, and the squares to mark."""
    if isinstance(marked, str):
        marked = board.parse(marked)
    if isinstance(marked, Play):
        if not set(marked.placements) <= set(board.placements):
            board = board.after(marked)
        return board, {(each.row, each.col) for each in marked.placements}
    if isinstance(marked, Move):
        return board, set()
    if not isinstance(marked, Iterable):
        raise SolverError(f"marked takes a move or some squares, not {quoted(marked)}")
    return board, {_checked_square(board, square) for square in marked}


def _open_checks(
    board: Board, checks: Mapping[Square, Iterable[str]]
) -> dict[Square, frozenset[str]]:
    if not isinstance(checks, Mapping):
        raise SolverError(f"cross_checks takes solver.cross_checks(board), not {quoted(checks)}")
    return {
        _checked_square(board, square): frozenset(tiles)
        for square, tiles in checks.items()
        if not board[_checked_square(board, square)]
    }


def _checked_square(board: Board, square: object) -> Square:
    # `tolist` is for a row of a NumPy array.
    match square.tolist() if hasattr(square, "tolist") else square:
        case (Integral() as row, Integral() as col) if is_on_board(board.rules, int(row), int(col)):
            return int(row), int(col)
    size = f"{board.rules.rows}x{board.rules.cols}"
    raise SolverError(f"{quoted(square)} is not a (row, column) on the {size} board")
