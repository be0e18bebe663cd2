"""A picture of a board, as SVG, from plain data.

Colours are attributes, because a style sheet inside an SVG would restyle the notebook around it.
"""

from __future__ import annotations

import html
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from textwrap import wrap
from typing import NamedTuple

from solver._model.rules import Rules
from solver._model.squares import Square, column_name, square_name
from solver._model.tiles import BLANK

CELL = 40
MARGIN = 26
RACK_HEIGHT = 50
LINE_HEIGHT = 24
FONT = "'Helvetica Neue',Helvetica,Arial,sans-serif"
MARKED = "#ffd23f"

_FRAME, _LABEL, _INK, _RED, _GREEN = "#22403a", "#c9dbd3", "#2b2118", "#b3261e", "#0b6b45"
# The fill, ink and label of each kind of square in a layout.
_SQUARES = {
    ".": ("#e6ebe2", _FRAME, ""),
    "#": (_FRAME, _FRAME, ""),
    "d": ("#bfdeee", "#2b607c", "DL"),
    "t": ("#3f80b5", "#fff", "TL"),
    "q": ("#334b91", "#fff", "QL"),
    "D": ("#f3c4be", "#92392f", "DW"),
    "T": ("#cb5046", "#fff", "TW"),
    "Q": ("#83294e", "#fff", "QW"),
}
_STAR = "m0-12 3.1 8.2 8.8.4-6.9 5.5 2.4 8.5-7.4-4.9-7.4 4.9 2.4-8.5-6.9-5.5 8.8-.4z"
# XML forbids most of these, and the rest would reorder the text that follows.
_UNSHOWABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


Tile = tuple[int, int, str, bool]  # row, column, letter, is a blank


class Scene(NamedTuple):
    """What a picture shows. `mover` is an index into `scores`."""

    rules: Rules
    tiles: Sequence[Tile]
    rack: Sequence[str] = ()
    scores: Sequence[tuple[str, int]] = ()
    mover: int | None = None
    marked: Collection[Square] = ()
    anchors: Sequence[Square] = ()
    cross_checks: Mapping[Square, frozenset[str]] = {}


def draw(scene: Scene) -> str:
    rules, checks = scene.rules, scene.cross_checks
    parts = [empty_board(rules, unlabelled=checks)]
    parts += [_cross_check(rules, square, tiles) for square, tiles in checks.items()]
    parts += [_group("anchor", square, _outline(_GREEN)) for square in scene.anchors]
    bare = set(scene.marked) - {each[:2] for each in scene.tiles}
    parts += [_group("marked", square, _outline("#e09b00")) for square in sorted(bare)]
    parts += [tile(rules, each, is_marked=each[:2] in scene.marked) for each in scene.tiles]

    width, height = size(rules)
    if scene.rack:
        width = max(width, len(scene.rack) * (CELL + 2) + MARGIN)
        parts.append(_rack(rules, scene.rack, width, height - 10))
        height += RACK_HEIGHT
    for seat, (name, score) in enumerate(scene.scores):
        width = max(width, 240)
        parts.append(_score_line(name, score, width, height - 6, is_to_move=seat == scene.mover))
        height += LINE_HEIGHT
    return picture(width, height, f"A {rules.name} board with {len(scene.tiles)} tiles", parts)


def showable(text: str) -> str:
    """`text` with a replacement mark for each control character."""
    return _UNSHOWABLE.sub("\ufffd", text)


def escape(text: str) -> str:
    """`text` as it can stand in an element or an attribute."""
    return html.escape(showable(text))


def size(rules: Rules) -> tuple[int, int]:
    """The width and height of the board in its frame."""
    return rules.cols * CELL + 2 * MARGIN, rules.rows * CELL + 2 * MARGIN


