"""Text to tiles and back: case, accents, and tiles of several letters such as CH and L·L."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from types import MappingProxyType

from lexicon._errors import AlphabetError
from lexicon._pickles import public
from lexicon._text.case import capitals, is_turkish
from lexicon._text.languages import LANGUAGES, LATIN
from lexicon.files import TooManyMarksError, composed

MAX_TILE_LENGTH = 8
MAX_DIGRAPHS = 1000
RESERVED = frozenset("?*[]")  # patterns and racks need these
DOTTED = ("i", "İ")  # the fold that marks a Turkish alphabet

# While a graph is built, each digraph stands as one lone surrogate, which no real text holds.
FIRST_MARK = 0xD800
SURROGATES = "[\ud800-\udfff]"


def is_tile(text: object) -> bool:
    """Whether this can be written on a tile. Zero-width joiners spell words in Persian."""
    return (
        isinstance(text, str)
        and 0 < len(text) <= MAX_TILE_LENGTH
        and all(
            (char.isprintable() or char in "\u200c\u200d") and char != " " and char not in RESERVED
            for char in text
        )
    )


@public
class Alphabet:
    """The tiles of a language, in order.

    `folds` maps a character that has no tile to its spelling, such as É to E.
    With `keep_case`, "a" and "A" are different tiles. Otherwise, tiles that include both I and İ
    follow Turkish case, which shows as a fold of i to İ.
    """

    def __init__(
        self,
        tiles: Iterable[str],
        *,
        folds: Mapping[str, str] | None = None,
        keep_case: bool = False,
    ) -> None:
        self._name: str | None = None
        self._is_ad_hoc = False
        self._keep_case = keep_case
        written = list(tiles)
        if not keep_case and "ı" in written and "i" in written:
            written = [capitals(t, turkish=True) if is_tile(t) else t for t in written]
        self._tiles = tuple(map(self._tile, written))
        self._codes = {tile: code for code, tile in enumerate(self._tiles, 1)}
        if not self._tiles:
            raise AlphabetError("an alphabet needs at least one tile")
        if len(self._codes) < len(self._tiles):
            twice = next(t for code, t in enumerate(self._tiles, 1) if self._codes[t] != code)
            raise AlphabetError(f"the alphabet has the tile {twice} twice")
        self._digraphs = sorted((t for t in self._tiles if len(t) > 1), key=len, reverse=True)
        if len(self._digraphs) > MAX_DIGRAPHS:
            raise AlphabetError(f"an alphabet may have {MAX_DIGRAPHS} tiles of several letters")
        is_dotted = not keep_case and "I" in self and "İ" in self and "ı" not in self
        self._folds = {
            self._tile(old): new and self._tile(new)
            for old, new in sorted((folds or {}).items())
            if not (is_dotted and (old, new) == DOTTED)
        } | dict([DOTTED] if is_dotted else [])
        folded = "".join(self._folds.values())
        for old in self._folds:
            if len(old) > 1 or old in self._codes or old in folded:
                raise AlphabetError(f"cannot fold {old}: it must be one character with no tile")

    def _tile(self, text: str) -> str:
        if not is_tile(text):
            raise AlphabetError(
                f"{text!r} cannot be a tile: a tile is 1 to {MAX_TILE_LENGTH} printable "
                "characters, without spaces or any of ? * [ ]"
            )
        return composed(text) if self._keep_case else capitals(text)

    @staticmethod
    def upper(text: str, *, like: str = "") -> str:
        """Upper case that keeps words apart: ß is ẞ, and i is İ if the text `like` is Turkish."""
        return capitals(text, turkish=is_turkish(like))

    @staticmethod
    def names() -> tuple[str, ...]:
        """The names that `named` takes."""
        return tuple(sorted(LANGUAGES))

    @staticmethod
    def named(name: str) -> "Alphabet":
        """A language's alphabet, such as "english" or "spanish"."""
        if not isinstance(name, str) or name.lower() not in LANGUAGES:
            raise AlphabetError(f"no alphabet {name!r}: choose from {', '.join(Alphabet.names())}")
        return _language(name.lower())

    @property
    def tiles(self) -> tuple[str, ...]:
        return self._tiles

    @property
    def folds(self) -> Mapping[str, str]:
        return MappingProxyType(self._folds)

    @property
    def keep_case(self) -> bool:
        return self._keep_case

    @property
    def name(self) -> str | None:
        """Its language, or else the first one with these tiles and folds, or None."""
        return self._name or next((name for name in LANGUAGES if _language(name) == self), None)

    def normalize(self, text: str) -> str:
        """The text as this alphabet writes it: "Café" is "CAFE" in French."""
        if text.isascii() and "i" not in self._folds:
            text = text if self._keep_case else text.upper()
            folds = self._ascii_folds
        elif self._keep_case:
            text, folds = composed(text), self._folds
        else:
            text = capitals(text, turkish="i" in self._folds, tiles=self._characters)
            folds = self._folds
        for old in folds:
            if old in text:
                text = text.replace(old, folds[old])
        return text

    def split(self, word: str) -> tuple[str, ...]:
        """The tiles of a word, by longest match: "churro" is CH U RR O in Spanish."""
        tiles = cut(self, word)
        for tile in tiles:
            if tile not in self._codes:
                raise AlphabetError(f"cannot spell {word!r}: the alphabet has no {tile!r}")
        return tuple(tiles)

    def index(self, tile: str) -> int:
        """The place of a tile in the alphabet, from 0."""
        if tile not in self._codes:
            raise AlphabetError(f"the alphabet has no tile {tile!r}")
        return self._codes[tile] - 1

    @cached_property
    def _ascii_folds(self) -> dict[str, str]:
        return {old: new for old, new in self._folds.items() if old.isascii()}

    @cached_property
    def _characters(self) -> frozenset[str]:
        return frozenset("".join([*self._tiles, *self._folds]))

    @cached_property
    def _longest_match(self) -> re.Pattern[str]:
        return re.compile("|".join([*map(re.escape, self._digraphs), "."]), re.DOTALL)

    def __len__(self) -> int:
        return len(self._tiles)

    def __iter__(self) -> Iterator[str]:
        return iter(self._tiles)

    def __contains__(self, tile: object) -> bool:
        return isinstance(tile, str) and tile in self._codes

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Alphabet) and (self._tiles, self._folds, self._keep_case) == (
            other._tiles,
            other._folds,
            other._keep_case,
        )

    def __deepcopy__(self, memo: object) -> "Alphabet":
        return self  # It never changes, and `dataclasses.asdict` would copy it for every play.

    def __hash__(self) -> int:
        return hash(self._tiles)

    def __repr__(self) -> str:
        return f"Alphabet.named({self.name!r})" if self.name else f"Alphabet({self._tiles!r})"


