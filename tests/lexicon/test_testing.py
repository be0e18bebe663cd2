import pytest

from lexicon import WordSet
from lexicon.testing import check_backend


def test_our_backends_pass(backend):
    check_backend(backend)


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"is_word": lambda self, state: bool(state)}, "is_word"),
        ({"step": lambda self, state, tile: (*state, tile)}, "step"),
        ({"root": []}, "unhashable"),
        ({"children": lambda self, s: reversed([*WordSet.children(self, s)])}, "children"),
        ({"__len__": lambda self: len(self._words) + 1}, "__len__"),
        ({"matching": lambda self, p: iter([*WordSet.matching(self, p)] * 2)}, "matching"),
        ({"anagrams": lambda self, tiles: [*WordSet.anagrams(self, tiles)]}, "anagrams"),
        ({"similar": lambda self, word, distance: WordSet.similar(self, word)}, "similar"),
        ({"has_prefix": lambda self, p: any(w.startswith(p.upper()) for w in self)}, "has_prefix"),
    ],
)
def test_a_broken_backend_fails(members, message):
    with pytest.raises(AssertionError, match=message):
        check_backend(type("Broken", (WordSet,), members))


def test_a_backend_that_loses_a_word_fails():
    with pytest.raises(AssertionError, match="with the words"):
        check_backend(lambda words, alphabet: WordSet(words[1:], alphabet=alphabet))
