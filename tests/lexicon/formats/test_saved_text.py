"""A saved file holds what its name says."""

import csv
import gzip
import json
import pickle

import pytest

import lexicon
from lexicon import Alphabet, FormatError, build, load

ODD = ["#A", "%", "//B", "A,B", '"C', "1", "A/C", "D#", "---", "{", "WORD", "TOTAL", "É;"]


@pytest.mark.parametrize("name", ["x.txt", "x.CSV", "x.tsv", "x.json", "x.csv.gz", "x.gz"])
@pytest.mark.parametrize(
    ("listed", "options"),
    [
        ([], {}),
        ([], {"alphabet": "english"}),
        (["word"], {}),
        (["term", "word", "zoo"], {"alphabet": "english"}),
        (["cat", "total"], {}),
        (["café"], {"alphabet": "french"}),
        (["ocho", "año"], {"alphabet": "spanish"}),
        (["col·legi"], {"alphabet": "catalan"}),
        (["Polish", "polish", "Word"], {"keep_case": True}),
        (["A"], {"keep_case": True}),
        (["sır", "sir", "buße"], {}),
        (["ab"], {"alphabet": Alphabet("BA", folds={"C": "", "D": "AB"})}),
        (ODD, {}),
    ],
)
def test_round_trip(tmp_path, name, listed, options):
    words = build(listed, **options)
    words.save(tmp_path / name)
    data = (tmp_path / name).read_bytes()
    assert b"\0" not in (gzip.decompress(data) if name.endswith(".gz") else data)
    copy = load(tmp_path / name)
    assert (list(copy), copy.alphabet, copy.skipped) == (list(words), words.alphabet, ())


@pytest.mark.parametrize("alphabet", [None, "english"])
def test_a_to_z_is_a_plain_list(tmp_path, alphabet):
    for name, read in ("x.txt", str.split), ("x.csv", str.split), ("x.json", json.loads):
        build(["dog", "cat"], alphabet=alphabet).save(tmp_path / name)
        assert read((tmp_path / name).read_text()) == ["CAT", "DOG"]


def test_a_table_is_quoted(tmp_path):
    build(ODD).save(tmp_path / "x.csv")
    rows = list(csv.reader((tmp_path / "x.csv").read_text("utf-8").splitlines()))
    assert rows[1:] == [[word] for word in sorted(ODD)]


def test_a_saved_list_can_be_edited(tmp_path):
    path = tmp_path / "x.txt"
    build(["ocho"], alphabet="spanish").save(path)
    path.write_text(f"\n# mine\n{path.read_text('utf-8')}\n camión \n", "utf-16", newline="\r\n")
    words = load(path)
    assert (list(words), words.alphabet.name) == (["CAMION", "OCHO"], "spanish")


@pytest.mark.parametrize("row", ['"LUNA"', "LUNA,", "luna;moon", '"LUNA","a, b"'])
def test_a_spreadsheet_may_add_quotes_and_columns(tmp_path, row):
    path = tmp_path / "x.csv"
    build(["ocho"], alphabet="spanish").save(path)
    path.write_bytes(path.read_bytes() + row.encode())
    assert list(load(path)) == ["LUNA", "OCHO"]


def test_words_that_text_would_cut_otherwise_are_refused(tmp_path):
    build(["CH"], alphabet=Alphabet("CH")).save(tmp_path / "x.kwg")
    words = load(tmp_path / "x.kwg", alphabet=Alphabet(["C", "H", "CH"]))
    with pytest.raises(FormatError, match=r"\.lex"):
        words.save(tmp_path / "x.txt")


@pytest.mark.parametrize("name", ["x.lex", "x.kwg"])
def test_binary_files_are_packed_too_and_open_under_any_name(tmp_path, name):
    for each in name, name + ".gz":
        build(["cat"]).save(tmp_path / each)
    assert gzip.decompress((tmp_path / f"{name}.gz").read_bytes()) == (tmp_path / name).read_bytes()
    assert list(load((tmp_path / name).rename(tmp_path / "old.txt"))) == ["CAT"]


@pytest.mark.parametrize("file", ["My.List.txt.gz", "My.List.lex", "My.List.kwg"])
def test_a_lexicon_is_named_after_its_file(backend, tmp_path, file):
    words = build(["cat"])
    words.save(tmp_path / file)
    copy = pickle.loads(pickle.dumps(load(tmp_path / file, backend=backend)))
    assert (words.name, copy.name, copy) == (None, "My.List", words)


def test_the_names_of_the_bundled_lists():
    assert (lexicon.english().name, lexicon.english(common=True).name) == ("wide", None)
