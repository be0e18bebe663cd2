"""Targets, guesses and clues as people save and type them, and Ctrl-C."""

import os
import signal
from pathlib import Path

import pytest

from solver import SolverError, guessing
from solver._cli.guess.lists import read_list
from solver._support import budget

CODES = ["4321", "0112", "5566"]


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "list.txt").write_bytes(text.encode())
        return read_list(str(tmp_path / "list.txt"))

    return read


@pytest.mark.parametrize(
    "text",
    [
        "code\n4321\n0112\n5566\n",
        "pegs\n4321\n0112\n5566\n",
        "My 3 codes, 2025\n\nSecret:\n-----\n4321\n0112 # easy\n5566\nTotal\n",
        '\ufeffsep=;\r\nid;Code;level\r\n1;"4321";easy\r\n2;="0112";hard\r\n3;5566;easy\r\n;;\r\n',
        "a,b,c,d\n4,3,2,1\n0,1,1,2\n5,5,6,6\n",
        "code\n4321.0\n0112.0\n5566.0\n",
        "4321, 0112, 5566",
        '["4321", "0112", "5566"]',
    ],
)
def test_codes(read, text):
    assert read(text) == CODES


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ABBA\nA1B2\n12AB\nBAAB\n1122\n", "ABBA A1B2 12AB BAAB 1122"),
        ("code\nRGBY\nRRGG\n", "RGBY RRGG"),
        ("Guess\ntight\ncrane\n", "TIGHT CRANE"),
        ("guess\ntight\ncrane\n", "GUESS TIGHT CRANE"),
        ("word,count\ntight,12\ncrane,3\n", "TIGHT CRANE"),
        ("tight\ncrane\n2025\n", "TIGHT CRANE"),
        ("sır\nsir\nbir\n", "SIR SİR BİR"),
    ],
)
def test_headings_and_letters(read, text, expected):
    assert read(text) == expected.split()


def test_columns_of_numbers_need_a_heading(run):
    Path("codes.csv").write_text("1,4321\n2,1122\n")
    outcome = run("guess", "openers", "--game", "mastermind", "--targets", "codes.csv")
    assert "which column" in outcome.error


def test_eszett_is_one_letter(run):
    Path("targets.txt").write_text("süßes\nstoßt\nkatze\n", "utf-8")
    Path("guesses.txt").write_text("weiße\n", "cp1252")
    lists = "--targets", "targets.txt", "--guesses", "guesses.txt"
    found = run("guess", "tree", *lists, "--first", "weiße", "--json").json
    assert (found["targets"], found["guesses"], found["first"]) == (3, 4, "WEIẞE")


def test_clues_are_spelled_like_the_list():
    def read_clues(text, *targets):
        return guessing.assistant(targets).advise(text, top=0).history

    assert read_clues("stoßt G..Y.", "katze") == (("STOẞT", "G..Y."),)
    assert read_clues("sir G.. sır GG.", "BİR") == (("SİR", "G.."), ("SIR", "GG."))
    with pytest.raises(SolverError, match="combining marks"):
        read_clues("a" + "\u0301\u0323" * 40_000, "katze")


@pytest.mark.parametrize("command", [["openers"], ["tree", "--search", "exact", "--out", "t.json"]])
@pytest.mark.usefixtures("ctrl_c")
def test_ctrl_c_ends_the_work_and_leaves_no_temporary_file(run, monkeypatch, command):
    monkeypatch.setattr(budget, "wait", lambda *_: signal.raise_signal(signal.SIGINT))
    outcome = run("guess", *command)
    assert (outcome.status, outcome.out, os.listdir()) == (130, "", [])
