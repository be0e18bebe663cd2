"""Leave values as `leave,value` lines, the way that programs and spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from solver._engine.leaves.listing import listed
from solver._engine.leaves.terms import POINT, Terms, thousandths
from solver._model.rack import Rack
from solver._model.rules import Rules
from solver._model.tiles import BLANK, write_tile
from solver._support.errors import SolverError, quoted

LINES_TO_SAMPLE = 50
LEAVE_HEADINGS = ("leave", "leaves", "rack", "tiles")
VALUE_HEADINGS = ("value", "values", "equity", "points")
_NUMBER = re.compile(r"[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d+)?")
_THOUSANDS = re.compile(r"[+-]?[1-9],\d{3}")


def loads(text: str, rules: Rules) -> Terms:
    delimiter = _delimiter(text)
    header, leave_at, value_at, width = _columns(_rows(text, delimiter))
    numbers = {tile: number for number, tile in enumerate((BLANK, *rules.alphabet))}
    values: dict[bytes, int] = {}
    for line, cells in _rows(text, delimiter):
        if line <= header:
            continue
        try:
            if not max(leave_at, value_at) < len(cells) <= width:
                raise SolverError(f"expected leave,value but found {quoted(delimiter.join(cells))}")
            if cells[leave_at] in ("Total", "Sum"):
                raise SolverError("delete this row of totals, or write the leave in capitals")
            rack = Rack.parse(cells[leave_at], rules)
            value = thousandths(_points(cells[value_at], delimiter), cells[leave_at])
            if value and not rack:
                raise SolverError("the leave is missing (the empty leave is always worth 0)")
            if values.setdefault(bytes(map(numbers.__getitem__, rack)), value) != value:
                raise SolverError(f"{rack} already has another value")
        except SolverError as error:
            raise SolverError(f"line {line}: {error}") from None
    if not values:
        raise SolverError("it has no leave values")
    return Terms(rules.alphabet, max(map(len, values)), False).filled(values.items())


def dumps(terms: Terms, rules: Rules | None, delimiter: str) -> str:
    """A line for each leave. There is no header, which the engines would take for a leave."""
    listing, values = listed(terms, rules)
    # A bare # would start a comment.
    names = [BLANK, *(write_tile(tile, bracket=tile == "#") for tile in terms.alphabet)]
    keeps_zeros = terms.is_sum or not any(values)
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(
        (leave.decode("latin-1").translate(names), value / POINT)
        for leave, value in zip(listing, values, strict=True)
        if value or keeps_zeros
    )
    return text.getvalue()


def _delimiter(text: str) -> str:
    """The one that most lines have. A comma comes late, as it may also be a decimal mark."""
    lines = (line.strip() for line in io.StringIO(text))
    sample = list(islice((x for x in lines if x and x[0] != "#"), LINES_TO_SAMPLE))
    return max("\t;|, ", key=lambda mark: sum(mark in line for line in sample))


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Line numbers and cells, without comments, empty rows and empty cells at the end."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells and not cells[0].startswith(("#", "sep=")):
                yield reader.line_num, cells
    except csv.Error as error:
        raise SolverError(f"line {reader.line_num}: {error}") from None


def _columns(rows: Iterator[tuple[int, list[str]]]) -> tuple[int, int, int, int]:
    """The header's line or 0, the columns of the leave and the value, and how many there are."""
    for line, cells in islice(rows, LINES_TO_SAMPLE):
        if len(cells) > 1 and _NUMBER.fullmatch(cells[1]):
            break
        names = [cell.lower() for cell in cells]
        leaves = [names.index(name) for name in LEAVE_HEADINGS if name in names]
        values = [names.index(name) for name in VALUE_HEADINGS if name in names]
        if leaves and values:
            return line, leaves[0], values[0], len(cells)
    return 0, 0, 1, 2


def _points(cell: str, delimiter: str) -> float:
    text = cell.replace("\N{MINUS SIGN}", "-")
    if not _NUMBER.fullmatch(text):
        raise SolverError(f"the value {quoted(cell)} is not a number such as -3.5")
    if delimiter == "," and _THOUSANDS.fullmatch(text):
        raise SolverError(f"the comma in {cell} may mark thousands: use a decimal point")
    return float(text.replace(",", "."))
