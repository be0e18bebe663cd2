"""Set operations. The other side's words are read with this lexicon's alphabet, as `in` does."""

from collections.abc import Iterable

from lexicon._alphabet import Alphabet, is_tile
from lexicon._base import Lexicon
from lexicon._dawg import Dawg, as_dawg
from lexicon._kernels.combine import combined
from lexicon._kernels.graph import Graph
from lexicon._spelling import batches, spell, spell_all
from lexicon._storage import BACKENDS, convert


def combine(words: Lexicon, other: Iterable[str], keeps: tuple[bool, bool, bool]) -> Lexicon:
    """`keeps` is for the words that are only ours, only theirs, and in both."""
    ours, alphabet = as_dawg(words), words.alphabet
    if isinstance(other, Lexicon) and other.alphabet == alphabet:
        theirs = as_dawg(other)._graph
    else:
        if not keeps[1] and isinstance(other, Iterable) and not isinstance(other, str | bytes):
            other = filter(ours.__contains__, other)  # The rest need not even be words.
        theirs, alphabet = _spelled(other, alphabet)
    # New tiles come after the old ones, so our codes still hold.
    dawg = Dawg._from_graph(combined(ours._graph, theirs, keeps), alphabet)
    return convert(dawg, type(words) if type(words) in BACKENDS.values() else Dawg)


def _spelled(words: Iterable[str], alphabet: Alphabet) -> tuple[Graph, Alphabet]:
    blocks = list(batches(words))
    graph, _, unspelled, _ = spell(blocks, alphabet)
    if not unspelled:
        return graph, alphabet
    found = {tile for block in blocks for tile in alphabet._cut(block)}
    tiles = (*alphabet, *sorted(filter(is_tile, found - set(alphabet))))
    wider = Alphabet(tiles, folds=alphabet.folds, keep_case=alphabet.keep_case)
    return spell_all((word for block in blocks for word in block[:-1].split("\n")), wider)
