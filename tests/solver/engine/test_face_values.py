from collections import Counter

import pytest

import lexicon
from solver import NotationError, Rules, SolverError, top_words, word_score


def test_word_score():
    assert (word_score("quiz"), word_score("QUIZ", Rules.named("wwf"))) == (22, 23)
    assert word_score("churro", Rules.named("scrabble-es")) == 5 + 1 + 8 + 1
    with pytest.raises(NotationError, match="no '!'"):
        word_score("hi!")


def test_top_words_count_nothing_for_a_blank():
    words = lexicon.build(["quiz", "quit", "it", "zit", "tit"])
    assert top_words(words, "QUI?T", limit=2) == [("QUIT", 13), ("QUIZ", 12)]
    assert top_words(words, iter("QUI"), through="ZT") == [("QUIZ", 22), ("QUIT", 13), ("IT", 2)]
    assert top_words(words, Counter("TIT")) == [("TIT", 3), ("IT", 2)]
    with pytest.raises(SolverError, match="no score for Ж"):
        top_words(lexicon.build(["ж"]), "ж")
