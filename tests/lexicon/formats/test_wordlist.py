import gzip
import io
import sys
from pathlib import Path

import pytest

import lexicon
from lexicon import FormatError, LexiconError, Skipped

PETS = ["CAT", "DOG", "HORSE"]


@pytest.fixture
def load(tmp_path):
    def load(content, **options):
        path = tmp_path / "list.txt"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return lexicon.load(path, **options)

    return load


def installed(name):
    path = Path("/usr/share", name)
    if not path.exists():
        pytest.skip(f"{path} is not installed")
    return path


@pytest.mark.parametrize(
    "text",
    [
        "horse\r\nCat\r\nDOG\r\ncat",
        "cat\rdog\rhorse\r",
        " cat \n\n\tdog\t\nhorse\xa0\n\x1a",
        "# pets\ncat\n// more\ndog # loyal\nhorse\n",
        "Collins Scrabble Words (2019). 3 words.\n\nCAT\nDOG\nHORSE\n",
        "Collins Words (2019)\n\nCAT\ta pet [n -S]\nDOG\tto follow\nHORSE\tsteed\n",
        "Collins Words\nCAT a pet, small [n -S]\nDOG <hound=n>\nHORSE\n",
        "CAT\nDOG\nHORSE a steed [n]\n",
        "Animals\n=======\ncat\ndog\nhorse\n",
        "cat a small pet\ndog a loyal pet\nhorse an animal to ride\n",
        "cat: feline pet (small)\ndog - canine\nhorse: steed, mount (large)\n",
        "99999999999 CAT\n12 DOG\n1 HORSE\n",
        "1. cat\n2. dog\n3. horse\n",
        "word count\ndog 1,200\ncat 12\nhorse 3\n",
        "ngram\tfreq\tshare\ndog\t9\t0.5\ncat\t8\t0.4\nhorse\t1\t0.1\n",
        'id,word,meaning\n1,cat,"a pet,\nsmall"\n2,dog,hound\n3,"horse",steed\n',
        "Pets of mine;\n;\nname;count\ncat;1,5\ndog;2\nhorse;3\n",
        "cat,noun\ndog,noun\nhorse,noun\n",
        "word\ncat\ndog\nhorse\n",
        "```csv\nword,n\ncat,1\ndog,2\nhorse,3\nTotal,6\n```\n",
        "horse, cat, dog",
        "CAT DOG\nHORSE HORSE\n",
        '["cat", "dog", "horse"]',
    ],
)
def test_layouts(load, text):
    assert list(load(text)) == PETS


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "latin-1"]
)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_encodings(load, encoding, pack):
    assert list(load(pack("café\r\nniño\r\n".encode(encoding)))) == ["CAFÉ", "NIÑO"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize(
    "text", ["café", "flöjter\n", "ÅÄÖ\n", "é\nè\nà\n", "ÉTÉ\nÂGÉ\nSUSCITÂT\n"]
)
def test_short_lists_that_do_not_look_like_prose(load, text, encoding):
    if (text, encoding) == ("ÅÄÖ\n", "utf-16-le"):  # too little to tell the byte order
        with pytest.raises(FormatError):
            load(text.encode(encoding))
    else:
        assert set(load(text.encode(encoding))) == set(text.upper().split())


@pytest.mark.parametrize(
    "content",
    [
        "żółw\nłąka\nśnieg\nźrebię\n".encode("iso-8859-2"),
        "café\nniño\nété\n".encode() + b"na\xefve\n",
        "café\nniño\nété\n".encode() + b"a\x81\n",
        b"cat\n" * 20_000 + "café\nniño\n".encode() + b"\xff\n",
        b"\xef\xbb\xbfcat\ncaf\xe9\nni\xf1o\n",
    ],
    ids=["latin-2", "stray Latin-1", "stray control", "damaged late", "damaged after a mark"],
)
def test_garbled_words_are_refused(load, content):
    with pytest.raises(FormatError) as raised:
        load(content)
    assert raised.value.option == "encoding"


def test_ascii_needs_no_detector(load, monkeypatch):
    monkeypatch.setitem(sys.modules, "charset_normalizer", None)
    assert list(load("cat\ndog\nhorse\n")) == PETS


def test_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("cafe\u0301".encode())))
    words = lexicon.load("-")
    assert (list(words), words.name) == (["CAFÉ"], None)


