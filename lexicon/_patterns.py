"""Reading what users type in queries."""

import re
from collections.abc import Iterator

from lexicon._alphabet import Alphabet
from lexicon._errors import LexiconError, PatternError

MAX_QUERY = 4096

Token = frozenset[str] | None
"""The tiles that one place in a pattern takes, or None for any run of tiles."""

_PATTERN_PART = re.compile(r"\[(\^?)([^]]*)\]|(\*+)|(\?)|([^][*?]+)|(.)", re.DOTALL)


def checked(text: str) -> str:
    if not isinstance(text, str):
        raise LexiconError(f"expected text, not {type(text).__name__}")
    if len(text) > MAX_QUERY:
        raise PatternError(f"the query is longer than the limit of {MAX_QUERY} characters")
    return text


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
    tiles = alphabet._cut(members)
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
    tiles = alphabet._cut(text)
    for tile in tiles:
        if tile not in alphabet and not tile.isalpha():
            raise PatternError(f"{tile!r} is not a tile; ? stands for any one tile")
    return tiles
