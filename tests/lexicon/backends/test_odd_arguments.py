"""Every backend, given what is not quite a word or a set."""

from collections import Counter
from copy import copy
from functools import partial

import numpy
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


class Text(str):
    __slots__ = ()


@pytest.mark.parametrize("keep_case", [False, True])
@pytest.mark.parametrize("text", [Text, numpy.str_])
def test_a_subclass_of_str_is_text(backend, text, keep_case):
    words = build(map(text, ["CAT", "CATS"]), backend=backend, keep_case=keep_case)
    cat = text("CAT")
    assert (cat in words, words.has_prefix(cat), words.index(cat)) == (True, True, 0)
    assert words.step(words.root, text("C")) == words.walk(text("C")) is not None
    assert list(words.with_prefix(cat)) == list(words.similar(cat)) == ["CAT", "CATS"]
    for query in words.matching, words.anagrams, words.prefixes_of, words.in_grid:
        assert list(query(cat)) == ["CAT"]
    assert (words.hooks(cat).back, list(words.phrases(cat))) == (("S",), [("CAT",)])


def test_a_numpy_integer_is_a_number(backend):
    words, one, four = backend(["CAT", "CATS"]), numpy.int8(1), numpy.int64(4)
    assert list(words.words_from("SCAT", min_length=four, max_length=four)) == ["CATS"]
    assert list(words.similar("CATSU", distance=one)) == words[one:] == [words[one]] == ["CATS"]


def test_a_numpy_integer_is_a_column(tmp_path):
    (tmp_path / "a.csv").write_text("cat,dog\nhen,fox\n")
    assert list(lexicon.load(tmp_path / "a.csv", column=numpy.int64(2))) == ["DOG", "FOX"]


def test_a_counter_is_as_many_tiles_as_it_counts(backend):
    assert list(backend(["AB", "BAA"]).anagrams(Counter("AAB"))) == ["BAA"]


def test_equal_sets_of_words_are_one_key(backend):
    table = {backend(["CAT", "DOG"]): 1}
    assert table[build(["dog", "cat"])] == table[frozenset({"CAT", "DOG"})] == 1
    assert build(["cat"]) not in table


def test_a_backend_is_walked_once_at_most_and_never_for_its_repr():
    class Watched(lexicon.Lexicon):
        alphabet, root, steps = Alphabet.named("english"), "", 0

        def step(self, state, tile):
            self.steps += 1
            return state + tile if "CAT".startswith(state + tile) else None

        def is_word(self, state):
            return state == "CAT"

    words = Watched()
    assert (repr(words), words.steps) == ("<Watched>", 0)
    board = Board(Rules.named("scrabble"))
    Solver(words).best_play(board, "CAT")
    once = words.steps
    assert (Solver(words).best_play(board, "CAT").score, words.steps) == (10, once)


def test_a_subclass_that_steps_in_its_own_way_is_asked(backend):
    class NoQ(backend):
        def step(self, state, tile):
            return None if tile == "Q" else super().step(state, tile)

    words = NoQ(["QI", "AT"])
    assert (words.has_prefix("Q"), words.has_prefix("A")) == (False, True)


def test_a_copy_of_a_marisa_subclass_keeps_its_slots():
    class Tagged(lexicon.Marisa):
        __slots__ = ("tag",)

    words = Tagged(["CAT"])
    words.tag = "CAT" in words
    assert (copy(words).tag, "CAT" in copy(words)) == (True, True)


def test_nan_is_the_lowest_value():
    scores = lexicon.WordMap({"cat": float("nan"), "dog": 2, "ant": 1, "bee": 3})
    assert [word for word, _ in scores.top()] == ["BEE", "DOG", "ANT", "CAT"]


@pytest.mark.parametrize("state", [99, -1, None, "C"])
def test_what_is_no_state_crashes_no_kernel(state):
    words = Dawg(["CAT"])
    for call in partial(words.step, state, "C"), partial(words.is_word, state):
        with pytest.raises((LexiconError, OverflowError, TypeError)):
            call()
    with pytest.raises(TypeError):
        Dawg.__new__(Dawg).children(0)


def test_an_accent_after_a_dead_end_still_counts(backend):
    words = backend(["ŁĄKA"])
    assert words.has_prefix("ŁA\u0328") and "ŁA\u0328KA" in words
    assert not any(map(words.has_prefix, ["ŁA", "ŁAK", "ŁĄĄ"]))
