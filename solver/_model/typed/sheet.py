"""A board from a spreadsheet or a table, where an empty cell is an empty square."""

import csv
from string import ascii_uppercase

from lexicon import InputWarning
from solver._model.rules import Rules
from solver._model.typed.rows import Line, is_column_labels, is_one_square

_DELIMITERS = "\t,;|"

_Cells = dict[int, list[str]]  # by line number


def with_dots(lines: list[Line], rules: Rules, notes: list[InputWarning]) -> list[Line]:
    """`lines` with a dot in each empty cell of the board, and no empty cells around it."""
    delimiter = max(_DELIMITERS, key=lambda each: sum(line.text.count(each) for line in lines))
    cells = {line.number: _split(line.text, delimiter) for line in lines if delimiter in line.text}
    rows = {number: row for number, row in cells.items() if _is_squares(row, rules)}
    wide = [row for row in rows.values() if len(row) >= rules.cols]
    if not wide or sum(sum(map(bool, row)) >= rules.cols for row in wide) >= rules.rows:
        return lines  # No table, or one with a mark on every square.
    heads = [number for number, row in rows.items() if _is_head(row, rules)]
    label = _label_column(rows, rules)
    if label is not None:
        first = label + 1
        spare = {number for number, row in rows.items() if not any(row)}
    else:
        head = rows[heads[0]] if heads else None
        first = _first_filled(head) if head else _first_column(wide, rules, notes)
        body = {number: row for number, row in rows.items() if number not in heads}
        above = [each for each in cells if each not in rows and each < min(body, default=0)]
        spare = _spare_rows(body, heads, rules, notes, is_titled=bool(above))
    dotted = []
    for number, text, _ in lines:
        row = cells.get(number)
        if row is None or number in heads:
            dotted.append(Line(number, text if row is None else " ".join(row)))
        elif number not in spare:
            end = first + rules.cols
            if label is not None or heads:
                row = row + [""] * (end - len(row))  # Some programs end a row at its last tile.
            squares = [*row[:first], *(cell or "." for cell in row[first:end]), *row[end:]]
            dotted.append(Line(number, " ".join(squares), is_text=number not in rows))
    return dotted


def _split(text: str, delimiter: str) -> list[str]:
    if delimiter == "|":
        text = text.strip().removeprefix("|").removesuffix("|")
    cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def _is_squares(row: list[str], rules: Rules) -> bool:
    return all(is_one_square(cell, rules) or (cell.isdigit() and len(cell) == 2) for cell in row)


def _is_head(row: list[str], rules: Rules) -> bool:
    return is_column_labels("".join(row), rules)


def _first_filled(row: list[str]) -> int:
    return next((at for at, cell in enumerate(row) if cell), len(row))


def _label_column(rows: _Cells, rules: Rules) -> int | None:
    filled = [row for row in rows.values() if any(row) and not _is_head(row, rules)]
    at = min(map(_first_filled, filled), default=0)
    labels = "".join(row[at] for row in filled).upper()
    numbered = sum(row[at].isdigit() and row[at] not in rules.alphabet for row in filled)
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
    right = max(len(row) - _first_filled(row[::-1]) for row in rows)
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
