import ast
import pickle
from pathlib import Path

import pytest

import lexicon
from lexicon import Alphabet, FormatError, LexiconError, lists


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWRIGHT_DATA", str(tmp_path))


def test_the_bundled_lists(tmp_path):
    assert lexicon.names() == ("standard", "wide", "common")
    standard, wide, common = map(lexicon.named, lexicon.names())
    assert (lexicon.named(), wide) == (standard, lexicon.english())
    assert [each.name for each in (standard, wide, common)] == ["standard", "wide", "common"]
    assert common == lexicon.english(common=True) & standard
    assert list(tmp_path.iterdir()) == []


def test_a_list_is_kept_with_its_alphabet_and_found_in_any_case():
    lists.add("FISE2", lexicon.build(["churro", "año"], alphabet="spanish"))
    words = lexicon.named("fise2")
    assert (list(words), words.alphabet, words.name) == (
        ["AÑO", "CHURRO"],
        Alphabet.named("spanish"),
        "FISE2",
    )
    assert pickle.loads(pickle.dumps(words)).name == "FISE2"


@pytest.mark.parametrize("name", ["", "../up", "a/b", "a b", "x.txt", "Standard", "a" * 65, None])
def test_a_bad_name_writes_nothing(name, tmp_path):
    with pytest.raises(LexiconError, match="name"):
        lists.add(name, ["cat"])
    assert list(tmp_path.iterdir()) == []


def test_a_list_is_replaced_only_when_asked():
    lists.add("mine", ["cat"])
    with pytest.raises(LexiconError) as raised:
        lists.add("MINE", ["dog"])
    assert (raised.value.option, list(lexicon.named("mine"))) == ("replace", ["CAT"])
    lists.add("MINE", ["dog"], replace=True)
    assert (lexicon.names()[3:], list(lexicon.named("mine"))) == (("mine",), ["DOG"])


def test_the_default_goes_with_its_list():
    lists.add("mine", ["cat"])
    lists.amend("mine", allow=["dog"])
    lists.set_default("Mine")
    assert list(lexicon.named()) == ["CAT", "DOG"]
    lists.remove("mine")
    assert lists.default() == "standard"
    lists.add("mine", ["emu"])
    assert (lists.default(), list(lexicon.named("mine"))) == ("standard", ["EMU"])
    with pytest.raises(LexiconError, match="bundled"):
        lists.remove("wide")


def test_allowing_and_excluding_take_each_other_back():
    lists.amend("wide", allow=["zzyzx"], exclude=["cat", "dog"])
    lists.amend("wide", allow=["dog"])
    assert lists.changes("wide") == (("DOG", "ZZYZX"), ("CAT",))
    assert set(lexicon.named("wide") ^ lexicon.english()) == {"CAT", "ZZYZX"}
    with pytest.raises(LexiconError, match="both"):
        lists.amend("wide", allow=["emu"], exclude=["EMU"])


@pytest.mark.parametrize("text", ["{", "[]", '{"allowed": [5], "excluded": []}'])
def test_damaged_changes_are_named(text):
    lists.amend("standard", allow=["zzyzx"])
    (lists.folder() / "standard.json").write_text(text)
    with pytest.raises(FormatError, match=r"standard\.json is damaged"):
        lexicon.named("standard")


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(LexiconError, match="standard, wide, common"):
        lexicon.named("twl")


def test_the_stub_lists_what_a_star_import_gives():
    stub = ast.parse(Path(lexicon.__file__).with_suffix(".pyi").read_text(encoding="utf-8"))
    assert sorted(ast.literal_eval(stub.body[-1].value)) == sorted(lexicon.__all__)
