"""Tiles as people write them."""

import re
from functools import lru_cache

from lexicon import Alphabet, FormatError
from lexicon.files import composed
from solver._support.errors import NotationError, SolverError, quoted

BLANK = "?"
MAX_LETTERS = 63

_BRACKETED = re.compile(r"\[([^\[\]]+)\]")


def in_nfc(text: str, error: type[SolverError] = NotationError) -> str:
    """Text with composed accents, or else the reader's own error."""
    try:
        return composed(text)
    except FormatError as refusal:
        raise error(str(refusal)) from None


def write_tile(tile: str, is_blank: bool = False, *, bracket: bool = False) -> str:
    """A tile as `read_tiles` reads it: A, [CH], a played blank as a or [ch]."""
    if is_blank:
        lower = tile.lower()
        if lower == tile or lower.upper() != tile:
            return f"[{BLANK}{tile}]"  # case cannot mark this blank
        tile = lower
    return f"[{tile}]" if bracket or len(tile) > 1 or tile.isdigit() else tile


def read_tiles(text: str, alphabet: Alphabet, *, as_word: bool = False) -> list[tuple[str, bool]]:
    """Split a run of letters into (tile, was it lower case).

    Letters that are tiles on their own stay apart unless bracketed: Spanish LL is two tiles and
    [LL] is one. With `as_word`, the longest tile wins instead, as it does in a word list.
    """
    text = in_nfc(text)
    tiles = []
    at = 0
    while at < len(text):
        if match := _BRACKETED.match(text, at):
            piece, at = match[1], match.end()
        else:
            piece = _digraph_at(text, at, alphabet, as_word) or text[at]
            at += len(piece)
        letters = piece.removeprefix(BLANK) or piece
        # A blank I is written i, even where a Turkish word list reads that as İ.
        cased = (each for each in (letters, letters.upper()) if each in alphabet)
        tile = next(cased, None) or alphabet.normalize(letters)
        if tile not in alphabet:
            raise NotationError(f"{quoted(piece)} is not a tile in these rules", option="rules")
        tiles.append((tile, letters != piece or letters.islower()))
    return tiles


def _digraph_at(text: str, at: int, alphabet: Alphabet, as_word: bool) -> str | None:
    for tile in digraphs(alphabet):
        piece = text[at : at + len(tile)]
        if piece.upper() == tile:
            can_stay_apart = all(char in alphabet for char in tile)
            if not can_stay_apart or (as_word and piece in (tile, tile.lower())):
                return piece
    return None


@lru_cache(maxsize=32)
def digraphs(alphabet: Alphabet) -> tuple[str, ...]:
    """The tiles of more than one character, longest first."""
    return tuple(sorted((tile for tile in alphabet if len(tile) > 1), key=len, reverse=True))
