"""Read a board as a person types it: with or without spaces, labels and borders."""

import re
import unicodedata
from string import ascii_uppercase
from typing import NamedTuple

from solver._model.rules import Rules
from solver._model.tiles import read_tiles
from solver._support.errors import NotationError

Square = tuple[str, bool] | None  # A tile and whether it is a blank.

LONGEST_GRID = 100_000
EMPTY_MARKS = "._-*#•★"
# Boards this wide never spell the column labels by chance.
UNMISTAKABLE_LABELS = 8

_BOX_DRAWING = "\u2500-\u257f"
_MARKS = re.escape(EMPTY_MARKS)
_SEPARATORS = re.compile(rf"[\s|,;:()\"{_BOX_DRAWING}]+")
_BORDER = re.compile(rf"[\s|:+=_`~{_BOX_DRAWING}-]*")
_MARK_OR_TILES = re.compile(rf"[{_MARKS}]|(?:\[[^\[\]]+\]|[^{_MARKS}])+")
_NUMBERED = re.compile(r"([0-9]{1,3})(.*)")
# Word processors turn three dots into an ellipsis; a middle dot outside L·L is an empty square.
_TYPOGRAPHY = str.maketrans({"…": "...", "\ufeff": None, "\u200b": None})
_LONE_MIDDLE_DOT = re.compile(r"(?<![Ll])·|·(?![Ll])")


class _Line(NamedTuple):
    number: int
    text: str


def read_grid(text: str, rules: Rules) -> list[list[Square]]:
    """The squares of a typed grid, row by row.

    Lower case is a blank, unless the whole grid is in lower case and has more tiles than the
    game has blanks.
    """
    if len(text) > LONGEST_GRID:
        raise NotationError(f"the board is longer than {LONGEST_GRID:,} characters")
    lines = _without_column_labels(_lines(text, rules), rules)
    lines = _without_row_labels(lines, rules)
    # Rows first: a stray line is better named than counted.
    grid = [_read_row(line, rules) for line in lines]
    if len(grid) != rules.rows:
        raise NotationError(
            f"the board has {len(grid)} rows, but {rules.name} has {rules.rows}; "
            "type every row, with . for an empty square"
        )
    tiles = [square for row in grid for square in row if square]
    if all(is_lower for _, is_lower in tiles) and len(tiles) > rules.counts.get("?", 0):
        return [[square and (square[0], False) for square in row] for row in grid]
    return grid


def _lines(text: str, rules: Rules) -> list[_Line]:
    """The lines that hold squares or labels, with one space for each run of separators."""
    text = _LONE_MIDDLE_DOT.sub(".", unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY))
    lines = [_Line(number, line) for number, line in enumerate(text.splitlines(), 1)]
    if not any("#" in row for row in rules.layout):
        lines = [line for line in lines if not line.text.lstrip().startswith("#")]
    if "." not in text:
        lines = [_Line(number, _fill_empty_fields(line, rules.cols)) for number, line in lines]
    # Where dashes or underscores stand for empty squares, an empty row looks like a border.
    drawn = "".join(line.text for line in lines if not _BORDER.fullmatch(line.text))
    empty_rows = [] if "." in drawn else ["-" * rules.cols, "_" * rules.cols]
    kept = []
    for number, line in lines:
        spaced = _SEPARATORS.sub(" ", line).strip()
        if spaced and (not _BORDER.fullmatch(line) or spaced.replace(" ", "") in empty_rows):
            kept.append(_Line(number, spaced))
    return kept


def _fill_empty_fields(line: str, cols: int) -> str:
    """Put dots in the empty cells of a row that came from a spreadsheet."""
    for delimiter in "\t,;":
        fields = [field.strip(' "') for field in line.split(delimiter)]
        if len(fields) == cols > 1:
            return " ".join(field or "." for field in fields)
        if len(fields) == cols + 1:
            return " ".join([fields[0], *(field or "." for field in fields[1:])])
    return line


def _without_column_labels(lines: list[_Line], rules: Rules) -> list[_Line]:
    labels = {ascii_uppercase[: rules.cols]}
    for first in (0, 1):
        numbers = [str(number) for number in range(first, first + rules.cols)]
        labels |= {"".join(numbers), "".join(number[-1] for number in numbers)}
    for end in (0, -1):
        may_be_labels = len(lines) > rules.rows or rules.cols >= UNMISTAKABLE_LABELS
        if lines and may_be_labels and lines[end].text.replace(" ", "").upper() in labels:
            lines = lines[1:] if end == 0 else lines[:-1]
    return lines


def _without_row_labels(lines: list[_Line], rules: Rules) -> list[_Line]:
    if _are_lettered(lines, rules):
        return [_Line(number, text[1:].lstrip()) for number, text in lines]
    labels = [_NUMBERED.fullmatch(line.text) for line in lines]
    if any(tile[0].isdigit() for tile in rules.alphabet) and not all(
        line.text.startswith(f"{row} ") for row, line in enumerate(lines, 1)
    ):
        return lines  # The digits are tiles.
    if not any(labels):
        return lines
    first = 0 if labels[0] and int(labels[0][1]) == 0 else 1
    rows = []
    for expected, (line, label) in enumerate(zip(lines, labels, strict=True), first):
        if label is None:
            # Stop at a title here, or the labels below it would get the blame.
            _read_row(line, rules)
            rows.append(line)
        elif int(label[1]) != expected:
            raise NotationError(
                f"line {line.number} of the board is labelled {label[1]}, "
                f"but row {expected} comes next"
            )
        else:
            rows.append(_Line(line.number, label[2].removesuffix(f" {label[1]}")))
    # In `1. . A .` the first dot ends the label; in `1. A .` it is a square. Only counting tells.
    if all(row.text.startswith(".") and len(_squares(row, rules)) != rules.cols for row in rows):
        return [_Line(number, text[1:]) for number, text in rows]
    return rows


def _are_lettered(lines: list[_Line], rules: Rules) -> bool:
    """Some boards letter the rows and number the columns."""
    initials = "".join(line.text[0] for line in lines).upper()
    return initials == ascii_uppercase[: rules.rows] and all(
        len(_squares(_Line(number, text[1:]), rules)) == rules.cols for number, text in lines
    )


def _read_row(line: _Line, rules: Rules) -> list[Square]:
    squares = _squares(line, rules)
    if len(squares) != rules.cols:
        raise NotationError(
            f"line {line.number} of the board has {len(squares)} squares, "
            f"but a row of {rules.name} has {rules.cols}"
        )
    return squares


def _squares(line: _Line, rules: Rules) -> list[Square]:
    fields = line.text.split()
    # With a space between all squares, LL can only be the one tile.
    if len(fields) == rules.cols:
        fields = [f"[{field}]" if _is_digraph(field, rules) else field for field in fields]
    squares: list[Square] = []
    for field in fields:
        for run in _MARK_OR_TILES.findall(field):
            try:
                squares += [None] if run in EMPTY_MARKS else read_tiles(run, rules.alphabet)
            except NotationError as error:
                hint = "; type a blank as its letter in lower case" if "?" in run else ""
                raise NotationError(f"line {line.number} of the board: {error}{hint}") from None
    return squares


def _is_digraph(field: str, rules: Rules) -> bool:
    return len(field) > 1 and rules.alphabet.normalize(field) in rules.alphabet
