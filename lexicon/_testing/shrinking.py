"""From a list that fails to a smallest one that still does."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from lexicon._text.alphabet import Alphabet

Item = TypeVar("Item")

# Work is counted in items tried in vain, not seconds, so every machine gives the same report.
BUDGET = 150_000
COST_OF_A_TRY = 300
FEW_WORDS = 4


def smallest(items: Sequence[Item], fails: Callable[[list[Item]], bool]) -> list[Item]:
    """Drop ever shorter runs of items, until none can go or the budget is spent."""
    kept, run, budget = list(items), len(items), BUDGET
    while run and budget > 0:
        before, end = len(kept), len(kept)
        while end > 0 and budget > 0:
            start = max(end - run, 0)
            rest = kept[:start] + kept[end:]
            if fails(rest):
                kept = rest
            else:
                budget -= len(rest) + COST_OF_A_TRY
            end = start
        if run == 1 and len(kept) == before:
            break
        run = min(-(-run // 2), len(kept))
    return kept


def simplest(words: list[str], alphabet: Alphabet, fails: Callable[[list[str]], bool]) -> list[str]:
    """The fewest words that fail; if those are few, also the shortest and plainest."""
    words = smallest(words, fails)
    for _ in range(COST_OF_A_TRY if len(words) <= FEW_WORDS else 0):
        if (simpler := next(filter(fails, _simpler(words, alphabet)), None)) is None:
            break
        words = simpler
    return words


def _simpler(words: list[str], alphabet: Alphabet) -> Iterator[list[str]]:
    """The list with one tile dropped, or changed to the alphabet's first."""
    for new in "", alphabet.tiles[0]:
        for place, word in enumerate(words):
            tiles = alphabet.split(word)
            for at in range(len(tiles)):
                other = "".join((*tiles[:at], new, *tiles[at + 1 :]))
                if other and other not in words and alphabet.normalize(other) == other:
                    yield [*words[:place], other, *words[place + 1 :]]
