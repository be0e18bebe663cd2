"""Faults that users of other word-list libraries have reported."""

import pytest

import lexicon
from lexicon import Alphabet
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


def test_a_text_file_named_like_a_lexicon_is_a_word_list(tmp_path):
    (tmp_path / "words.lex").write_text("cat\ndog\n")
    assert list(lexicon.load(tmp_path / "words.lex")) == ["CAT", "DOG"]


def test_every_flipped_bit_is_refused_as_damage(backend, tmp_path):
    path = tmp_path / "words.lex"
    backend(["CAT", "ACT"], alphabet=Alphabet("ACT")).save(path)
    data = path.read_bytes()
    for bit in range(8 * len(data)):
        with path.open("r+b") as file:
            file.write((int.from_bytes(data) ^ 1 << bit).to_bytes(len(data)))
        with pytest.raises(lexicon.FormatError, match="is damaged"):
            lexicon.load(path)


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