@cache
def _language(name: str) -> Alphabet:
    order, accents = LANGUAGES[name]
    tiles = order.split()
    folds = {old: new for new, olds in accents.items() for old in olds if old not in tiles}
    alphabet = Alphabet(tiles, folds=folds)
    alphabet._name = name
    return alphabet


def exactly(tiles: Iterable[str], folds: Mapping[str, str], keep_case: bool) -> Alphabet:
    """An alphabet that is Turkish only if its folds say so. İSTANBUL may be in an English list."""
    alphabet = Alphabet(tiles, folds=folds, keep_case=keep_case)
    if not keep_case and DOTTED not in folds.items():
        alphabet._folds.pop("i", None)
    return alphabet


def inferred(
    characters: Iterable[str], *, keep_case: bool = False, turkish: bool = False
) -> Alphabet:
    """The alphabet of a list that names none: A to Z if that will do, else its characters."""
    tiles = sorted({*filter(is_tile, characters), *("Iİ" if turkish else "")})
    latin = LATIN.split()
    is_latin = set(tiles) <= set(latin)
    alphabet = exactly(latin if is_latin else tiles, dict([DOTTED] if turkish else []), keep_case)
    alphabet._is_ad_hoc = not is_latin
    return alphabet


def is_ad_hoc(alphabet: Alphabet) -> bool:
    """Whether it is only the characters that some list happened to have."""
    return alphabet._is_ad_hoc


def digraphs(alphabet: Alphabet) -> list[str]:
    """The tiles of more than one character, longest first."""
    return alphabet._digraphs


def tile_codes(alphabet: Alphabet) -> dict[str, int]:
    """Each tile's place in the alphabet, from 1."""
    return alphabet._codes


def cut(alphabet: Alphabet, text: str) -> list[str]:
    """Like `Alphabet.split`, but a character with no tile stays as it is."""
    text = alphabet.normalize(text)
    return alphabet._longest_match.findall(text) if alphabet._digraphs else list(text)


def sought(alphabet: Alphabet, text: str) -> list[str]:
    """`cut` for a look-up, where text that cannot be normalized is just no word."""
    try:
        return cut(alphabet, text)
    except TooManyMarksError:
        return ["?"]


def encode(alphabet: Alphabet, text: str) -> list[int]:
    """Tile codes. A character with no tile is 0."""
    return [alphabet._codes.get(tile, 0) for tile in sought(alphabet, text)]


def marked(alphabet: Alphabet, text: str) -> str:
    """Normalized text with one character a tile; `mark_codes` gives their codes."""
    text = alphabet.normalize(text)
    if not alphabet._digraphs:
        return text
    marks = {tile: chr(FIRST_MARK + i) for i, tile in enumerate(alphabet._digraphs)}
    either = "|".join([*map(re.escape, marks), SURROGATES])
    return re.sub(either, lambda match: marks.get(match[0], "?"), text)


def mark_codes(alphabet: Alphabet) -> dict[int, int]:
    codes = alphabet._codes
    letters = {ord(tile): code for tile, code in codes.items() if len(tile) == 1}
    return letters | {FIRST_MARK + i: codes[tile] for i, tile in enumerate(alphabet._digraphs)}
