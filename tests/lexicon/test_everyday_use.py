"""Honest slips and mixed company: plain sets, subclasses, wrong arguments."""

import pickle
import sys

import pytest

import lexicon
from lexicon import Alphabet, Dawg, FormatError, LexiconError, Marisa, WordSet, build, load

each_backend = pytest.mark.parametrize("backend", [Dawg, Marisa, WordSet])


class Labelled(Dawg):
    label = None


@each_backend
def test_equality_is_the_same_both_ways(backend):
    cased, plain = build(["Cat", "cat"], keep_case=True), build(["cat", "dog"], backend=backend)
    accented, folded = build(["café"]), build(["café"], alphabet="french", backend=backend)
    assert not any([cased == plain, plain == cased, accented == folded, folded == accented])
    assert plain == build(["dog", "cat"]) == {"CAT", "DOG"}


@each_backend
def test_subsets_agree_with_the_set_operations(backend):
    words = build(["cat", "dog"], backend=backend)
    assert words <= {"cat", "dog"}
    assert words >= {"cat", "Cat", "CAT"}
    assert words < {"cat", "dog", "emu"}
    assert words > {"cat", "CAT"}
    assert not any([words < {"cat", "CAT", "DOG"}, words > {"cat", "dog"}, words <= {"cat", "emu"}])


@each_backend
def test_what_cannot_be_a_word_is_simply_not_shared(backend):
    words, other = build(["cat", "dog"], backend=backend), {"cat", "", None, "a\nb", "a" * 999}
    assert list(words & other) == ["CAT"]
    assert list(words - other) == ["DOG"]


def test_a_pickle_keeps_attributes():
    words = Labelled(["cat"])
    words.label = "pets"
    again = pickle.loads(pickle.dumps(words))
    assert (type(again), again.label, list(again)) == (Labelled, "pets", ["CAT"])


def test_a_kwg_is_not_written_in_an_alphabet_that_nobody_chose(tmp_path):
    path = tmp_path / "words.kwg"
    with pytest.raises(FormatError, match="alphabet="):
        build(["café", "zoo"]).save(path)
    assert not path.exists()
    mine = Alphabet("ACFOZÉ")
    build(["café", "zoo"], alphabet=mine).save(path)
    assert list(load(path, alphabet=mine)) == ["CAFÉ", "ZOO"]


def test_a_git_lfs_pointer_is_no_word_list(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("version https://git-lfs.github.com/spec/v1\noid sha256:abc\nsize 123\n")
    with pytest.raises(FormatError, match="Git LFS"):
        load(path)


def test_closed_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    with pytest.raises(FormatError, match="closed"):
        load("-")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: build(["a"], backend="marisa"), "lexicon.Marisa"),
        (lambda: build(["a"], alphabet=["A"]), "an Alphabet"),
        (lambda: Dawg(["a"], alphabet="english"), "Alphabet.named"),
        (lambda: Alphabet.named(None), "choose from"),
        (lambda: lexicon.load("words.csv", column=1.5), "whole number"),
    ],
)
def test_wrong_arguments_are_named(call, cause):
    with pytest.raises(LexiconError, match=cause):
        call()
