"""One line of a typed board, read as squares."""

import re
from string import ascii_uppercase
from typing import NamedTuple

from solver._model.rules import Rules
from solver._model.tiles import read_tiles
from solver._model.typed.symbols import PREMIUM, STAR, premium_of
from solver._support.errors import NotationError

EMPTY_MARKS = "._-*#•★☆"
BOX_DRAWING = "\u2500-\u257f"

_MARKS = re.escape(EMPTY_MARKS)
_SEPARATORS = re.compile(rf"[\s|,;:(\"{BOX_DRAWING}]+")
_MARK_OR_TILES = re.compile(rf"[{_MARKS}]|(?:\[[^\[\]]+\]|[^{_MARKS}])+")
_LABEL = re.compile(rf"{STAR}?({PREMIUM}){STAR}?|{STAR}")
_PREMIUM_FIELD = re.compile(r"<([dtqDTQ])>")


class Line(NamedTuple):
    number: int
    text: str
    is_text: bool = False  # Known to be no row, however much it looks like one.


class Square(NamedTuple):
    tile: str = ""
    is_blank: bool = False
    in_parentheses: bool = False
    premium: str = ""  # What the label on an empty square claims, as a symbol of a layout.


def spaced(text: str) -> str:
    """`text` with one space for each run of separators. A field that was in () still ends in )."""
    return _SEPARATORS.sub(" ", text.replace(")", ") ")).replace(" )", ")").strip()


def without_premium_labels(text: str, rules: Rules) -> str:
    """Write TW or 3W as <T>, which can be taken neither for tiles nor for a row's number."""
    fields = text.split()
    if len(fields) < rules.cols - 1:
        return text  # Without a space between all squares, TW is two tiles.
    for at, field in enumerate(fields):
        if (label := _LABEL.fullmatch(field)) and not _is_digraph(field, rules):
            fields[at] = f"<{premium_of(label[1])}>" if label[1] else "*"
    return " ".join(fields)


def is_one_square(field: str, rules: Rules) -> bool:
    field = field.strip("()[]?")
    return len(field) <= 1 or bool(_LABEL.fullmatch(field)) or _is_digraph(field, rules)


def is_column_labels(text: str, rules: Rules) -> bool:
    text = text.replace(" ", "").replace(")", "").upper()
    labels = {ascii_uppercase[: rules.cols]}
    if text[:1].isdigit():
        for first in (0, 1):
            numbers = [str(number) for number in range(first, first + rules.cols)]
            labels |= {"".join(numbers), "".join(number[-1] for number in numbers)}
    return text in labels


def looks_like_a_row(line: Line, rules: Rules) -> bool:
    """Whether a line was meant as a row or the column labels, even if it has a slip in it."""
    if line.is_text or is_column_labels(line.text, rules):
        return not line.is_text
    text = _PREMIUM_FIELD.sub(".", line.text)
    if not any(tile[0].isdigit() for tile in rules.alphabet):
        text = text.strip("0123456789) ")
    fields = text.split()
    squeezed = "".join(fields)
    marks = sum(map(squeezed.count, EMPTY_MARKS))
    if 2 * marks >= max(len(squeezed), rules.cols):
        return True
    if len(fields) >= rules.cols and all(is_one_square(each, rules) for each in fields[1:-1]):
        return is_one_square(fields[0], rules) or fields[0].rstrip(".").isdigit()
    if sum(len(each.rstrip(")")) > 1 for each in fields) > 1 and marks < 2 and ")" not in text:
        return False  # Words, which may have as many letters as a row has squares.
    try:
        count = len(squares_of(Line(line.number, text), rules))
    except NotationError:
        return False
    has_label = len(fields) > 1 and len(fields[0]) == 1  # a letter, or the dot after a number
    return count in (rules.cols, rules.cols + has_label) or (
        marks > 1 and abs(count - rules.cols) <= 2
    )


def read_row(line: Line, rules: Rules) -> list[Square]:
    squares = squares_of(line, rules)
    if len(squares) != rules.cols:
        raise NotationError(
            f"line {line.number} of the board has {len(squares)} squares, "
            f"but a row of {rules.name} has {rules.cols}"
        )
    return squares


def squares_of(line: Line, rules: Rules) -> list[Square]:
    fields = line.text.lstrip(") ").split()
    squares = []
    for given in fields:
        field = given.rstrip(")")
        if premium := _PREMIUM_FIELD.fullmatch(field):
            squares.append(Square(premium=premium[1]))
            continue
        # With a space between all squares, LL can only be the one tile.
        if len(fields) == rules.cols and _is_digraph(field, rules):
            field = f"[{field}]"
        for run in _MARK_OR_TILES.findall(field):
            try:
                tiles = [("", False)] if run in EMPTY_MARKS else read_tiles(run, rules.alphabet)
            except NotationError as error:
                hint = "; type a blank as its letter in lower case" if "?" in run else ""
                raise NotationError(f"line {line.number} of the board: {error}{hint}") from None
            squares += [Square(*tile, in_parentheses=given.endswith(")")) for tile in tiles]
    return squares


def _is_digraph(field: str, rules: Rules) -> bool:
    return len(field) > 1 and rules.alphabet.normalize(field) in rules.alphabet