def picture(width: int, height: int, label: str, parts: Iterable[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" style="max-width:100%;height:auto" role="img" '
        f'aria-label="{escape(label)}" font-family="{FONT}" font-weight="700" text-anchor="middle">'
        f'<rect width="{width}" height="{height}" rx="14" fill="{_FRAME}"/>{"".join(parts)}</svg>'
    )


def empty_board(rules: Rules, *, unlabelled: Iterable[Square] = ()) -> str:
    """The squares and their coordinates. `unlabelled` squares leave room for an overlay."""
    squares = [(row, col) for row in range(rules.rows) for col in range(rules.cols)]
    bare = set(unlabelled)
    parts = [_coordinates(rules)]
    for kind, (fill, ink, label) in _SQUARES.items():
        mine = [(row, col) for row, col in squares if rules.layout[row][col] == kind]
        if not mine:
            continue
        outline = "".join(f"M{x + 1} {y + 1}h38v38h-38z" for x, y in map(_corner, mine))
        parts.append(f'<path d="{outline}" fill="{fill}"/><g fill="{ink}" font-size="13">')
        for square in mine:
            x, y = _corner(square)
            if square == rules.start and square not in bare:
                parts.append(f'<path d="M{x + 20} {y + 21}{_STAR}"/>')
            elif label and square not in bare:
                parts.append(_text(x + 20, y + 25, label))
        parts.append("</g>")
    return "".join(parts)


def tile(rules: Rules, placement: Tile, *, is_marked: bool = False) -> str:
    row, col, letter, is_blank = placement
    kind = "tile" + " blank" * is_blank + " marked" * is_marked
    value = None if is_blank else rules.values[letter]
    return _group(kind, (row, col), face(letter, value, is_marked))


def _rack(rules: Rules, tiles: Sequence[str], width: int, top: int) -> str:
    left = (width - len(tiles) * (CELL + 2)) // 2
    return "".join(
        f'<g class="rack" transform="translate({left + index * (CELL + 2)} {top})">'
        f"{face('', None) if each == BLANK else face(each, rules.values[each])}</g>"
        for index, each in enumerate(tiles)
    )


def _score_line(name: str, score: int, width: int, top: int, *, is_to_move: bool) -> str:
    room = (min(width, 440) - 2 * MARGIN - 50) // 10
    name = name if len(name) <= room else name[: room - 1] + "…"
    left, y = max(MARGIN, width // 2 - 220 + MARGIN), top + 13
    return (
        f'<g font-size="15" fill="{MARKED if is_to_move else _LABEL}">'
        + _text(left, y, name, ' text-anchor="start"')
        + _text(width - left, y, str(score), ' text-anchor="end"')
        + "</g>"
    )


def _cross_check(rules: Rules, square: Square, allowed: frozenset[str]) -> str:
    """The tiles that fit a square: a cross for none, and a count if they are too many to list."""
    tiles = [each for each in rules.alphabet if each in allowed]
    text = (" " if any(len(each) > 1 for each in tiles) else "").join(tiles)
    lines = wrap(text, 4)
    if not tiles:
        body = f'<path d="M14 14l12 12m0-12-12 12" stroke="{_RED}" stroke-width="2.5"/>'
    elif len(lines) > 3:
        body = _text(20, 25, str(len(tiles)), ' font-size="14"')
    else:
        font = 14 if len(text) <= 2 else 10
        top = 20 + font * 0.36 - (len(lines) - 1) * font / 2
        body = "".join(
            _text(20, top + index * font, line, f' font-size="{font}"')
            for index, line in enumerate(lines)
        )
    title = f"<title>{square_name(*square)}: {escape(' '.join(tiles)) or 'no tile'}</title>"
    paper = '<rect x="3" y="3" width="34" height="34" rx="4" fill="#fff" opacity=".75"/>'
    return _group("cross-check", square, f'{title}{paper}<g fill="{_GREEN}">{body}</g>')


def face(letter: str, value: int | None, is_marked: bool = False) -> str:
    """A tile at the origin. A blank has no value, and wears a ring."""
    fill = MARKED if is_marked else "#f6dfae"
    wood = f'<rect x="1" y="1" width="38" height="38" rx="5" fill="{fill}" stroke="#a17f3f"/>'
    font = {1: 24, 2: 17}.get(len(letter), max(5, 42 // max(3, len(letter))))
    if value is None:
        ring = f'<circle cx="20" cy="20" r="15.5" fill="none" stroke="{_RED}" stroke-width="1.5"/>'
        font = round(font * 0.85)
        style = f' font-size="{font}" fill="{_RED}"'
        return wood + ring + _text(20, 20 + font * 0.36, letter, style)
    x = 18 if len(letter) == 1 else 20
    return (
        wood
        + _text(x, 18.5 + font * 0.36, letter, f' font-size="{font}" fill="{_INK}"')
        + _text(37, 36, str(value), f' font-size="10" text-anchor="end" fill="{_INK}"')
    )


def _coordinates(rules: Rules) -> str:
    cols = (_text(MARGIN + col * CELL + 20, 18, column_name(col)) for col in range(rules.cols))
    rows = (_text(13, MARGIN + row * CELL + 25, str(row + 1)) for row in range(rules.rows))
    return f'<g fill="{_LABEL}" font-size="13">{"".join(cols)}{"".join(rows)}</g>'


def _outline(colour: str) -> str:
    return (
        '<rect x="3" y="3" width="34" height="34" rx="4" fill="none" '
        f'stroke="{colour}" stroke-width="2"/>'
    )


def _group(kind: str, square: Square, body: str) -> str:
    x, y = _corner(square)
    name = square_name(*square)
    return f'<g class="{kind}" data-square="{name}" transform="translate({x} {y})">{body}</g>'


def _text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}"{attributes}>{escape(text)}</text>'


def _corner(square: Square) -> tuple[int, int]:
    return MARGIN + square[1] * CELL, MARGIN + square[0] * CELL
