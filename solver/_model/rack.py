"""The tiles that a player holds."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

from lexicon._pickles import public
from solver._model.rules import Rules, codes_of
from solver._model.tiles import BLANK, digraphs, read_tiles, write_tile
from solver._support.errors import IllegalMoveError, NotationError, check_count, quoted

MAX_TEXT = 1000

_BLANKS = ("?", "_", "*")
# A blank is followed by no letter of its own, except in brackets.
_RACK_PIECE = re.compile(r"[?_*]|(?:\[[^\[\]]*\]|[^?_*,\s])+")


class _Spending(Protocol):
    """Any move."""

    @property
    def spent(self) -> Sequence[str]: ...


@public
class Rack(tuple[str, ...]):
    """Tiles in alphabet order, with each blank as "?" at the end. Make one with `Rack.parse`."""

    __slots__ = ()

    @classmethod
    def parse(cls, tiles: str | Iterable[str], rules: Rules) -> Rack:
        """Read text such as "aeinrs?" or "[CH]AO", tiles one by one, or a `Counter` of tiles.

        `_` and `*` are blanks.
        """
        if isinstance(tiles, str):
            found = read_rack(tiles, rules)
        elif isinstance(tiles, Mapping) and any(n is not None for n in tiles.values()):
            found = _read_counted(tiles, rules)
        elif isinstance(tiles, Iterable):
            found = [_read_one(tile, rules) for tile in tiles]
        else:
            raise NotationError(f"a rack is text or a sequence of tiles, not {quoted(tiles)}")
        _check_size(len(found), rules)
        return cls(in_order(found, rules))

    def without(self, move: _Spending) -> Rack:
        """The leave: what stays on the rack after `move`."""
        kept, missing = list(self), []
        for tile in move.spent:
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


def in_order(tiles: Iterable[str], rules: Rules) -> Rack:
    """A rack of tiles that are known to be the game's."""
    return Rack(sorted(tiles, key=codes_of(rules).__getitem__))


def read_rack(text: str, rules: Rules) -> list[str]:
    if len(text) > MAX_TEXT:
        raise NotationError(f"the rack is too long: a rack holds at most {rules.rack_size} tiles")
    if not digraphs(rules.alphabet) and text.isascii():
        # Most racks are plain letters, and the solver reads one for every position.
        plain = list(text.upper())
        if all(map(codes_of(rules).__contains__, plain)):
            return plain
    tiles = []
    for piece in _RACK_PIECE.findall(text):
        if piece in _BLANKS:
            tiles.append(BLANK)
            continue
        try:
            tiles += [tile for tile, _ in read_tiles(piece, rules.alphabet)]
        except NotationError as error:
            raise NotationError(
                f"in the rack {quoted(text)}, {error}", option=error.option
            ) from None
    return tiles


def _check_size(size: int, rules: Rules) -> None:
    if size > rules.rack_size:
        raise NotationError(
            f"the rack has {quoted(size)} tiles, but a rack holds at most {rules.rack_size}"
        )


def _read_counted(tiles: Mapping[str, object], rules: Rules) -> list[str]:
    counts = {
        tile: check_count(f"the count of {quoted(tile)}", count, 0, error=NotationError)
        for tile, count in tiles.items()
    }
    _check_size(sum(counts.values()), rules)
    return [_read_one(tile, rules) for tile, count in counts.items() for _ in range(count)]


def _read_one(text: object, rules: Rules) -> str:
    if isinstance(text, str):
        if text in codes_of(rules):
            return str.__str__(text)  # as plain text, if it is of a subclass
        if text in _BLANKS:
            return BLANK
        tile = rules.alphabet.normalize(text.removeprefix("[").removesuffix("]"))
        if tile in rules.alphabet:
            return tile
    raise NotationError(f"{quoted(text)} on the rack is not a tile in these rules", option="rules")
