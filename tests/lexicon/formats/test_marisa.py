"""marisa-trie's files and tries, both ways."""

import copy
import pickle
import zlib
from itertools import product

import marisa_trie
import pytest
from hypothesis import given, strategies as st

import lexicon
from lexicon import Alphabet, FormatError, Marisa
from lexicon._formats import louds

ENGLISH = ["CAT", "CATS", "CATTLE", "DOG", "RATTLE", "SETTLEMENT", "ZOO", "ZOOM", "ZOOS"]
SPANISH = ["AÑO", "CARRO", "CUNA", "CHURRO", "LUZ", "LLAMA", "ÑU", "OSO"]
LISTS = pytest.mark.parametrize(("words", "name"), [(ENGLISH, "english"), (SPANISH, "spanish")])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "words.marisa"


@LISTS
@pytest.mark.parametrize("backend", [lexicon.Dawg, Marisa, lexicon.WordSet])
def test_a_saved_file_opens_there_and_here(path, backend, words, name):
    lexicon.build(words, backend=backend, alphabet=name).save(path)
    assert sorted(marisa_trie.Trie().load(str(path))) == sorted(words)
    assert sorted(marisa_trie.Trie().mmap(str(path))) == sorted(words)
    back = lexicon.load(path)
    assert (list(back), back.alphabet, type(back)) == (words, Alphabet.named(name), backend)
    assert back.name == "words"


@LISTS
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_a_file_comes_from_marisa_trie_and_goes_back(path, words, name, case):
    marisa_trie.Trie(map(case, words), weights=range(len(words))).save(str(path))
    ours = lexicon.load(path, alphabet=name)
    assert (list(ours), type(ours)) == (words, Marisa)
    ours.save(path)
    assert set(marisa_trie.Trie().load(str(path))) == set(words)


def test_options_apply_to_a_foreign_file(path):
    marisa_trie.Trie(["cat", "Rome", "ice cream", "", "a\nb"]).save(str(path))
    kept = lexicon.load(path, keep_case=True)
    assert list(kept) == ["Rome", "cat"]
    assert [skipped.count for skipped in kept.skipped] == [2, 1]
    assert list(lexicon.load(path, drop_capitalized=True)) == ["CAT"]


def test_a_saved_file_is_respelled_in_another_alphabet(path):
    Marisa(["CHA", "CUNA"]).save(path)
    assert list(lexicon.load(path, alphabet="spanish")) == ["CUNA", "CHA"]


def test_empty_and_gzipped_files_open(path):
    marisa_trie.Trie().save(str(path))
    assert list(lexicon.load(path)) == []
    Marisa().save(path)
    assert list(lexicon.load(path)) == []
    Marisa(ENGLISH).save(f"{path}.gz")
    assert list(lexicon.load(f"{path}.gz")) == ENGLISH


def test_a_trie_with_values_gives_its_words(path):
    trie = marisa_trie.RecordTrie("<H", [("cat", (0,)), ("cat", (255,)), ("dog", (7,))])
    trie.save(str(path))
    assert list(lexicon.load(path)) == list(Marisa(trie)) == ["CAT", "DOG"]


@given(
    st.sets(st.lists(st.sampled_from([b"a", b"b", b"\0", b"\xfe", b"abba"])).map(b"".join)),
    st.integers(1, 5),
    st.booleans(),
    st.sampled_from([marisa_trie.LABEL_ORDER, marisa_trie.WEIGHT_ORDER]),
)
def test_keys_are_read_whatever_the_settings(keys, tries, binary, order):
    trie = marisa_trie.BinaryTrie(keys, num_tries=tries, binary=binary, order=order)
    assert sorted(louds.keys_in(louds.Layout(trie.tobytes()))) == sorted(keys)


def test_a_large_foreign_file_has_the_same_words(path):
    words = lexicon.english(common=True)
    marisa_trie.Trie(word.lower() for word in words).save(str(path))
    assert list(lexicon.load(path)) == list(words)


def flips(data):
    for at in range(len(data)):
        yield data[:at] + bytes([data[at] ^ 1 << at % 8]) + data[at + 1 :]


def test_any_damage_to_a_saved_file_is_refused(path):
    Marisa(ENGLISH).save(path)
    for data in flips(path.read_bytes()):
        path.write_bytes(data)
        with pytest.raises(FormatError, match="damaged"):
            lexicon.load(path)


