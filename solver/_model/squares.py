"""Squares and their names: columns are lettered from A, rows are numbered from 1."""

import re

Square = tuple[int, int]

_ACROSS = re.compile(r"(?P<row>[0-9]{1,3})(?P<col>[A-Za-z])")
_DOWN = re.compile(r"(?P<col>[A-Za-z])(?P<row>[0-9]{1,3})")


def column_name(col: int) -> str:
    return chr(ord("A") + col)


def square_name(row: int, col: int, *, down: bool = True) -> str:
    """H8 for a square on its own or the start of a word down, 8H for a word across."""
    return f"{column_name(col)}{row + 1}" if down else f"{row + 1}{column_name(col)}"


def read_square(text: str) -> tuple[int, int, bool] | None:
    """The row, the column and whether the column came first, or None if this is no square."""
    match = _ACROSS.fullmatch(text) or _DOWN.fullmatch(text)
    if match is None:
        return None
    return int(match["row"]) - 1, ord(match["col"].upper()) - ord("A"), match.re is _DOWN
