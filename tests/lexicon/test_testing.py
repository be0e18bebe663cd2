import inspect
import subprocess
import sys
from collections import defaultdict
from random import Random

import pytest
from hypothesis import find, given, settings

from lexicon import Alphabet, Lexicon, LexiconError, WordSet
from lexicon._testing import comparing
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
        ({"matching": lambda self, p, **_: WordSet.matching(self, p)}, "max_length"),
        ({"in_grid": lambda self, rows, **_: iter(())}, "in_grid"),
        ({"phrases": lambda self, tiles, **_: iter(())}, "phrases"),
        ({"__le__": lambda self, other: True}, "__le__"),
        ({"root": None}, "root is None"),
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
    assert given == [
        (["AÑO"], spanish),
        (["OCHO"], spanish),
        (["AÑO", "OCHO"], spanish),
        (["CAT"], WordSet(["CAT"]).alphabet),
    ]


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


def test_every_query_and_option_is_compared():
    tried = defaultdict(set)
    for query, _, options in comparing._queries(WordSet(["CAT"]), Random(0), 1):
        tried[query].update(options)
    steps = {"step", "is_word", "children", "walk", "save"}
    for query, member in vars(Lexicon).items():
        if inspect.isfunction(member) and not query.startswith("_") and query not in steps:
            assert query in tried
            assert tried[query] >= set(inspect.getfullargspec(member).kwonlyargs) - {"stop"}


def test_states_need_not_be_equal_to_act_alike():
    class Cursor:
        def __init__(self, tiles):
            self.tiles = tiles

    class Cursors(broken.Trie):
        root = Cursor(())

        def step(self, state, tile):
            after = super().step(state.tiles, tile)
            return after and Cursor(after)

        def is_word(self, state):
            return state.tiles in self.words

    check_backend(Cursors, words=["at", "ate", "cat"])


def test_lexicons_that_share_their_storage_fail():
    class Shared(broken.Trie):
        def __init__(self, words, *, alphabet):
            own = broken.Trie(words, alphabet=alphabet)
            self.alphabet, Shared.words, Shared.prefixes = alphabet, own.words, own.prefixes

    with pytest.raises(AssertionError, match="changed the first"):
        check_backend(Shared, words=["at", "cat"])


def test_a_fault_that_needs_earlier_calls_says_so():
    with pytest.raises(AssertionError, match="after other calls on the same lexicon"):
        check_backend(broken.KeepsItsIterators, words=["at", "ate", "cat"])


def test_a_mistaken_argument_is_not_blamed_on_the_backend():
    with pytest.raises(LexiconError, match="a backend's class"):
        check_backend(WordSet(["AT"]))
    with pytest.raises(LexiconError, match=r"Alphabet\.named"):
        word_lists("spanish")