def test_damage_to_a_foreign_file_is_refused_or_stays_within_labels(path):
    whole = marisa_trie.Trie(ENGLISH, cache_size=marisa_trie.TINY_CACHE).tobytes()
    refused = changed = 0
    for data in flips(whole):
        path.write_bytes(data)
        try:
            changed += list(lexicon.load(path)) != ENGLISH
        except FormatError:
            refused += 1
    assert refused > 500
    assert changed <= len("".join(ENGLISH))
    for size in range(8, len(whole), 7):
        path.write_bytes(whole[:size])
        with pytest.raises(FormatError, match="cut short"):
            lexicon.load(path)


def test_a_label_that_nothing_links_to_shows_damage(path):
    whole = marisa_trie.Trie(["alpha", "gamut"], num_tries=1).tobytes()
    path.write_bytes(whole.replace(b"alpha", b"al\0ha"))
    with pytest.raises(FormatError, match="part of no key"):
        lexicon.load(path)


def test_a_later_version_asks_for_an_upgrade(path):
    Marisa(ENGLISH).save(path)
    data = path.read_bytes()[:-4].replace(b'"tilewright": 1', b'"tilewright": 2')
    path.write_bytes(data + zlib.crc32(data).to_bytes(4, "little"))
    with pytest.raises(FormatError, match="upgrade"):
        lexicon.load(path)


@pytest.mark.parametrize("limit", ["MAX_NODES", "MAX_INPUT_BYTES"])
def test_limits(path, monkeypatch, limit):
    marisa_trie.Trie(ENGLISH).save(str(path))
    monkeypatch.setattr(louds, limit, 5)
    with pytest.raises(FormatError, match="limit of 5"):
        lexicon.load(path)


def test_a_trie_too_large_to_check_is_still_wrapped(monkeypatch):
    monkeypatch.setattr(louds, "MAX_NODES", 5)
    assert list(Marisa(marisa_trie.Trie(ENGLISH))) == ENGLISH


@LISTS
def test_a_trie_is_wrapped(words, name):
    trie = marisa_trie.Trie(map(str.lower, words))
    assert list(Marisa(trie, alphabet=Alphabet.named(name))) == words


def test_a_trie_in_our_form_is_shared():
    trie = marisa_trie.Trie(ENGLISH, order=marisa_trie.LABEL_ORDER)
    assert Marisa(trie)._trie is trie


def test_a_damaged_trie_is_not_wrapped():
    data = bytearray(marisa_trie.Trie(ENGLISH).tobytes())
    data[24] ^= 0b110  # in the shape
    with pytest.raises(FormatError):
        Marisa(marisa_trie.Trie().frombytes(bytes(data)))


@pytest.mark.parametrize(
    "alphabet",
    [
        *map(Alphabet.named, ["english", "spanish", "catalan", "german"]),
        Alphabet(["H", "CH", "CHL", "LL", "L", "İ", "I", "가", "É"]),
        Alphabet("CLcl", keep_case=True),
    ],
    ids=repr,
)
def test_look_ups_agree_with_the_defaults(alphabet):
    pieces = [*"CcHLlieñßİ·가 \0\ud800\u0301", "\u1100\u1161", "l·l"]
    texts = ["".join(some) for n in range(4) for some in product(pieces, repeat=n)]
    spelled = [t for t in texts if t and all(c in alphabet for c in tiles_of(alphabet, t))]
    long = max(alphabet, key=len) * 255
    words = Marisa([*spelled[::2], long], alphabet=alphabet)
    for text in [*texts, long, long[:-1], long * 2]:
        assert (text in words) == lexicon.Lexicon.__contains__(words, text), text
    for text in [*texts[::11], long]:
        assert list(words.with_prefix(text)) == list(lexicon.Lexicon.with_prefix(words, text))


def tiles_of(alphabet, text):
    try:
        return alphabet.split(text)
    except lexicon.AlphabetError:
        return "?"


def test_a_subclass_that_walks_differently_is_asked():
    class NoPlurals(Marisa):
        def is_word(self, state):
            return super().is_word(state) and not super().is_word(state[:-1])

    words = NoPlurals(ENGLISH)
    assert ("CAT" in words, "CATS" in words) == (True, False)


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_lexicon_in_use_can_be_pickled(protocol):
    words = Marisa(SPANISH, alphabet=Alphabet.named("spanish"))
    assert "churro" in words
    for again in (pickle.loads(pickle.dumps(words, protocol)), copy.deepcopy(words)):
        assert ("churro" in again, list(again.with_prefix("c"))) == (True, ["CARRO", "CUNA"])
