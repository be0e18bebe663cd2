"""How likely each English word is as a secret: by how common it is, and by its ending."""

from collections.abc import Iterator
from typing import NamedTuple

from lexicon._commonness import RAREST, SLUR, size_of, sizes

UNLIKELY = 0.001
# By SCOWL's size: 20 holds the commonest words, and 80 those of the wide list alone.
WEIGHTS = {20: 1, 35: 0.8, 40: 0.5, 50: 0.3, 60: 0.08, 70: 0.02, RAREST: UNLIKELY, SLUR: UNLIKELY}
PLURAL, PAST_TENSE = 0.005, 0.05
FAMILIAR = 50


class Vocabulary(NamedTuple):
    weights: dict[str, float]
    familiar: list[str]  # worth suggesting even where they cannot win
    doubtful: frozenset[str]  # A game may well refuse these.
    hidden: frozenset[str]


def vocabulary(length: int, *, repeats: bool) -> Vocabulary:
    graded = {w: size for w, size in sizes(length).items() if repeats or len(set(w)) == length}
    return Vocabulary(
        {word: WEIGHTS[size] * _ending(word, size) for word, size in graded.items()},
        [word for word, size in graded.items() if size <= FAMILIAR],
        frozenset(word for word, size in graded.items() if size == RAREST),
        frozenset(word for word, size in graded.items() if size == SLUR),
    )


def _ending(word: str, size: int) -> float:
    """A stem is about as common as its forms, so GREED is not taken for the past of GREE."""
    if not word.endswith(("S", "ED")) or word.endswith("SS"):
        return 1
    if any(size_of(stem) <= max(size, 35) for stem in _stems(word)):
        return PLURAL if word.endswith("S") else PAST_TENSE
    return 1


def _stems(word: str) -> Iterator[str]:
    yield word[:-1]
    if word.endswith(("ES", "ED")):
        yield word[:-2]
        if word[-3:-2] == "I":
            yield word[:-3] + "Y"
        if word[-3:-2] == word[-4:-3]:
            yield word[:-3]
