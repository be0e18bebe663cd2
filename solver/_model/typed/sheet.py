"""A board from a spreadsheet or a table, where an empty cell is an empty square."""

import csv
import re
from string import ascii_uppercase

from lexicon import InputWarning
from solver._model.rules import Rules
from solver._model.typed.rows import EMPTY_MARKS, Line, is_column_labels, is_one_square

_BOXED = re.compile(r"\|.*\|")
_ROW_NUMBER = re.compile(r"^[0-9]{0,2}[.):]?[ |]*")

_Cells = dict[int, list[str]]  # by line number


def with_dots(lines: list[Line], rules: Rules, notes: list[InputWarning]) -> list[Line]:
    """`lines` with a dot in each empty cell of the board, and no empty cells around it."""
    cells = _cells(lines)
    rows = {number: row for number, row in cells.items() if _is_squares(row, rules)}
    wide = [row for row in rows.values() if len(row) >= rules.cols]
    if not wide or not _has_empty_squares(list(rows.values()), rules):
        return lines
    heads = [number for number, row in rows.items() if _is_head(row, rules)]
    label = _label_column(rows, rules)
    if label is not None:
        first = label + 1
        spare = {number for number, row in rows.items() if not any(row)}
    else:
        body = {number: row for number, row in rows.items() if number not in heads}
        if heads and any(len(row) != rules.cols for row in body.values()):
            first = _first_filled(rows[heads[0]])
        else:
            first = _first_column(list(body.values()) or wide, rules, notes)
        above = [each for each in cells if each not in rows and each < min(body, default=0)]
        spare = _spare_rows(body, heads, rules, notes, is_titled=bool(above))
    is_ragged = len({len(row) for number, row in rows.items() if number not in heads}) > 1
    dotted = []
    for number, text, _ in lines:
        row = cells.get(number)
        if row is None or number in heads:
            dotted.append(Line(number, text if row is None else " ".join(row)))
        elif number not in spare:
            end = first + rules.cols
            if heads and is_ragged:
                row = row + [""] * (end - len(row))  # Some programs end a row at its last tile.
            squares = [*row[:first], *(cell or "." for cell in row[first:end]), *row[end:]]
            dotted.append(Line(number, " ".join(squares), is_text=number not in rows))
    return dotted


def _cells(lines: list[Line]) -> _Cells:
    texts = {line.number: line.text for line in lines}
    boxed = {n: text.strip()[1:-1] for n, text in texts.items() if _BOXED.fullmatch(text.strip())}
    counts = {each: sum(text.count(each) for text in texts.values()) for each in "\t,;"}
    counts["|"] = sum(text.count("|") for text in boxed.values())
    delimiter = max(counts, key=counts.__getitem__)
    if delimiter == "|" and sum(text.count("|") for text in texts.values()) > 2 * counts["|"]:
        return {}  # Bars that do not close every row are only separators.
    return {
        number: _split(text, delimiter)
        for number, text in (boxed if delimiter == "|" else texts).items()
        if delimiter in text
    }


def _split(text: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _is_squares(row: list[str], rules: Rules) -> bool:
    first = _ROW_NUMBER.sub("", row[0])
    return all(
        is_one_square(cell, rules) or (cell.isdigit() and len(cell) == 2)
        for cell in (first, *row[1:])
    )


def _has_empty_squares(rows: list[list[str]], rules: Rules) -> bool:
    """False for a table with a mark on every square, where any empty cells are a margin."""
    filled = [row for row in rows if any(row) and not _is_head(row, rules)]
    if len(filled) < rules.rows or not any(set(row) & set(EMPTY_MARKS) for row in filled):
        return True
    spans = {(_first_filled(row), _end(row), sum(map(bool, row))) for row in filled}
    width = max(end - first for first, end, _ in spans)
    return any(count < max(width, rules.cols) for _, _, count in spans)


def _end(row: list[str]) -> int:
    return len(row) - _first_filled(row[::-1])


def _is_head(row: list[str], rules: Rules) -> bool:
    is_row_label = rules.cols == 1 and bool(row[0])
    return is_column_labels("".join(row), rules) and not is_row_label


def _first_filled(row: list[str]) -> int:
    return next((at for at, cell in enumerate(row) if cell), len(row))


def _label_column(rows: _Cells, rules: Rules) -> int | None:
    filled = [row for row in rows.values() if any(row) and not _is_head(row, rules)]
    at = min(map(_first_filled, filled), default=0)
    labels = "".join(row[at] for row in filled).upper()
    numbered = sum(
        row[at].rstrip(".):").isdigit() and row[at] not in rules.alphabet for row in filled
    )
    counted = "".join(map(str, range(1, rules.rows + 1)))
    is_wider = any(len(row) > rules.cols for row in filled)
    is_labelled = is_wider and labels in (counted, ascii_uppercase[: rules.rows])
    return at if is_labelled or 2 * numbered > rules.rows else None


def _first_column(rows: list[list[str]], rules: Rules, notes: list[InputWarning]) -> int:
    """Where column A is, in rows with no labels and perhaps a delimiter too many."""
    width = max(map(len, rows))
    if width == rules.cols or not any(map(any, rows)):
        return 0
    left = min(_first_filled(row) for row in rows if any(row))
    right = max(map(_end, rows))
    first = min(left, max(0, right - rules.cols))
    if min(left, min(map(len, rows)) - rules.cols) > first:
        notes.append(
            InputWarning(
                f"the board's rows have {width} cells for {rules.cols} squares: "
                f"cell {first + 1} is taken as column A"
            )
        )
    return first


def _spare_rows(
    rows: _Cells, heads: list[int], rules: Rules, notes: list[InputWarning], *, is_titled: bool
) -> set[int]:
    """The empty rows above and below a board whose rows have no labels."""
    numbers = list(rows)
    if heads and heads[0] < max(numbers, default=0):
        kept = [number for number in numbers if number > heads[0]][: rules.rows]
    else:
        # A title is often set off by an empty row.
        kept = numbers[-rules.rows :] if is_titled or heads else numbers[: rules.rows]
    spare = set(numbers) - set(kept)
    if any(any(rows[number]) for number in spare):
        return set()
    if spare and not heads:
        notes.append(
            InputWarning(
                f"the sheet has {len(numbers)} rows for a board of {rules.rows}: "
                f"line {kept[0]} is taken as row 1"
            )
        )
    return spare
