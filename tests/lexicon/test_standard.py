import re
from base64 import b64decode
from importlib.resources import files

import pytest

import lexicon
from lexicon import _scowl

# Encoded, so that nobody has to read them: every kind, with inflections and other spellings.
ENCODED = """
TklHR0VSIE5JR0dFUlMgTklHR0FaIERBUktJRSBLSUtFIEtJS0VTIFNQSUMgU1BJS1MgV0VUQkFDS1MgV09QIERBR09FUyBH
T09LIFNRVUFXUyBSRURTS0lOIEdZUFBFRCBKRVdFRCBHT1lJTSBQQVBJU1QgU0hJS1NBIEZBR0dPVCBGQUdHT1RTIEZBR1Mg
UE9PRlRFUiBMRVNCTyBIT01PUyBUUkFOTlkgVFJBTk5JRVMgU0hFTUFMRSBDVU5UUyBTTFVUVElTSCBTUEFaIFNQQVpaRUQg
TU9OR09MT0lEIFNQQVNUSUNTIEhPTktJRVMgUElDS0FOSU5OWSBQSUNDQU5JTk5JRVMgQ09PTElFUw==
"""
SLURS = b64decode(ENCODED).decode().split()


def bundled(name):
    return lexicon.load(str(files("lexicon") / "_data" / f"{name}.lex"))


@pytest.fixture(scope="module")
def standard():
    return set(bundled("standard"))


@pytest.fixture
def scowl(tmp_path):
    for spelling in _scowl.SPELLINGS:
        (tmp_path / f"{spelling}-words.10").touch()
    return tmp_path


def picked(folder):
    return _scowl.standard(folder) - _scowl.choices("added") - _scowl.choices("inflections")


def test_size_and_shape(standard):
    assert 115_000 < len(standard) < 125_000
    assert bundled("standard").alphabet == lexicon.Alphabet.named("english")
    assert [word for word in standard if not re.fullmatch("[A-Z]{2,}", word)] == []


@pytest.mark.parametrize(
    "words",
    [
        "CAFE CAFES CLICHE CLICHES ENTREE JALAPENO",
        "APP APPS INTRO INTROS ADMIN TECH EMAIL SELFIE VLOGGING",
        "GREY DONUT AXE DREAMT SNUCK FIBRE",
        "AA EW OK QI QIS ZA ZAS CWM NTH ZAXES",
    ],
)
def test_has_the_words_that_players_expect(standard, words):
    assert set(words.split()) - standard == set()


def test_lacks_what_games_reject(standard):
    assert not {"ZO", "AEQ", "JA", "OO", "KG", "CSC", "KCAL", "QUO", "LONDON"} & standard


def test_holds_no_slurs(standard):
    # Failures give positions and digests, to keep the words out of logs.
    assert [number for number, word in enumerate(SLURS) if word in standard] == []
    assert _scowl.choices("slurs") & set(map(_scowl.digest, standard)) == set()


def test_keeps_innocent_words_that_look_like_slurs(standard):
    assert {"SPADE", "SPICE", "SNIGGER", "SQUAWK", "GYPSUM", "JEWEL", "RETARDANT"} <= standard


def test_the_script_filters_slurs(scowl):
    (scowl / "english-words.10").write_text("\n".join(["cat", *SLURS]).lower())
    found = picked(scowl)
    assert ("CAT" in found, len(found)) == (True, 1)


def test_the_choices_agree_with_each_other_and_the_list(standard):
    added = _scowl.choices("added") | _scowl.choices("inflections")
    removed = _scowl.choices("removed")
    assert added <= standard
    assert not removed & standard
    assert not _scowl.choices("slurs") & set(map(_scowl.digest, added | removed))
    assert all(re.fullmatch("[0-9A-F]{16}", each) for each in _scowl.choices("slurs"))


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_the_script_picks_by_size_and_spelling_and_folds_accents(scowl, encoding):
    for name, text in {
        "english-words.70": "a\ncafé\ncat's\nkg\noo\nParis\n",
        "english-words.80": "obscure\n",
        "english-abbreviations.10": "dept\n",
        "variant_2-words.60": "grey\n",
        "variant_2-words.70": "rarely\n",
        "british-words.35": "fibre\n",
        "british-words.40": "gaol\n",
    }.items():
        (scowl / name).write_text(text, encoding=encoding)
    assert picked(scowl) == {"CAFE", "GREY", "FIBRE"}


@pytest.mark.skipif(not _scowl.DEBIAN_FOLDER.is_dir(), reason="SCOWL is not installed")
def test_the_script_makes_the_bundled_lists():
    for name, words in _scowl.word_lists(_scowl.DEBIAN_FOLDER).items():
        assert len(words ^ set(bundled(name))) == 0, name
