"""A column of numbers as people write them: 1234.5, 1,234.5 or 1 234,5."""

import re
from unicodedata import normalize

from lexicon._errors import FormatError
from lexicon._formats.columns import NUMBER

SPACERS = str.maketrans("\u2212", "-", " '\u2019_")
MAX_DIGITS = 400


def _written(point: str, group: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+|\d+|(?=[{point}]\d)"
    return re.compile(rf"[-+]?(?:{whole})(?:[{point}]\d*)?(?:[eE][-+]?\d+)?")


BY_DECIMAL_MARK = {".": _written(".", ","), ",": _written(",", ".")}


def looks_numeric(cell: str) -> bool:
    """Whether this is meant as a number, though perhaps as none that can be read, such as 5%."""
    return len(cell) <= 2 * MAX_DIGITS and bool(re.fullmatch(NUMBER, _plain(cell)))


def _plain(cell: str) -> str:
    return normalize("NFKC", cell).translate(SPACERS)


def read_numbers(cells: list[str], decimal: str | None) -> tuple[list[int | float], str | None]:
    """The numbers, and a cell that the other decimal mark would read otherwise, if in doubt."""
    marks, doubtful = [decimal] if decimal else [".", ","], None
    plain = [cell if cell.isdecimal() else _plain(cell) for cell in cells]
    for cell, digits in zip(cells, plain, strict=True):
        if len(digits) > MAX_DIGITS:
            raise FormatError(f"{cell:.20}... is longer than the limit of {MAX_DIGITS} digits")
        if not digits.isdecimal():
            marks = [mark for mark in marks if BY_DECIMAL_MARK[mark].fullmatch(digits)]
            if not marks:
                raise FormatError(f"{cell!r:.40} is not a plain number, written like the others")
            doubtful = doubtful or (cell if "." in cell or "," in cell else None)
    to_python = str.maketrans(marks[0], ".", "," if marks[0] == "." else ".")
    numbers = [_number(digits.translate(to_python)) for digits in plain]
    return numbers, doubtful if len(marks) > 1 else None


def _number(text: str) -> int | float:
    return int(text) if text.lstrip("+-").isdecimal() else float(text)
