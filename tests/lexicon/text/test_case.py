"""Upper case neither merges words nor loses them."""

import pickle

import pytest

from lexicon import Alphabet, build, load

ENGLISH = [first + "it" for first in "bfhklnpstwz"]


@pytest.mark.parametrize(
    ("listed", "expected"),
    [
        ("sır sir ılık", "ILIK SIR SİR"),
        ("SIR SİR Irmak İzmir", "IRMAK SIR SİR İZMİR"),
        ("buße busse", "BUSSE BUẞE"),
        ("ᾳδω αιδω", "ΑΙΔΩ ᾼΔΩ"),
        ("և եւ", "ԵՒ և"),
    ],
)
def test_words_stay_apart_and_are_found_as_typed(backend, listed, expected):
    words = build(listed.split(), backend=backend)
    for copy in words, pickle.loads(pickle.dumps(words)):
        assert list(copy) == expected.split()
        assert sorted(map(copy.index, listed.split())) == list(range(len(words)))
        assert all(word in copy for word in [*listed.split(), *words])


def test_turkish_queries(backend):
    words = build(["sır", "sir", "sıra"], backend=backend)
    assert "sira" not in words
    assert list(words.with_prefix("sı")) == ["SIR", "SIRA"]
    assert list(words.anagrams("ris")) == list(words.matching("?i?")) == ["SİR"]
    assert "sir" not in build(["sır"], backend=backend)


@pytest.mark.parametrize("tiles", ["ıirs", "IİRS"])
def test_an_alphabet_with_both_letters_is_turkish(tiles):
    alphabet = Alphabet(tiles)
    assert list(build(["sir", "sır"], alphabet=alphabet)) == ["SIR", "SİR"]
    assert Alphabet(alphabet.tiles, folds=alphabet.folds) == alphabet


@pytest.mark.parametrize("loanword", ["kıt", "İzmir"])
def test_a_loanword_does_not_make_a_list_turkish(tmp_path, loanword):
    words = build([*ENGLISH, loanword])
    words.save(tmp_path / "x.lex")
    for copy in words, load(tmp_path / "x.lex"), words | ["é"]:
        assert len(copy - ["é"]) == len(ENGLISH) + 1
        assert all(word in copy for word in ("kit", "KIT", loanword))


def test_a_letter_with_no_tile_is_spelled_out():
    assert all(word in build(["BUSSE", "SIR", "FIN"]) for word in ("buße", "sır", "ﬁn"))
    assert list(build(["οδος", "ΟΔΟΣ"])) == ["ΟΔΟΣ"]
