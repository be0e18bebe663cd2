"""Tiles as people write them, and the rack."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from lexicon import Alphabet
from solver._errors import IllegalMoveError, NotationError, quoted
from solver._rules import BLANK, Rules

if TYPE_CHECKING:
    from solver._move import Move

MAX_TEXT = 1000

_BLANKS = ("?", "_", "*")
_BRACKETED = re.compile(r"\[([^\[\]]+)\]")
# A blank is followed by no letter of its own, except in brackets.
_RACK_PIECE = re.compile(r"[?_*]|(?:\[[^\[\]]*\]|[^?_*,\s])+")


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
    text = unicodedata.normalize("NFC", text)
    tiles = []
    at = 0
    while at < len(text):
        if match := _BRACKETED.match(text, at):
            piece, at = match[1], match.end()
        else:
            piece = _digraph_at(text, at, alphabet, as_word) or text[at]
            at += len(piece)
        letters = piece.removeprefix(BLANK) or piece
        tile = letters if letters in alphabet else alphabet.normalize(letters)
        if tile not in alphabet:
            raise NotationError(f"{quoted(piece)} is not a tile in these rules")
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


class Rack(tuple[str, ...]):
    """Tiles in alphabet order, with each blank as "?" at the end. Make one with `Rack.parse`."""

    __slots__ = ()

    @classmethod
    def parse(cls, tiles: str | Iterable[str], rules: Rules) -> Rack:
        """Read text such as "aeinrs?" or "[CH]AO", or tiles one by one. `_` and `*` are blanks."""
        if isinstance(tiles, str):
            found = _read_rack(tiles, rules)
        elif isinstance(tiles, Iterable):
            found = [_read_one(tile, rules) for tile in tiles]
        else:
            raise NotationError(f"a rack is text or a sequence of tiles, not {quoted(tiles)}")
        if len(found) > rules.rack_size:
            raise NotationError(
                f"the rack has {len(found)} tiles, but a rack holds at most {rules.rack_size}"
            )
        return cls(sorted(found, key=rules._codes.__getitem__))

    def without(self, move: Move) -> Rack:
        """The leave: what stays on the rack after `move`."""
        kept, missing = list(self), []
        for tile in move._spent:
            if tile in kept:
                kept.remove(tile)
            else:
                missing.append(tile)
        if missing:
            hint = " (lower case in a play means a blank)" if BLANK in missing else ""
            rack = f"the rack {self}" if self else "the empty rack"
            raise IllegalMoveError(f"{rack} lacks {Rack(missing)} for {move}{hint}")
        return Rack(kept)

    def __str__(self) -> str:
        return "".join(map(write_tile, self))

    def __repr__(self) -> str:
        return f"Rack({tuple(self)!r})"


def _read_rack(text: str, rules: Rules) -> list[str]:
    if len(text) > MAX_TEXT:
        raise NotationError(f"the rack is too long: a rack holds at most {rules.rack_size} tiles")
    if not digraphs(rules.alphabet) and text.isascii():
        # Most racks are plain letters, and the solver reads one for every position.
        plain = list(text.upper())
        if all(map(rules._codes.__contains__, plain)):
            return plain
    tiles = []
    for piece in _RACK_PIECE.findall(text):
        if piece in _BLANKS:
            tiles.append(BLANK)
            continue
        try:
            tiles += [tile for tile, _ in read_tiles(piece, rules.alphabet)]
        except NotationError as error:
            raise NotationError(f"in the rack {quoted(text)}, {error}") from None
    return tiles


def _read_one(text: object, rules: Rules) -> str:
    if isinstance(text, str):
        if text in rules._codes:
            return text
        if text in _BLANKS:
            return BLANK
        tile = rules.alphabet.normalize(text.removeprefix("[").removesuffix("]"))
        if tile in rules.alphabet:
            return tile
    raise NotationError(f"{quoted(text)} on the rack is not a tile in these rules")
