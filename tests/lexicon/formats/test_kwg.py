"""KWG files as other programs write them: their layouts, tile numbers and languages."""

import _thread
import operator
import struct
import traceback
from array import array
from functools import partial
from itertools import groupby
from pathlib import Path
from string import ascii_uppercase

import pytest

import lexicon
from lexicon import Alphabet, FormatError, InputWarning
from lexicon._kernels import kwg as kernel

pytestmark = pytest.mark.filterwarnings("error")

FIXTURES = Path(__file__).with_name("fixtures")
IS_WORD, IS_LAST = 1 << 23, 1 << 22
WOLGES_SWEDISH = "ABCDEFGHIJKLMNOPQRSTUVWXYÜZÅÄÆÖ"
SWEDISH = ["GÅENDE", "PIZZA", "PÅ", "ZON", "ÅR", "ÄR", "ÖL"]
CATALAN = ["CAÇA", "COL·LEGI", "ANY", "QUE", "TAULA"]


def root_first(words, tiles=ascii_uppercase):
    """A KWG with no GADDAG pointer, in which the root's edges follow node 0."""
    nodes = [IS_LAST | 1]

    def add(rests):
        groups = [(tile, [w[1:] for w in ws]) for tile, ws in groupby(rests, lambda w: w[0])]
        start = len(nodes)
        nodes.extend([0] * len(groups))
        for at, (tile, tails) in enumerate(groups, start):
            nodes[at] = tile << 24 | IS_WORD * ([] in tails) | add([t for t in tails if t])
        nodes[start + len(groups) - 1] |= IS_LAST * bool(groups)
        return start if groups else 0

    add(sorted([tiles.index(tile) + 1 for tile in word] for word in words))
    return struct.pack(f"<{len(nodes)}I", *nodes)


@pytest.fixture
def load(tmp_path):
    def load(data, **options):
        (tmp_path / "file").write_bytes(data)
        return list(lexicon.load(tmp_path / "file", **options))

    return load


@pytest.fixture
def saved(tmp_path):
    def saved(words, alphabet=None):
        lexicon.build(words, alphabet=alphabet).save(tmp_path / "x.kwg")
        return (tmp_path / "x.kwg").read_bytes()

    return saved


@pytest.mark.parametrize("words", [["A"], ["BE", "BY"], ["ALMOST", "BEG"], ["CAT", "ZEBRA"]])
def test_no_gaddag_pointer_is_needed(load, words):
    assert load(root_first(words)) == words


def test_a_file_cut_short_is_damaged(load):
    data = root_first(["CAT", "ZEBRA"])
    for size in range(8, len(data)):
        with pytest.raises(FormatError, match="KWG file is damaged"):
            load(data[:size])


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le"])
def test_utf16_text_is_not_taken_for_one(load, encoding):
    assert load("at\ncat\n".encode(encoding)) == ["AT", "CAT"]


@pytest.mark.parametrize("length", [4, 7])
def test_alphagrams_are_not_words(load, length):
    words = [word for word in lexicon.english(common=True) if len(word) == length]
    alphagrams = {"".join(sorted(word)) for word in words[: 3 if length == 7 else 500]}
    with pytest.raises(FormatError, match="alphagrams"):
        load(root_first(alphagrams))


def test_words_that_we_saved_are_never_alphagrams(load, saved):
    assert load(saved(["ALMOST", "BILLOWY"])) == ["ALMOST", "BILLOWY"]


@pytest.mark.parametrize("words", [SWEDISH, ["ZON", "ÅR"], ["ÅR", "ÄR"]])
def test_swedish_as_wolges_numbers_it(load, words):
    assert load(root_first(words, WOLGES_SWEDISH), alphabet="swedish") == words


def test_tiles_that_only_wolges_has_are_folded(load):
    data = root_first(["MÜSLI", "MUSLI", "LÆRA", "ÖL"], WOLGES_SWEDISH)
    assert load(data, alphabet="swedish") == ["LÄRA", "MUSLI", "ÖL"]


def test_swedish_in_the_alphabets_order(load):
    data = root_first(SWEDISH, Alphabet.named("swedish").tiles)
    assert load(data, alphabet="swedish") == SWEDISH


def test_swedish_saved_by_the_first_release_opens_for_ever():
    assert list(lexicon.load(FIXTURES / "swedish-a5bab17.kwg", alphabet="swedish")) == SWEDISH


@pytest.mark.parametrize("words", [SWEDISH, ["ZLOTY"], ["ZON", "ÅR"], ["ÅAR"], ["ÄR"]])
def test_swedish_is_saved_for_wolges(load, saved, words):
    data = saved(words, "swedish")
    assert load(data, alphabet=Alphabet(WOLGES_SWEDISH)) == words
    assert load(data, alphabet="swedish") == words


def test_a_swedish_file_that_could_be_either_gets_a_warning(load, saved):
    with pytest.warns(InputWarning, match="wolges") as caught:
        words = load(saved(["ZEBRA", "ÅS"], Alphabet(WOLGES_SWEDISH)), alphabet="swedish")
    assert (words, caught[0].filename) == (["ZEBRA", "ÅS"], __file__)


@pytest.mark.parametrize("name", Alphabet.names())
def test_every_tile_comes_back(load, saved, name):
    tiles = list(Alphabet.named(name))
    assert load(saved(tiles, name), alphabet=name) == tiles


@pytest.mark.parametrize("alphabet", [None, "english"])
def test_other_words_read_as_english_get_a_warning(load, saved, alphabet):
    with pytest.warns(InputWarning, match="read as english.*name it") as caught:
        load(saved(CATALAN, "catalan"), alphabet=alphabet)
    assert [(w.message.option, w.filename) for w in caught] == [("alphabet", __file__)]


def test_english_words_or_another_alphabet_get_none(load, saved):
    assert load(saved(["CAT", "DOG", "QAJAQ"])) == ["CAT", "DOG", "QAJAQ"]
    assert load(saved(["CHIEN"]), alphabet="french") == ["CHIEN"]
    assert set(load(saved(CATALAN, "catalan"), alphabet="catalan")) == set(CATALAN)


def overlapping_runs():
    """Three million nodes whose runs share their tails, and so stand for many more edges."""
    nodes = array("I", [IS_LAST | 2, IS_LAST])
    count = 3_000_000
    nodes.extend(
        (i % 250 + 1) << 24
        | IS_WORD * (i * i % 1009 < 500)
        | IS_LAST * (i % 250 == 249)
        | (2 + 250 + 240 * i) * (250 + 240 * i < count)
        for i in range(count)
    )
    return nodes


@pytest.mark.usefixtures("ctrl_c")
def test_the_reader_heeds_a_signal():
    # Called from C, one after the other, so that only the kernel can notice the signal.
    calls = [_thread.interrupt_main, partial(kernel.read, overlapping_runs())]
    with pytest.raises(KeyboardInterrupt) as caught:
        list(map(operator.call, calls))
    assert any("read_run" in frame.name for frame in traceback.extract_tb(caught.tb))
