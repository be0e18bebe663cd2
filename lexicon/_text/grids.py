"""Grids of letters, as in Boggle: reading one, and tracing a word through it."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple
from unicodedata import is_normalized

from lexicon._errors import PatternError
from lexicon._text.alphabet import MAX_TILE_LENGTH, Alphabet, cut
from lexicon._text.patterns import BLANKS, checked
from lexicon.files import composed

MAX_SIDE = 100
HOLES = ".-#"

Face = tuple[str, ...]
"""The tiles on one square: Q and U, say, or ? for any tile, or none for a hole."""

_SQUARE = re.compile(r"\[[^][]+\]|.")


class Grid(NamedTuple):
    faces: list[Face]  # row by row
    width: int

    def traces(self, tiles: Sequence[str], *, is_whole: bool) -> bool:
        """Whether a path of touching squares spells these tiles. If not whole, it may end early."""

        def goes_on(square: int, rest: Sequence[str], used: frozenset[int]) -> bool:
            face = self.faces[square]
            if not face or any(a not in (b, "?") for a, b in zip(face, rest, strict=False)):
                return False
            if len(rest) <= len(face):
                return len(rest) == len(face) or not is_whole
            rest, used = rest[len(face) :], used | {square}
            return any(goes_on(each, rest, used) for each in self._around(square) - used)

        squares = range(len(self.faces))
        has_room = len(tiles) <= sum(map(len, self.faces))
        return has_room and any(goes_on(square, tiles, frozenset()) for square in squares)

    def _around(self, square: int) -> set[int]:
        row, col = divmod(square, self.width)
        rows = range(max(row - 1, 0), min(row + 2, len(self.faces) // self.width))
        cols = range(max(col - 1, 0), min(col + 2, self.width))
        return {r * self.width + c for r in rows for c in cols}


def read_grid(rows: str | Iterable[str | Iterable[str]], alphabet: Alphabet) -> Grid:
    """Rows of letters, or of lists of faces. One text is cut at line breaks, slashes or spaces."""
    if isinstance(rows, str):
        text = rows.strip()
        rows = re.split(r"\s*[\n/]\s*" if "\n" in text or "/" in text else r"[\s,]+", text)
    written = [_squares(row) for row in _limited(rows)]
    width = len(written[0]) if written else 0
    if not width:
        raise PatternError("the grid is empty")
    for number, row in enumerate(written, 1):
        if len(row) != width:
            raise PatternError(
                f"row {number} of the grid has {len(row)} squares, and row 1 has {width}: "
                "write [QU] for two letters on one square, and . for a hole"
            )
    faces = [(s,) if s in alphabet else _face(s, alphabet) for row in written for s in row]
    return Grid(faces, width)


def _limited(items: object) -> list[Any]:
    if not isinstance(items, Iterable):
        raise PatternError(f"a grid is rows of letters, not {type(items).__name__}")
    found = list(islice(items, MAX_SIDE + 1))
    if len(found) > MAX_SIDE:
        raise PatternError(f"a grid may be at most {MAX_SIDE} squares each way")
    return found


def _squares(row: object) -> Sequence[str]:
    if not isinstance(row, str):
        return list(map(checked, _limited(row)))
    if len(row) <= MAX_SIDE and row.isalpha() and is_normalized("NFC", row):
        return row
    apart = checked(row).replace(",", " ").split()
    return _limited(apart if len(apart) != 1 else _SQUARE.findall(composed(apart[0])))


def _face(written: str, alphabet: Alphabet) -> Face:
    text = written.strip().removeprefix("[").removesuffix("]") if len(written) > 1 else written
    if not text.strip(HOLES + " "):
        return ()
    if text in BLANKS:
        return ("?",)
    tiles = cut(alphabet, text)
    if len(tiles) > MAX_TILE_LENGTH or not all(t in alphabet or t.isalpha() for t in tiles):
        raise PatternError(f"{written!r:.40} cannot be a square: ? is any tile, and . a hole")
    return tuple(tiles) if all(tile in alphabet for tile in tiles) else ()
