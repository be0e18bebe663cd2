"""Set operations. The other side's words are read with our alphabet, as `in` does."""

from collections.abc import Iterable

from lexicon._graph.spelling import WordGraph, batches, spell, spell_all
from lexicon._kernels.combine import combined
from lexicon._text.alphabet import Alphabet, cut, exactly, is_tile


def combine(ours: WordGraph, other: Iterable[str], keeps: tuple[bool, bool, bool]) -> WordGraph:
    """`keeps` is for the words that are only ours, only theirs, and in both."""
    theirs = other if isinstance(other, WordGraph) else _spelled(other, ours.alphabet)
    # New tiles come after the old ones, so our codes still hold.
    alphabet = ours.alphabet if theirs.alphabet == ours.alphabet else theirs.alphabet
    return WordGraph(combined(ours.graph, theirs.graph, keeps), alphabet)


def _spelled(words: Iterable[str], alphabet: Alphabet) -> WordGraph:
    blocks = list(batches(words))
    spelled, unspelled, _ = spell(blocks, alphabet)
    if not unspelled:
        return spelled
    found = {tile for block in blocks for tile in cut(alphabet, block)}
    tiles = (*alphabet, *sorted(filter(is_tile, found - set(alphabet))))
    wider = exactly(tiles, alphabet.folds, alphabet.keep_case)
    return spell_all((word for block in blocks for word in block[:-1].split("\n")), wider)
