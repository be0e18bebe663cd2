import subprocess
import sys

import pytest
from hypothesis import find, given, settings

from lexicon import Alphabet, LexiconError, WordSet
from lexicon.testing import check_backend, word_lists
from tests import broken_backends as broken
from tests.broken_backends import own_words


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


def name(backend):
    return backend.__name__


@pytest.mark.parametrize("backend", broken.WRONG_PLAYS + broken.WRONG_ANSWERS, ids=name)
@pytest.mark.parametrize("words", [None, own_words()], ids=["default", "own"])
def test_each_kind_of_fault_is_caught(backend, words, no_shrinking):
    with pytest.raises(AssertionError, match="with the words"):
        check_backend(backend, words=words)


@pytest.mark.parametrize("backend", broken.WRONG_ON_THE_DEFAULT_WORDS, ids=name)
def test_the_default_words_have_rare_tiles_and_a_long_list(backend, no_shrinking):
    with pytest.raises(AssertionError, match="with the words"):
        check_backend(backend)


@pytest.fixture
def no_shrinking(monkeypatch):
    monkeypatch.setattr("lexicon.testing.simplest", lambda words, alphabet, fails: words)


@pytest.mark.parametrize(
    ("backend", "smallest"),
    [
        (broken.LosesQ, "the words ['Q'] in"),
        (broken.LosesEights, "the words ['AAAAAAAA'] in"),
        (broken.Keeps100, "and 81 more in"),
    ],
)
def test_a_failure_gives_a_smallest_list(backend, smallest):
    with pytest.raises(AssertionError) as caught:
        check_backend(backend, words=own_words())
    assert smallest in str(caught.value)


def test_only_the_users_words_and_alphabet_reach_the_backend():
    spanish, given = Alphabet.named("spanish"), []

    def factory(words, alphabet):
        given.append((sorted(words), alphabet))
        return broken.Trie(words, alphabet=alphabet)

    check_backend(factory, words=WordSet(["ocho", "año"], alphabet=spanish))
    check_backend(factory, words=iter(["cat", "CAT"]))
    assert given == [(["AÑO", "OCHO"], spanish), (["CAT"], WordSet(["CAT"]).alphabet)]


def test_one_string_is_not_taken_for_words():
    with pytest.raises(LexiconError, match="collection of words"):
        check_backend(WordSet, words="words.txt")


@settings(max_examples=25)
@given(word_lists(Alphabet.named("spanish")))
def test_word_lists_are_spelled_and_distinct(words):
    assert sorted(WordSet(words, alphabet=Alphabet.named("spanish"))) == sorted(words)


def test_word_lists_reach_rare_tiles_and_shrink():
    (word,) = find(word_lists(), lambda words: "Q" in "".join(words))
    assert "Q" in word


def test_the_checks_need_no_hypothesis_and_the_strategies_ask_for_it():
    script = """
import sys
sys.modules["hypothesis"] = None
import lexicon.testing, solver.testing
lexicon.testing.check_backend(lexicon.WordSet, words=["AT", "CAT"])
solver.testing.check_same_plays(lexicon.WordSet, words=["AT", "CAT"])
for strategy in lexicon.testing.word_lists, solver.testing.cases:
    try:
        strategy()
    except ImportError as error:
        print(error)
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.stdout.count("'testing' extra") == 2, result.stderr


def test_one_lost_word_is_singled_out_of_a_long_list(monkeypatch):
    monkeypatch.setattr("lexicon._testing.shrinking.BUDGET", 0)
    with pytest.raises(AssertionError, match=r"the words \['ZIGZAGGING'\] in"):
        check_backend(broken.LosesOneWord, words=own_words())
