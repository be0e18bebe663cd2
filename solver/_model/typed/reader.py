"""Read a typed board with the text around it, and say what had to be assumed."""

import os
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from lexicon import InputWarning, LexiconError
from lexicon.files import read_text
from solver._model.rules import Rules
from solver._model.squares import square_name
from solver._model.tiles import in_nfc
from solver._model.typed import captions
from solver._model.typed.grid import read_grid
from solver._model.typed.rows import Line, Square
from solver._model.typed.symbols import label_of, plain
from solver._support.errors import NotationError, check_type

MAX_BYTES = 100_000

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")

Tile = tuple[int, int, str, bool]  # the fields of a Placement


@contextmanager
def opened(path: str | os.PathLike[str]) -> Iterator[str]:
    """The text of a board file. An error in reading it as a board gets the file's name."""
    try:
        yield read_text(path, limit=MAX_BYTES, what="a board file")
    except LexiconError as error:
        raise NotationError(str(error)) from None
    except NotationError as error:
        name = "standard input" if path == "-" else os.fspath(path)
        raise NotationError(f"{name}: {error}", option=error.option) from None


def read_board(text: str, rules: Rules) -> list[Tile]:
    notes: list[InputWarning] = []
    tiles, _ = _read(text, rules, notes)
    _tell(notes)
    return tiles


def read_position(text: str, rules: Rules) -> tuple[list[Tile], captions.Captions]:
    notes: list[InputWarning] = []
    tiles, around = _read(text, rules, notes)
    given = captions.read_captions(around, rules, notes)
    _tell(notes)
    return tiles, given


def _tell(notes: list[InputWarning]) -> None:
    for note in notes:
        warnings.warn(note, stacklevel=4)


def _read(text: str, rules: Rules, notes: list[InputWarning]) -> tuple[list[Tile], list[Line]]:
    check_type(text, str, "a typed board")
    check_type(rules, Rules, "rules", ": use Rules.named(...)")
    if len(text) > MAX_BYTES:
        raise NotationError(f"a board may be at most {MAX_BYTES:,} characters long")
    text = plain(_COLOUR_CODE.sub("", in_nfc(text)))
    lines = [Line(number, line) for number, line in enumerate(text.splitlines(), 1)]
    rows, around = read_grid(lines, rules, notes)
    squares = {(row, col): each for row, line in enumerate(rows) for col, each in enumerate(line)}
    _note_other_premiums(squares, rules, notes)
    captions.note_other_rules(around, rules, notes)
    tiles = {where: each for where, each in squares.items() if each.tile}
    # A grid typed all in lower case has no blanks.
    has_case = len(tiles) <= rules.counts["?"] or not all(each.is_blank for each in tiles.values())
    if any(each.in_parentheses for each in tiles.values()) and not _is_play_made(around, notes):
        tiles = {where: each for where, each in tiles.items() if not each.in_parentheses}
    return [(*at, each.tile, each.is_blank and has_case) for at, each in tiles.items()], around


def _is_play_made(around: list[Line], notes: list[InputWarning]) -> bool:
    is_made = captions.is_play_made(around)
    if is_made is None:
        notes.append(
            InputWarning(
                "the tiles in parentheses are taken as played; if they are only a suggestion, "
                "keep the line that was printed below the board"
            )
        )
    return is_made is not False


def _note_other_premiums(
    squares: dict[tuple[int, int], Square], rules: Rules, notes: list[InputWarning]
) -> None:
    for (row, col), square in squares.items():
        if square.premium not in ("", actual := rules.layout[row][col]):
            message = (
                f"the board shows {label_of(square.premium)} on {square_name(row, col)}, where "
                f"{rules.name} has {label_of(actual)}: plays are scored as in {rules.name}"
            )
            notes.append(InputWarning(message, option="rules"))
            return
