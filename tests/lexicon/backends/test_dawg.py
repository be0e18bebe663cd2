import pickle

import pytest
from hypothesis import given, strategies as st

import lexicon
from lexicon import Dawg


def test_enable_is_minimal(enable):
    assert (len(enable), enable.state_count, enable.transition_count) == (172_820, 54_167, 122_975)


@given(st.lists(st.text("ABCÉ字", min_size=1, max_size=6), max_size=80))
def test_there_is_one_state_for_each_set_of_endings(words):
    prefixes = {word[:n] for word in words for n in range(len(word) + 1)} | {""}
    endings = {frozenset(w[len(p) :] for w in words if w.startswith(p)) for p in prefixes}
    dawg = lexicon.Dawg(words)
    assert dawg.state_count == len(endings)
    assert dawg.transition_count == sum(len({e[0] for e in each if e}) for each in endings)
    assert list(dawg) == sorted(set(words))


def test_a_made_up_state_is_refused():
    dawg = lexicon.Dawg(["cat"])
    with pytest.raises(lexicon.LexiconError, match="not a state"):
        dawg.step(99, "C")
    with pytest.raises(OverflowError):
        dawg.is_word(-1)


def test_membership_equals_a_set_on_a_real_list():
    words = lexicon.english()
    plain = set(words)
    tries = [text for word in plain for text in (word, word[::-1], word[:-1], word + "S")]
    assert [text in words for text in tries] == [text in plain for text in tries]


class Labelled(Dawg):
    label = None


def test_a_pickle_keeps_attributes():
    words = Labelled(["cat"])
    words.label = "pets"
    again = pickle.loads(pickle.dumps(words))
    assert (type(again), again.label, list(again)) == (Labelled, "pets", ["CAT"])
