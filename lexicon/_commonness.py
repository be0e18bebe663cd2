"""How common each bundled word is, by the sizes of SCOWL: from 20, the commonest, up."""

from functools import cache
from pathlib import Path

from lexicon import _scowl, lists
from lexicon._base import Lexicon
from lexicon._storage import english, load

STANDARD, RAREST, UNKNOWN = 70, 80, 100
SLUR = 90  # in place of its size


def sizes(length: int) -> dict[str, int]:
    """Every word of the standard and wide lists, but those that the user keeps excluded."""
    pattern, slurs = "?" * length, _scowl.choices("slurs")
    standard, excluded = lists.named("standard"), set(lists.changes("standard").excluded)
    found = dict.fromkeys(standard.matching(pattern), STANDARD)
    for size, words in reversed(_by_size().items()):
        found.update((word, size) for word in words.matching(pattern) if word in found)
    for word in english().matching(pattern):
        if word not in found and word not in excluded:
            found[word] = SLUR if _scowl.digest(word) in slurs else RAREST
    return found


def size_of(word: str) -> int:
    """Of the bundled lists, as they come."""
    for size, words in _by_size().items():
        if word in words:
            return size
    return STANDARD if word in _loaded("standard") else RAREST if word in english() else UNKNOWN


@cache
def _by_size() -> dict[int, Lexicon]:
    found = {size: _loaded(f"size-{size}") for size in _scowl.GRADES}
    return dict(sorted({**found, _scowl.COMMON_LEVEL: english(common=True)}.items()))


@cache
def _loaded(name: str) -> Lexicon:
    return load(Path(__file__).with_name("_data") / f"{name}.lex")
