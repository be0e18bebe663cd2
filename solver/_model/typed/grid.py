"""Find the grid in a text and read it: with or without spaces, labels and borders."""

import re
from itertools import groupby
from string import ascii_uppercase
from typing import NamedTuple

from lexicon import InputWarning
from solver._model.rules import Rules
from solver._model.typed import sheet
from solver._model.typed.rows import (
    BOX_DRAWING,
    Line,
    Square,
    is_column_labels,
    looks_like_a_row,
    read_row,
    spaced,
    squares_of,
    without_premium_labels,
)
from solver._support.errors import NotationError

# Boards this wide never spell the column labels by chance.
UNMISTAKABLE_LABELS = 8

_BORDER = re.compile(rf"[\s|:+=_`~{BOX_DRAWING}-]*")
_TABLE_RULE = re.compile(r"\|?(?: ?:?-{2,}:? ?\|){4,}[ :-]*")  # under the head of a Markdown table
_NUMBERED = re.compile(r"([0-9]{1,3})(.*)")
# A middle dot outside L·L is an empty square.
_LONE_MIDDLE_DOT = re.compile(r"(?<![Ll])·|·(?![Ll])")
_CAPTION = re.compile(r"\s*(?i:rack|scores?)\s*[:=]|Rack ")


class Grid(NamedTuple):
    rows: list[list[Square]]
    around: list[Line]  # The lines above and below.


def read_grid(lines: list[Line], rules: Rules, notes: list[InputWarning]) -> Grid:
    """The last board among `lines`."""
    found, is_alone = _find(_tidied(lines, rules, notes), rules)
    body = _without_row_labels(_without_column_labels(found, rules), rules)
    # Rows first: a stray line is better named than counted.
    rows = [read_row(line, rules) for line in body]
    if len(rows) != rules.rows:
        where = f" (lines {body[0].number} to {body[-1].number})" if len(body) > 1 else ""
        raise NotationError(
            f"the board has {len(rows)} rows{where}, but {rules.name} has {rules.rows}; "
            "type every row, with . for an empty square"
        )
    above, below = lines[: found[0].number - 1], lines[found[-1].number :]
    if is_alone:
        return Grid(rows, above + below)
    notes.append(InputWarning(f"of several boards, the last is read, from line {body[0].number}"))
    return Grid(rows, below)  # What lies above tells of the board before.


def _tidied(lines: list[Line], rules: Rules, notes: list[InputWarning]) -> list[Line]:
    """The lines that may hold squares or labels, with one space between fields."""
    lines = [
        Line(line.number, _LONE_MIDDLE_DOT.sub(".", line.text))
        for line in lines
        if not _CAPTION.match(line.text)
    ]
    if not any("#" in row for row in rules.layout):
        lines = [line for line in lines if not line.text.lstrip().startswith("#")]
    lines = [line for line in lines if not _TABLE_RULE.fullmatch(line.text)]
    lines = sheet.with_dots(lines, rules, notes)
    # Where dashes or underscores stand for empty squares, an empty row looks like a border.
    drawn = (line._replace(text=spaced(line.text)) for line in lines if "." in line.text)
    is_dotted = any(looks_like_a_row(line, rules) for line in drawn)
    empty_rows = [] if is_dotted else ["-" * rules.cols, "_" * rules.cols]
    kept = [
        line._replace(text=text)
        for line in lines
        if (text := spaced(line.text))
        and (not _BORDER.fullmatch(line.text) or text.replace(" ", "") in empty_rows)
    ]
    relabelled = [line._replace(text=without_premium_labels(line.text, rules)) for line in kept]
    # On a board with no other such label, a leading 2L is row 2 and its first tile.
    is_labelled = any(
        old.text != new.text and (not old.text[0].isdigit() or old.text[2:] != new.text[3:])
        for old, new in zip(kept, relabelled, strict=True)
    )
    return relabelled if is_labelled else kept


def _find(lines: list[Line], rules: Rules) -> tuple[list[Line], bool]:
    """The lines of the last board, and whether it is the only one."""
    bare = _without_column_labels(lines, rules)
    if len(bare) == rules.rows and not any(line.is_text for line in bare):
        return lines, True
    groups = groupby(lines, lambda line: looks_like_a_row(line, rules))
    runs = [list(run) for is_row, run in groups if is_row]
    if boards := [run for run in runs if len(run) >= rules.rows]:
        return boards[-1], len(boards) == 1
    if not runs:
        return lines, True
    # A row is missing, or so wrong that it parts the board. Reading on will say which.
    runs = [run for run in runs if len(run) > 1] or runs
    return lines[lines.index(runs[0][0]) : lines.index(runs[-1][-1]) + 1], True


def _without_column_labels(lines: list[Line], rules: Rules) -> list[Line]:
    for end in (0, -1):
        may_be_labels = len(lines) > rules.rows or rules.cols >= UNMISTAKABLE_LABELS
        if lines and may_be_labels and is_column_labels(lines[end].text, rules):
            lines = lines[1:] if end == 0 else lines[:-1]
    return lines


def _without_row_labels(lines: list[Line], rules: Rules) -> list[Line]:
    if _are_lettered(lines, rules):
        return _shortened(lines)
    labels = [_NUMBERED.fullmatch(line.text) for line in lines]
    if any(tile[0].isdigit() for tile in rules.alphabet) and not all(
        line.text.startswith((f"{row} ", f"{row}) ")) for row, line in enumerate(lines, 1)
    ):
        return lines  # The digits are tiles.
    if not any(labels):
        return lines
    first = 0 if labels[0] and int(labels[0][1]) == 0 else 1
    rows = []
    for expected, (line, label) in enumerate(zip(lines, labels, strict=True), first):
        if label is None:
            # Stop at a title here, or the labels below it would get the blame.
            read_row(line, rules)
            rows.append(line)
        elif int(label[1]) != expected:
            raise NotationError(
                f"line {line.number} of the board is labelled {label[1]}, "
                f"but row {expected} comes next"
            )
        else:
            text = label[2].removesuffix(f" {label[1]})").removesuffix(f" {label[1]}")
            rows.append(Line(line.number, text))
    # In `1. . A .` the first dot ends the label; in `1. A .` it is a square. Only counting tells.
    if all(row.text.startswith(".") and len(squares_of(row, rules)) != rules.cols for row in rows):
        return _shortened(rows)
    return rows


def _are_lettered(lines: list[Line], rules: Rules) -> bool:
    """Some boards letter the rows and number the columns."""
    initials = "".join(line.text[0] for line in lines).upper()
    return initials == ascii_uppercase[: rules.rows] and all(
        len(squares_of(line, rules)) == rules.cols for line in _shortened(lines)
    )


def _shortened(lines: list[Line]) -> list[Line]:
    return [Line(line.number, line.text[1:]) for line in lines]
