"""Pictures: a board as SVG, and a whole game as one web page."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from solver import _drawing, _page
from solver._board import Board
from solver._errors import SolverError, quoted
from solver._game import Game
from solver._move import Move, Play
from solver._position import Position
from solver._record import Record
from solver._squares import Square

if TYPE_CHECKING:
    from solver._review import Review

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
    scene = _scene(subject)
    board, squares = _marking(scene.board, scene.last_play if marked is None else marked)
    rules = board.rules
    checks = _open_checks(board, {} if cross_checks is None else cross_checks)

    parts = [_drawing.empty_board(rules, unlabelled=checks)]
    parts += [_drawing.cross_check(rules, square, tiles) for square, tiles in checks.items()]
    parts += map(_drawing.anchor, board.anchors() if anchors else ())
    parts += [_drawing.marked_square(square) for square in sorted(squares) if not board[square]]
    parts += [
        _drawing.tile(rules, tile, is_marked=tile[:2] in squares) for tile in board.placements
    ]

    width, height = _drawing.size(rules)
    if scene.rack:
        width = max(width, len(scene.rack) * (_drawing.CELL + 2) + _drawing.MARGIN)
        parts.append(_drawing.rack(rules, scene.rack, width, height - 10))
        height += _drawing.RACK_HEIGHT
    if scene.scores:
        width = max(width, 240)
        for seat, (name, score) in enumerate(scene.scores):
            is_to_move = seat == scene.mover
            parts.append(_drawing.score_line(name, score, width, height - 6, is_to_move=is_to_move))
            height += _drawing.LINE_HEIGHT
    label = f"A {rules.name} board with {len(board.placements)} tiles"
    return _drawing.picture(width, height, label, parts)


def html(record: Record | Game | Review, /) -> str:
    """One self-contained page that steps through a game. Save it as UTF-8."""
    if isinstance(record, Record | Game):
        return _page.page(record.record if isinstance(record, Game) else record)
    from solver import _review, _review_page

    if not isinstance(record, _review.Review):
        raise SolverError(f"a page shows a Review, a Record or a Game, not {quoted(record)}")
    return _review_page.page(record)


@dataclass(frozen=True)
class _Scene:
    board: Board
    rack: tuple[str, ...] = ()
    scores: tuple[tuple[str, int], ...] = ()
    mover: int | None = None
    last_play: Play | None = None


def _scene(subject: Board | Position | Game | Record) -> _Scene:
    if isinstance(subject, Board):
        return _Scene(subject)
    if isinstance(subject, Position):
        count = len(subject.scores)
        others = ["Opponent"] if count == 2 else [f"Opponent {n}" for n in range(1, count)]
        scores = tuple(zip(["To move", *others], subject.scores, strict=True))
        return _Scene(subject.board, subject.rack, scores, 0)
    if isinstance(subject, Game):
        scores = tuple(zip(subject.players, subject.scores, strict=True))
        mover = None if subject.is_over else subject.turn
        rack = () if mover is None else subject.racks[mover]
        return _Scene(subject.board, rack, scores, mover, _last_play(subject.record))
    if isinstance(subject, Record):
        scores = tuple(zip(subject.players, subject.final_scores, strict=True))
        return _Scene(subject.board, (), scores, None, _last_play(subject))
    raise SolverError(f"a picture shows a Board, Position, Game or Record, not {quoted(subject)}")


def _last_play(record: Record) -> Play | None:
    """The latest play that was not withdrawn."""
    standing = []
    for event in record.events:
        if event.kind == "play" and isinstance(event.move, Play):
            standing.append(event.move)
        elif event.kind == "withdrawn":
            del standing[-1:]
    return standing[-1] if standing else None


def _marking(
    board: Board, marked: Move | str | Iterable[Square] | None
) -> tuple[Board, set[Square]]:
    """The board with the marked play on it, and the squares to mark."""
    if isinstance(marked, str):
        marked = board.parse(marked)
    if isinstance(marked, Play):
        if not set(marked.placements) <= set(board.placements):
            board = board.after(marked)
        return board, {(each.row, each.col) for each in marked.placements}
    if marked is None or isinstance(marked, Move):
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
        square: frozenset(tiles)
        for square, tiles in checks.items()
        if not board[_checked_square(board, square)]
    }


def _checked_square(board: Board, square: object) -> Square:
    match square:
        case (int(row), int(col)) if board.rules._is_on_board(row, col):
            return row, col
    size = f"{board.rules.rows}x{board.rules.cols}"
    raise SolverError(f"{quoted(square)} is not a (row, column) on the {size} board")
