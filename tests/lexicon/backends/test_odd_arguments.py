"""Every backend, given what is not quite a word or a set."""

import pytest

import lexicon
from lexicon import Alphabet, Dawg, LexiconError, build
from solver import Board, Rules, Solver


def test_a_nul_never_cuts_a_word_short(backend):
    with pytest.raises(lexicon.LexiconError):
        lexicon.build(["CAT\0S"], backend=backend)
    words = backend(["CAT"])
    assert "CAT\0" not in words
    assert list(words.with_prefix("CAT\0")) == []


@pytest.mark.parametrize("stranger", [5, None, b"CAT", ["CAT"], "\ud800"])
def test_what_is_not_text_is_not_a_word(backend, stranger):
    assert stranger not in backend(["CAT"])


def test_one_string_is_not_three_words(backend):
    with pytest.raises(lexicon.LexiconError, match="not one str"):
        lexicon.build("cat", backend=backend)


def test_a_space_is_not_passed_over(backend):
    assert "ASH LEY" not in backend(["ASH", "ASHLEY"])


def test_a_word_that_fits_several_ways_comes_once(backend):
    assert list(backend(["BANANA"]).matching("*A*A*")) == ["BANANA"]


def test_c_and_h_do_not_spell_the_ch_tile(backend):
    words = backend(["OCHO", "CHOCO"], alphabet=Alphabet.named("spanish"))
    assert list(words.words_from("C,H,O,O,[CH]")) == ["CHOCO", "OCHO"]
    assert list(words.words_from("C,C,H,O,O")) == []


def test_catalan_digraphs_and_their_letters_are_all_tiles(backend):
    words = backend(["any", "col·la", "que", "lona"], alphabet=Alphabet.named("catalan"))
    solver = Solver(words, Rules.named("scrabble-ca"))
    for rack, word in ("A[NY]", "ANY"), ("CO[L·L]A", "COL·LA"), ("[QU]E", "QUE"), ("NOLA", "LONA"):
        assert list(words.anagrams(rack)) == [word]
        play = solver.best_play(Board(solver.rules), rack)
        assert "".join(placement.tile for placement in play.placements) == word


def test_equality_is_the_same_both_ways(backend):
    cased, plain = build(["Cat", "cat"], keep_case=True), build(["cat", "dog"], backend=backend)
    accented, folded = build(["café"]), build(["café"], alphabet="french", backend=backend)
    assert not any([cased == plain, plain == cased, accented == folded, folded == accented])
    assert plain == build(["dog", "cat"]) == {"CAT", "DOG"}


def test_subsets_agree_with_the_set_operations(backend):
    words = build(["cat", "dog"], backend=backend)
    assert words <= {"cat", "dog"}
    assert words >= {"cat", "Cat", "CAT"}
    assert words < {"cat", "dog", "emu"}
    assert words > {"cat", "CAT"}
    assert not any([words < {"cat", "CAT", "DOG"}, words > {"cat", "dog"}, words <= {"cat", "emu"}])


def test_what_cannot_be_a_word_is_simply_not_shared(backend):
    words, other = build(["cat", "dog"], backend=backend), {"cat", "", None, "a\nb", "a" * 999}
    assert list(words & other) == ["CAT"]
    assert list(words - other) == ["DOG"]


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
