import re
from importlib.resources import files

import pytest

import lexicon
from lexicon import _scowl


@pytest.fixture(scope="module")
def english():
    return set(lexicon.english())


@pytest.fixture(scope="module")
def common():
    return set(lexicon.english(common=True))


def test_sizes(english, common):
    assert 250_000 < len(english) < 258_000
    assert 39_000 < len(common) < 43_000


def test_common_words_are_among_the_rest(english, common):
    assert common < english
    assert {"CAT", "QUIZ", "COLOR", "COLOUR"} <= common
    assert "ZYZZYVA" in english - common


def test_words_are_two_or_more_plain_letters(english):
    assert lexicon.english().alphabet == lexicon.Alphabet.named("english")
    assert [word for word in english if not re.fullmatch("[A-Z]{2,}", word)] == []


def test_short_words_are_mended(english):
    assert {"AA", "OK", "EW", "HM", "QI", "PSI", "CWM", "NTH", "TSKTSKS"} <= english
    assert not {"GE", "SE", "YS", "KG", "CS", "LONDON"} & english


def test_covers_nearly_all_of_enable(english, enable):
    assert len(english.intersection(enable)) / len(enable) > 0.996


def test_the_notice_ships_with_the_lists():
    notice = (files("lexicon") / "_data" / "SCOWL-NOTICE.txt").read_text(encoding="utf-8")
    assert "Kevin Atkinson" in notice
    assert "Permission to use, copy, modify, distribute and sell" in notice


def test_the_script_picks_by_level_spelling_and_shape(tmp_path):
    for spelling in _scowl.SPELLINGS:
        (tmp_path / f"{spelling}-words.10").touch()
    (tmp_path / "english-words.35").write_bytes(b"a\ncat\ncat's\ncaf\xe9\nkg\nnth\nse\nParis\n")
    (tmp_path / "british-words.80").write_bytes(b"gaol\n")
    (tmp_path / "english-words.95").write_bytes(b"obscure\n")
    (tmp_path / "canadian-words.10").write_bytes(b"toque\n")
    lists = _scowl.word_lists(tmp_path)
    assert lists["common"] == {"CAT", "NTH"}
    assert lists["english"] == {"CAT", "NTH", "GAOL", *_scowl.FILED_ELSEWHERE.split()}


def test_the_script_names_a_folder_without_scowl(tmp_path, capsys):
    assert _scowl.main([str(tmp_path)]) == 2
    assert str(tmp_path) in capsys.readouterr().err
