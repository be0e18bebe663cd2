"""What words are worth off the board: the sum of their tiles, with nothing for a blank."""

import re
from collections import Counter
from collections.abc import Iterable

from lexicon import Alphabet, Lexicon, LexiconError
from lexicon._pickles import public
from solver._model.rules import Rules
from solver._support.errors import NotationError, SolverError, check_count, check_type

Tiles = str | Iterable[str]


@public
def word_score(word: str, rules: Rules | None = None) -> int:
    """The face value of a word, in either case. The default rules are Scrabble's."""
    check_type(word, str, "word")
    rules = _or_scrabble(rules)
    try:
        return sum(rules.values[tile] for tile in rules.alphabet.split(word))
    except LexiconError as error:
        raise NotationError(str(error)) from None


@public
def top_words(
    words: Lexicon,
    rack: Tiles,
    rules: Rules | None = None,
    *,
    through: Tiles | None = None,
    limit: int | None = 10,
) -> list[tuple[str, int]]:
    """The best of `words.words_from`, with their face values. Of two equal, the longer is first."""
    check_type(words, Lexicon, "words")
    rules, alphabet = _or_scrabble(rules), words.alphabet
    limit = None if limit is None else check_count("limit", limit, 0)
    if unvalued := [tile for tile in alphabet if tile not in rules.values]:
        raise SolverError(f"{rules.name} has no score for {unvalued[0]}", option="rules")
    rack, through = _as_text(rack), _as_text(through or "")
    spelled = {word: alphabet.split(word) for word in words.words_from(rack, through=through)}
    held, on_board = _tiles(rack, alphabet), _tiles(through, alphabet).keys()

    def score(tiles: Counter[str]) -> int:
        lent = max((rules.values[tile] for tile in on_board & (tiles - held).keys()), default=0)
        return lent + sum(rules.values[tile] for tile in (tiles & held).elements())

    scored = [(word, score(Counter(tiles))) for word, tiles in spelled.items()]
    return sorted(scored, key=lambda pair: (-pair[1], -len(spelled[pair[0]])))[:limit]


def _or_scrabble(rules: Rules | None) -> Rules:
    if rules is None:
        return Rules.named("scrabble")
    check_type(rules, Rules, "rules", ": use Rules.named(...)")
    return rules


def _as_text(tiles: Tiles) -> str:
    if isinstance(tiles, str):
        return tiles
    check_type(tiles, Iterable, "a rack")
    return "".join(f"[{tile}]" for tile in Counter(tiles).elements())


def _tiles(text: str, alphabet: Alphabet) -> Counter[str]:
    """The tiles of a rack but its blanks. Letters that are tiles stay apart unless bracketed."""
    several = [t for t in alphabet if len(t) > 1 and not all(char in alphabet for char in t)]
    either = "|".join([r"\[[^]]*\]", *map(re.escape, sorted(several, key=len)[::-1]), "."])
    found = (tile.strip("[]") for tile in re.findall(either, alphabet.normalize(text)))
    return Counter(tile for tile in found if tile in alphabet)
