import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from solver import Board, Rules

WORKED = (
    "15/15/15/15/15/14B/11TOUR/1G5BE1C3I/1A2M3N1HEARD/1VIRULeNT1I3L/1E2S3E1L3E/"
    "4E3RED3S/4S5R4/10E4/10N4 ABCHKNQ/ 0/0 0"
)
CAT = "15/15/15/15/15/15/15/6CAT6/15/15/15/15/15/15/15 S/ 0/0 0"


@pytest.fixture
def best(run):
    Path("words.txt").write_text("cat\ncats\nscat\nat\nas\n")
    return lambda *args: run("best", "--lexicon", "words.txt", *args)


def moves(outcome):
    return [(play["move"], play["score"]) for play in outcome.json["plays"]]


def test_the_worked_position(run, data):
    enable = data / "words" / "enable1.txt"
    outcome = run("best", "--cgp", WORKED, "--rules", "wwf", "--lexicon", enable, "--json")
    assert (outcome.json["count"], len(outcome.json["plays"])) == (400, 10)
    play = outcome.json["plays"][0]
    assert (play["move"], play["score"], play["leave"]) == ("8D BACKBENCH", 132, "Q")
    assert [cross["word"] for cross in play["cross_words"]] == ["AMUSES", "THE"]
    assert play["placements"][0] == {"row": 7, "col": 3, "tile": "B", "is_blank": False}


def test_the_bundled_list_is_the_default(run):
    outcome = run("best", "--cgp", WORKED, "--rules", "wwf")
    assert "8D BACKBENCH    132  Q" in outcome.out
    assert "(B)(A)(C)(K) B  E (N) C (H)" in outcome.out


def test_the_rack_comes_from_the_cgp_unless_given(best):
    assert moves(best("--cgp", CAT, "--json"))[:2] == [("8F SCAT", 6), ("8G CATS", 6)]
    assert best("--cgp", CAT, "--rack", "ta", "--json").json["rack"] == "AT"


@pytest.mark.parametrize("rack", ["CA?", "ca_", "*aC"])
def test_ways_to_type_a_rack(best, rack):
    assert moves(best("--rack", rack, "--top", 1, "--json")) == [("8F CAt", 8)]


def test_top_zero_lists_every_play(best):
    document = best("--rack", "CATS", "--top", 0, "--json").json
    assert len(document["plays"]) == document["count"] == 30


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_board_from_a_file_or_a_pipe(best, monkeypatch, encoding):
    grid = str(Board(Rules.named("scrabble")).after("8G CAT")).encode(encoding)
    Path("board.txt").write_bytes(grid)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(grid)))
    expected = best("--cgp", CAT, "--json").json
    assert best("--board", "board.txt", "--rack", "S", "--json").json == expected
    assert best("--board", "-", "--rack", "S", "--json").json == expected


def test_rules_from_a_file(best):
    Path("mine.toml").write_text(Rules.named("wwf").dumps())
    from_file = best("--cgp", CAT, "--rules", "mine.toml", "--json")
    assert moves(from_file) == moves(best("--cgp", CAT, "--rules", "wwf", "--json"))
    assert moves(from_file) != moves(best("--cgp", CAT, "--json"))


def test_the_environment_sets_the_word_list(run, monkeypatch):
    Path("mine.txt").write_text("zzq\nqz\n")
    monkeypatch.setenv("TILEWRIGHT_LEXICON", "mine.txt")
    assert {p["word"] for p in run("best", "--rack", "QZ", "--json").json["plays"]} == {"QZ"}


def test_a_word_list_is_read_in_the_alphabet_of_the_rules(run):
    Path("es.txt").write_text("ocho\n")
    spanish = ("best", "--rules", "scrabble-es", "--lexicon", "es.txt", "--json", "--rack")
    assert run(*spanish, "[CH]OO").json["count"] == 6
    assert run(*spanish, "CHOO").json["count"] == 0


def test_the_english_list_under_other_rules_gets_a_notice(run):
    assert "--lexicon" in run("best", "--rack", "CAT", "--rules", "scrabble-fr", "--json").err
    assert run("best", "--rack", "CAT", "--rules", "wwf", "--json").err == ""


def test_a_list_with_no_usable_word_is_refused(run):
    Path("empty.txt").write_text("")
    assert "empty.txt" in run("best", "--rack", "AT", "--lexicon", "empty.txt").error


def test_surplus_tiles_get_a_notice(best):
    assert "extra: Z" in best("--rack", "ZZ").err


def test_no_play_is_not_an_error(best):
    outcome = best("--rack", "Q")
    assert outcome.status == 0
    assert "no play" in outcome.out


def test_no_color(best, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm-256color")
    assert "\x1b[" in best("--rack", "CAT").out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in best("--rack", "CAT").out


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ((), "--rack"),
        (("--rack", "AB1"), "1"),
        (("--rack", "ABCDEFGHI"), "9"),
        (("--rack", "A", "--top", "-1"), "--top"),
        (("--rack", "A", "--rules", "scrable"), "scrabble"),
        (("--rack", "A", "--rules", "absent.toml"), "absent.toml"),
        (("--rack", "A", "--lexicon", "absent.txt"), "absent.txt"),
        (("--rack", "A", "--board", "words.txt"), "line 1"),
        (("--rack", "A", "--board", "\x1b[2J"), r"\x1b[2J"),
        (("--cgp", CAT, "--board", "words.txt"), "only one of"),
        (("--cgp", "15/15 A/ 0/0 0"), "rows"),
    ],
)
def test_bad_input_gets_one_line(best, args, cause):
    assert cause in best(*args).error


def test_json_does_not_load_rich(best):
    command = [sys.executable, "-X", "importtime", "-m", "solver", "best", "--json"]
    done = subprocess.run(
        [*command, "--lexicon", "words.txt", "--rack", "AT"], capture_output=True, text=True
    )
    assert json.loads(done.stdout)["count"] == 4
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert "rich" not in imported
