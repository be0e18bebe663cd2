import gzip
import operator
import pickle

import pytest
from hypothesis import given, settings, strategies as st

import lexicon
from lexicon import Alphabet, FormatError, InputWarning, LexiconError, WordMap, lists

SCORES = {"CAT": 50, "DOG": 25, "EMU": 7}
DEFINED = {"AA": "rough lava [n -S]", "AAS": "<aa=n> [n]", "CAT": "a small, furry pet [n -S]"}


@pytest.fixture
def load(tmp_path):
    def load(content, name="list.txt", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return WordMap.load(tmp_path / name, **options)

    return load


def test_it_is_a_mapping_on_every_backend(backend):
    scores = WordMap({"dog": 25, "cats": 50, "Cat": 50, "cab": 9}, backend=backend)
    assert type(scores.words) is backend
    assert list(scores.items()) == [("CAB", 9), ("CAT", 50), ("CATS", 50), ("DOG", 25)]
    assert (scores["dog"], scores.get("ca"), scores.get(5), len(scores)) == (25, None, None, 4)
    assert scores.top("CA*", limit=2) == [("CAT", 50), ("CATS", 50)]
    assert scores.top("???", limit=None) == [("CAT", 50), ("DOG", 25), ("CAB", 9)]
    assert scores.top(limit=1) == [("CAT", 50)]
    copy = pickle.loads(pickle.dumps(scores))
    assert (copy, type(copy.words)) == (scores, backend)
    with pytest.raises(KeyError):
        scores["cow"]


def test_values_follow_the_order_of_the_alphabet(backend):
    scores = WordMap({"chal": 1, "cuna": 2, "ñu": 3, "oso": 4}, alphabet="spanish", backend=backend)
    assert list(scores.items()) == [("CUNA", 2), ("CHAL", 1), ("ÑU", 3), ("OSO", 4)]


def test_keys_that_are_one_word_must_agree():
    assert WordMap({"cat": 1, "CAT": 1}) == {"CAT": 1}
    assert WordMap({"cat": 1, "CAT": 2}, merge=operator.add) == {"CAT": 3}
    assert WordMap({"cat": 1, "CAT": 2}, keep_case=True) == {"cat": 1, "CAT": 2}
    with pytest.raises(LexiconError, match="CAT has two values"):
        WordMap({"cat": 1, "CAT": 2})


@pytest.mark.parametrize("values", ["scores.txt", ["at"], 5, {5: 5}, {"": 1}])
def test_other_arguments_are_refused(values):
    with pytest.raises(LexiconError):
        WordMap(values)


def test_top_needs_values_with_an_order():
    with pytest.raises(LexiconError, match="order"):
        WordMap({"cat": 1, "dog": None}).top()


@pytest.mark.parametrize(
    "content",
    [
        "CAT;50\nDOG;25\nEMU;7",
        "\ufeff# mine\r\ncat; 50\r\n\r\ndog;25;too dull\r\nemu;7;\r\n",
        "cat 50\ndog  25 # dull\nemu 7\n",
        "     50 cat\n     25 dog\n      7 emu\n",
        "cat\t50\ndog\t25\nemu\t7\n".encode("utf-16"),
        'My list\n\n"word","points"\n"cat","50"\n"dog","25"\n"emu","7"\n,\n',
        "rank,word,count\n1,cat,50\n2,dog,25\n3,emu,7\n",
        "word count\ncat 50\ndog 25\nemu 7\n",
        '{"cat": 50, "dog": 25, "emu": 7}',
        gzip.compress(b"CAT;50\nDOG;25\nEMU;7\n", mtime=0),
    ],
)
def test_scores_as_people_save_them(load, content):
    found = load(content)
    assert found == SCORES
    assert set(map(type, found.values())) == {int}


@pytest.mark.parametrize("value", [None, "definition"])
@pytest.mark.parametrize(
    "content",
    [
        "".join(f"{word} {text}\n" for word, text in DEFINED.items()),
        "Our club's words, 2nd edition\r\n\r\n"
        + "".join(f"{word}\t{text}\r\n" for word, text in DEFINED.items()),
        "".join(f'{word}\t"{text}"\n' for word, text in DEFINED.items()),
        "".join(f"{word},{text}\n" for word, text in DEFINED.items()),
        "Word,Meaning\n" + "".join(f'{word},"{text}"\n' for word, text in DEFINED.items()),
    ],
)
def test_definitions_as_people_save_them(load, content, value):
    assert load(content, value=value) == DEFINED


def test_quotes_in_a_tab_separated_file(load):
    found = load('word\tclue\nant\t"A" one\ncat\t"a\npet"\ndog\t"open\nemu\t"a ""bird"""\n')
    assert found == {"ANT": '"A" one', "CAT": "a pet", "DOG": '"open', "EMU": 'a "bird"'}


def test_an_odd_first_entry_is_no_title(load):
    with pytest.warns(InputWarning, match="ANT;n/a"):
        assert load("ANT;n/a\nCAT;50\nDOG;25\nEMU;7\n") == SCORES
    with pytest.warns(InputWarning, match="no value"):
        assert load("CAT a pet [n -S]\nDOG\nEMU\nYAK\n") == {"CAT": "a pet [n -S]"}


def test_a_saved_table_may_pass_through_a_spreadsheet(load, tmp_path):
    WordMap({"cat": 0.5}).save(tmp_path / "m.csv")
    header = (tmp_path / "m.csv").read_text().splitlines()[0].replace(",value", ";value")
    assert load(f"{header}\r\n CAT ;0,5\r\nDOG;2\r\n;\r\n") == {"CAT": 0.5, "DOG": 2}


def test_repeated_words(load):
    with pytest.warns(InputWarning, match="highest"):
        assert load("cat;5\nCat;9\ncat;2\n") == {"CAT": 9}
    assert load("cat;5\nCat;9\ncat;2\n", merge=operator.add) == {"CAT": 16}
    assert load("CAT a pet\nCAT to hoist\nCAT a pet\n") == {"CAT": "a pet / to hoist"}


def test_what_is_left_out_is_told(load):
    with pytest.warns(InputWarning, match="left out"):
        found = load("CAT;50\nR2D2;9\nDOG;25\nYAK\nEMU;7\nÑU;3\nTotal;94\n", alphabet="english")
    assert {word: found[word] for word in SCORES} == SCORES
    reasons = {each.reason: each.example for each in found.words.skipped}
    assert (reasons["not one word"], reasons["no value"]) == ("R2D2", "YAK")
    assert "total" not in found


def test_a_phrase_does_not_change_the_separator(load):
    with pytest.warns(InputWarning, match="A LOT"):
        assert load("[mine]\nAAH;50\nA LOT;40\nAT BAT;45\nBEE;30\n") == {"AAH": 50, "BEE": 30}


def test_numbers_in_either_style(load):
    assert load("cat;1.234,5\ndog;-0,25\n") == {"CAT": 1234.5, "DOG": -0.25}
    assert load('cat,"1,234,567"\ndog,2e-3\n') == {"CAT": 1234567, "DOG": 0.002}
    assert load("cat;1,234\ndog;5\n", decimal=",")["cat"] == 1.234
    with pytest.warns(InputWarning, match="1,234 is read as 1234"):
        assert load("cat;1,234\ndog;5\n")["cat"] == 1234


def test_several_values_need_a_choice(load):
    table = "word,books,films\ncat,1,2\ndog,3,4\n"
    with pytest.raises(FormatError) as caught:
        load(table)
    assert caught.value.option == "value"
    assert load(table, value="Films") == load(table, value=3) == {"CAT": 2, "DOG": 4}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("cat\ndog\n", "no values"),
        ("", "no values"),
        ("cat;#REF!\ndog;6\nemu;5\n", "#REF!"),
        ("cat;5\ndog;6\nemu;5O\n", "'5O' is not a plain number"),
        ("word,count\ncat,1,234\ndog,5\n", "more fields"),
        ('{"alphabet": {}, "words": ["A"], "values": []}', "damaged"),
        ('{"cat": 5', "JSON"),
        (b"PK\x03\x04", "binary"),
        pytest.param("\n" * 5_000_001, "limit", id="long"),
    ],
)
def test_bad_files_name_the_cause(load, content, cause):
    with pytest.raises(FormatError, match=cause):
        load(content)


