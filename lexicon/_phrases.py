"""Anagram phrases: the sets of words that together use some tiles."""

from collections import Counter
from collections.abc import Iterable, Iterator
from threading import Event

from lexicon._kernels.covers import Covers
from lexicon._text.alphabet import Alphabet

MAX_TILES = 100


def phrases(
    words: Iterable[str], tiles: list[str], alphabet: Alphabet, most: int, stop: Event | None
) -> Iterator[tuple[str, ...]]:
    """`words` are those that the tiles can make, in the order that a phrase lists them."""
    spelled = {word: alphabet.split(word) for word in words}
    uses = Counter(tile for word in spelled.values() for tile in set(word))
    # The tile that fewest words have is placed first, which leaves the fewest dead ends.
    rarest = {tile: i for i, tile in enumerate(sorted(dict.fromkeys(tiles), key=uses.__getitem__))}
    listed = [word for word in spelled if all(tile in rarest for tile in spelled[word])]
    parts = [bytes(sorted(map(rarest.__getitem__, spelled[word]))) for word in listed]
    order = sorted(range(len(listed)), key=lambda i: (parts[i][0], -len(parts[i])))
    whole = bytes(map(rarest.__getitem__, tiles))
    for cover in Covers(whole, [parts[i] for i in order], most):
        if stop is not None and stop.is_set():
            return
        if cover:
            yield tuple([listed[i] for i in sorted([order[part] for part in cover])])
