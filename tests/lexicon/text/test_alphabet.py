import pickle

import pytest

from lexicon import Alphabet, AlphabetError


@pytest.mark.parametrize(
    ("language", "word", "tiles"),
    [
        ("spanish", "churro", "CH U RR O"),
        ("spanish", "cigüeña", "C I G U E Ñ A"),
        ("spanish", "n\u0303u", "Ñ U"),
        ("french", "œil", "O E I L"),
        ("french", "Élève", "E L E V E"),
        ("german", "Füße", "F Ü S S E"),
        ("german", "Café", "C A F E"),
        ("catalan", "col·legí", "C O L·L E G I"),
        ("catalan", "coŀla", "C O L·L A"),
        ("catalan", "llenya", "L L E NY A"),
        ("catalan", "què", "QU E"),
        ("polish", "żółć", "Ż Ó Ł Ć"),
        ("swedish", "idé", "I D E"),
        ("swedish", "åäö", "Å Ä Ö"),
        ("dutch", "ĳs", "I J S"),
        ("greek", "πρωτεΐνης", "Π Ρ Ω Τ Ε Ι Ν Η Σ"),
    ],
)
def test_each_language_spells_its_words(language, word, tiles):
    assert Alphabet.named(language).split(word) == tuple(tiles.split())


def test_a_word_with_no_spelling_names_the_letter():
    with pytest.raises(AlphabetError, match="no 'K'"):
        Alphabet.named("spanish").split("kilo")


@pytest.mark.parametrize("tiles", [[], ["A", "a"], [""], ["A B"], ["?"], ["\0"], [5], ["A" * 9]])
def test_bad_tiles_are_refused(tiles):
    with pytest.raises(AlphabetError):
        Alphabet(tiles)


@pytest.mark.parametrize("folds", [{"A": "B"}, {"XY": "A"}, {"X": "Y", "Y": "A"}])
def test_bad_folds_are_refused(folds):
    with pytest.raises(AlphabetError, match="cannot fold"):
        Alphabet("AB", folds=folds)


def test_an_unknown_language_lists_the_known():
    with pytest.raises(AlphabetError, match="spanish"):
        Alphabet.named("klingon")


def test_alphabets_are_values():
    spanish = Alphabet.named("spanish")
    copy = pickle.loads(pickle.dumps(spanish))
    assert (copy, hash(copy), copy.name) == (spanish, hash(spanish), "spanish")
    assert Alphabet(spanish.tiles) != spanish
    assert spanish.index("CH") == 3