SIMPLE = st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters())
VALUES = st.recursive(
    SIMPLE | st.sampled_from(["5", "0,5", "null", " a", '"a"', "e\u0301"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=3,
)


@pytest.mark.parametrize("name", ["m.json", "m.map", "m.csv", "m.tsv.gz", "m.txt"])
@settings(max_examples=40)
@given(
    values=st.dictionaries(st.sampled_from(["term", "chal", "ñu", "total"]), VALUES),
    alphabet=st.sampled_from([None, "spanish", Alphabet("termochalñu", keep_case=True)]),
)
def test_a_saved_map_comes_back_the_same(tmp_path, name, values, alphabet):
    kept = WordMap(values, alphabet=alphabet)
    kept.save(tmp_path / name)
    found = WordMap.load(tmp_path / name)
    assert repr(list(found.items())) == repr(list(kept.items()))
    assert found.words.alphabet == kept.words.alphabet
    assert lexicon.load(tmp_path / name) == kept.words


@pytest.mark.parametrize("value", [(1, 2), {1: 2}, [b"x"]])
def test_a_value_that_would_change_is_not_saved(tmp_path, value):
    with pytest.raises(FormatError, match="pickle"):
        WordMap({"cat": value}).save(tmp_path / "m.json")
    assert list(tmp_path.iterdir()) == []


def test_definitions_go_with_a_named_list():
    lists.add("pets", ["cat", "dog"], definitions={"cat": "a pet", "yak": "an ox"})
    assert lists.definitions("PETS") == {"CAT": "a pet"}
    lists.add("pets", ["cat"], replace=True)
    assert lists.definitions("pets") == {}
    lists.add("pets", ["cat"], replace=True, definitions={"cat": "a pet"})
    lists.remove("pets")
    assert list(lists.folder().iterdir()) == []