@pytest.mark.parametrize(
    ("content", "options", "words"),
    [
        ("dog hound\ncat feline\n", {"column": 1}, "CAT DOG"),
        ("dog ox\ncat emu\n", {"column": "all"}, "CAT DOG EMU OX"),
        ("en,fr\ndog,chien\ncat,chat\n", {"column": "FR"}, "CHAT CHIEN"),
        ("2\ncat/SM\ndog\n", {"stems": True}, "CAT DOG"),
        ("кошка\nпес\n".encode("cp1251"), {"encoding": "cp1251"}, "КОШКА ПЕС"),
    ],
)
def test_an_ambiguous_file_names_the_option_that_settles_it(load, content, options, words):
    with pytest.raises(FormatError, match=r"list\.txt: ") as raised:
        load(content)
    assert [raised.value.option] == list(options)
    assert list(load(content, **options)) == words.split()


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (bytes(range(256)) * 4, {}, "binary"),
        (b"cat\ndog\0\nhorse\nx", {}, "binary"),
        ("cat\n" + "a" * 256, {}, "limit of 255"),
        ("cat,1\ndog,2\n", {"column": 3}, "no column 3"),
        ("cat,1\ndog,2\n", {"column": 0}, "from 1"),
        ("word,n\ndog,2\n", {"column": "mot"}, "word, n"),
        ('word,n\ncat,"1\ndog,2\n', {}, "quotes"),
        ("cat", {"alphabet": "english", "keep_case": True}, "case"),
    ],
)
def test_refusals(load, content, options, cause):
    with pytest.raises(LexiconError, match=cause):
        load(content, **options)


def test_the_limit_applies_after_unpacking(load, monkeypatch):
    monkeypatch.setattr("lexicon._storage.MAX_INPUT_BYTES", 1000)
    with pytest.raises(FormatError, match="too large"):
        load(gzip.compress(b"cat\n" * 1000))


def test_the_report(load):
    words = load("cat\nit's\nParis\nx-ray\nkiwi\nhe's\n", alphabet="spanish", drop_capitalized=True)
    assert list(words) == ["CAT"]
    assert words.skipped == (
        Skipped("apostrophe", 2, "it's"),
        Skipped("capitalized", 1, "Paris"),
        Skipped("hyphen", 1, "x-ray"),
        Skipped("not in the alphabet", 1, "KIWI"),
    )


def test_a_saved_lexicon_is_respelled(tmp_path):
    lexicon.build(["ocho", "kiwi"], alphabet="english").save(tmp_path / "a.lex")
    words = lexicon.load(tmp_path / "a.lex", alphabet="spanish")
    assert list(words.matching("???")) == list(words) == ["OCHO"]


@pytest.mark.parametrize(
    ("name", "alphabet", "folded", "as_written"),
    [
        ("spanish", "spanish", "ARAÑA", "CAMIÓN"),
        ("french", "french", "ELEVE", "ÉLÈVE"),
        ("ngerman", "german", "GRÜSSE", "CAFÉ"),
        ("swedish", "swedish", "SMÖRGÅS", "IDÉ"),
        ("catalan", "catalan", "COL·LEGI", "CAMÍ"),
    ],
)
def test_debian_lists(name, alphabet, folded, as_written):
    path = installed(f"dict/{name}")
    words = lexicon.load(path, alphabet=alphabet)
    assert folded in words.with_prefix(folded)
    assert as_written in lexicon.load(path).with_prefix(as_written)
    assert "title or header" not in [skipped.reason for skipped in words.skipped]


def test_american_english():
    words = lexicon.load(installed("dict/american-english"), drop_capitalized=True)
    assert sum(map(str.isascii, words)) == 63_875
    assert (words.skipped[0].reason, words.skipped[0].count) == ("apostrophe", 29_590)


def test_hunspell():
    path = installed("hunspell/en_US.dic")
    with pytest.raises(FormatError, match="only stems"):
        lexicon.load(path)
    words = lexicon.load(path, stems=True)
    assert ("CAT" in words, "CATS" in words) == (True, False)


def test_marks_for_other_tournament_lists_are_not_part_of_a_word(tmp_path):
    path = tmp_path / "marked.txt"
    path.write_text("AA\nCH#\nDA#\nOK$\nQI\nZAX*\n")
    words = lexicon.load(path)
    assert list(words) == ["AA", "CH", "DA", "OK", "QI"]
    assert [each.example for each in words.skipped] == ["ZAX*"]


def test_a_git_lfs_pointer_is_no_word_list(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("version https://git-lfs.github.com/spec/v1\noid sha256:abc\nsize 123\n")
    with pytest.raises(FormatError, match="Git LFS"):
        lexicon.load(path)


def test_closed_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    with pytest.raises(FormatError, match="closed"):
        lexicon.load("-")


@pytest.mark.parametrize("start", ["3\n007\nb/w\n", "1000\n24/7\nw/o\n", "0\n1\n2\nand/or\n"])
def test_a_list_that_begins_with_numbers_is_not_hunspell(load, start):
    assert list(load(start + "cat\ndog\nhorse\n")) == PETS
