"""Reading what users type in queries."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from operator import index
from typing import NamedTuple

from lexicon._errors import LexiconError, PatternError
from lexicon._text.alphabet import Alphabet, cut

MAX_QUERY = 4096
LONGEST_WORD = 255
BLANKS = "?_*"

Tiles = str | Iterable[str]

Token = frozenset[str] | None
"""The tiles that one place in a pattern takes, or None for any run of tiles."""

_PATTERN_PART = re.compile(r"\[(\^?)([^]]*)\]|(\*+)|(\?)|([^][*?]+)|(.)", re.DOTALL)
_RACK_PART = re.compile(r"\[([^][]+)\]|([^][]+)|(.)", re.DOTALL)


def checked(text: str) -> str:
    if not isinstance(text, str):
        raise LexiconError(f"expected text, not {type(text).__name__}")
    if len(text) > MAX_QUERY:
        raise PatternError(f"the query is longer than the limit of {MAX_QUERY} characters")
    return text


def leading(text: str) -> str:
    """As much of a text as the longest word could cover."""
    return checked(text[:MAX_QUERY] if isinstance(text, str) else text)


def read_pattern(pattern: str, alphabet: Alphabet) -> list[Token]:
    """`?` is one tile, `*` any run, and `[AEI]`, `[A-E]` and `[^AEI]` are classes."""
    everything = frozenset(alphabet)
    tokens: list[Token] = []
    for negated, members, stars, one, letters, stray in _PATTERN_PART.findall(checked(pattern)):
        if stray:
            raise PatternError(f"the {stray} in {pattern!r} has no partner")
        if stars or one:
            tokens.append(None if stars else everything)
        elif letters:
            tokens += [everything & {tile} for tile in _letters(letters, alphabet)]
        elif members:
            tiles = frozenset(_class_members(members, alphabet))
            tokens.append(everything - tiles if negated else everything & tiles)
        else:
            raise PatternError(f"{pattern!r} has an empty class")
    return tokens


def _class_members(members: str, alphabet: Alphabet) -> Iterator[str]:
    tiles = cut(alphabet, members)
    for i, tile in enumerate(tiles):
        if tile == "-" and 0 < i < len(tiles) - 1:
            first, last = tiles[i - 1], tiles[i + 1]
            if not (first in alphabet and last in alphabet):
                raise PatternError(f"the range {first}-{last} does not join two tiles")
            if alphabet.index(first) > alphabet.index(last):
                raise PatternError(f"the range {first}-{last} runs backwards")
            yield from alphabet.tiles[alphabet.index(first) : alphabet.index(last)]
        elif tile in alphabet or tile not in ", ":
            yield from _letters(tile, alphabet)


def _letters(text: str, alphabet: Alphabet) -> list[str]:
    """A letter that the alphabet lacks just matches nothing, but other signs are mistakes."""
    tiles = cut(alphabet, text)
    for tile in tiles:
        if tile not in alphabet and not tile.isalpha():
            raise PatternError(f"{tile!r} is not a tile; ? stands for any one tile")
    return tiles


class RackQuery(NamedTuple):
    """`tiles` and `through` hold only tiles of the alphabet; `lengths` counts all of a word's."""

    tiles: Counter[str]
    blanks: int
    through: list[str] | None
    required: Counter[str]
    lengths: range


def read_rack_query(
    rack: Tiles,
    alphabet: Alphabet,
    lengths: range | None = None,
    *,
    through: Tiles | None = None,
    required: Tiles = "",
    reuse: bool = False,
) -> RackQuery:
    """With no `lengths`, every tile is to be used."""
    tiles = read_rack(rack, alphabet)
    others = read_rack("" if through is None else through, alphabet)
    if "?" in others:
        others = list(alphabet)
    wanted = Counter(read_rack(required, alphabet))
    if "?" in wanted:
        raise PatternError("a blank cannot be required")
    held = Counter(tile for tile in tiles if tile in alphabet)
    most = LONGEST_WORD if reuse else len(tiles) + bool(others)
    lengths = range(most, most + 1) if lengths is None else lengths
    return RackQuery(
        Counter(dict.fromkeys(held, LONGEST_WORD)) if reuse else held,
        tiles.count("?"),
        [tile for tile in others if tile in alphabet] if others else None,
        wanted,
        range(max(lengths.start, 1 + bool(others)), min(lengths.stop, most + 1)),
    )


def read_phrase(phrase: Tiles, alphabet: Alphabet) -> list[str]:
    """The tiles of a rack, or of a text, which is cut as words are and may have punctuation."""
    if isinstance(phrase, str):
        text, phrase = checked(phrase), []
        for bracketed, letters, stray in _RACK_PART.findall(text):
            tiles = cut(alphabet, bracketed or letters or stray)
            phrase += [tile for tile in tiles if tile in alphabet or tile.isalnum() or tile == "?"]
    tiles = read_rack(phrase, alphabet)
    if "?" in tiles:
        raise PatternError("a phrase cannot have blanks: leave out the ?")
    return tiles


def read_lengths(min_length: int | None, max_length: int | None) -> range:
    fewest = 0 if min_length is None else counted(min_length, "min_length")
    most = MAX_QUERY if max_length is None else counted(max_length, "max_length")
    return range(fewest, most + 1)


def counted(number: int, what: str) -> int:
    """A count, capped where a larger one would mean the same."""
    if not hasattr(number, "__index__") or index(number) < 0:
        raise LexiconError(f"{what} must be a whole number from 0, not {number!r}")
    return min(index(number), 8 * MAX_QUERY)


def read_rack(rack: Tiles, alphabet: Alphabet) -> list[str]:
    """Letters that are tiles on their own stay apart, unless in brackets: LL and [LL]."""
    if isinstance(rack, Counter):
        rack = rack.elements()
    if isinstance(rack, Iterable) and not isinstance(rack, str):
        rack = "".join(f"[{checked(tile)}]" for tile in islice(rack, MAX_QUERY))
    tiles = []
    for bracketed, letters, stray in _RACK_PART.findall(checked(rack)):
        if stray:
            raise PatternError(f"the {stray} in {rack!r} has no partner")
        text = alphabet.normalize(bracketed or letters)
        if bracketed and text in alphabet:
            tiles.append(text)
            continue
        if bracketed and len(text) > 1:
            raise PatternError(f"[{bracketed}] is not a tile")
        for tile in cut(alphabet, text):
            if all(letter in alphabet for letter in tile):
                tiles += tile
            elif tile in BLANKS:
                tiles.append("?")
            elif tile in alphabet or tile not in ", ":
                tiles += _letters(tile, alphabet)
    return tiles
