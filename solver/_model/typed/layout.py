"""A layout as it is typed: in the symbols of `Rules.layout`, or as DL, TW and a star."""

import re
from collections.abc import Sequence

from solver._model.typed.symbols import PREMIUM, STAR, plain, premium_of

START = "*"

_MARKED_START = re.compile(rf"{STAR}({PREMIUM}|[.dtqDTQ])|({PREMIUM}|[.dtqDTQ]){STAR}")
_SQUARE = re.compile(rf"(?P<star>{STAR})|(?P<premium>{PREMIUM})|(?P<plain>[-_·•])|.")
_ONE_CELL = re.compile(rf"{_MARKED_START.pattern}|{STAR}|{PREMIUM}|[dtqDTQ#]?")


def read_layout(lines: Sequence[str]) -> list[list[str]]:
    """A symbol for each square. The start's ends in START, and is START alone if that is all."""
    lines = [plain(line) for line in lines if line.strip(" ")]
    rows = _cells(lines) or [re.sub(r'[,;|"]', " ", line).split() for line in lines]
    return [
        [square for field in row for square in _squares(field, is_spaced=len(row) > 1)]
        for row in rows
        if row
    ]


def _cells(lines: list[str]) -> list[list[str]] | None:
    """The rows of a layout from a spreadsheet, where a plain square is an empty cell."""
    rows = [[cell.strip(' "') for cell in re.split(r"[\t,;]", line)] for line in lines]
    cells = [cell for row in rows for cell in row]
    if len(set(map(len, rows))) != 1 or not all(map(_ONE_CELL.fullmatch, cells)):
        return None
    if not any(cell == "" for row in rows for cell in row[1:-1]):
        return None  # Any empty cells are only indentation.
    for end, rest in ((-1, slice(-1)), (0, slice(1, None))):
        # An empty column that keeps the board from being square is a stray delimiter.
        if len(rows[0]) == len(rows) + 1 and not any(row[end] for row in rows):
            rows = [row[rest] for row in rows]
    return [[cell or "." for cell in row] for row in rows]


def _squares(field: str, *, is_spaced: bool) -> list[str]:
    if is_spaced and (marked := _MARKED_START.fullmatch(field)):
        label = marked[1] or marked[2]
        return [(premium_of(label) if len(label) > 1 else label) + START]
    return [_symbol(match) for match in _SQUARE.finditer(field)]


def _symbol(match: re.Match[str]) -> str:
    if match["premium"]:
        return premium_of(match[0])
    return START if match["star"] else "." if match["plain"] else match[0]
