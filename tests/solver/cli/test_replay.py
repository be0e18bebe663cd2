from pathlib import Path

import pytest

GAME = """#player1 ann Ann \x1b[31m<b>
#player2 bob Bob
>ann: DINNVWY 8D WINDY +32 32
>bob: ADEEGIL 7C GALE +18 18
"""


@pytest.fixture
def game(tmp_path):
    path = tmp_path / "game.gcg"
    path.write_text(GAME, encoding="utf-8")
    return path


def test_json(run, game):
    found = run("replay", game, "--json").json
    assert (found["final_scores"], found["plays"]) == ([32, 18], 2)
    assert found["mismatches"] == [
        {"turn": 2, "index": 1, "field": "points", "recorded": 18, "expected": 16}
    ]


def test_text(run, game):
    out = run("replay", game).out
    assert "Turn 2, 7C GALE: the points should be 16, not 18." in out
    assert "\x1b" not in out


def test_html(run, game, tmp_path):
    assert run("replay", game, "--html", "game.html").status == 0
    assert "GALE" in (tmp_path / "game.html").read_text(encoding="utf-8")
    assert "overwrite" in run("replay", game, "--html", game).error
    assert game.read_text(encoding="utf-8") == GAME


def test_typed_rules_override_the_files(run, game):
    game.write_text("#tilewright-rules wwf\n" + GAME, encoding="utf-8")
    assert run("replay", game, "--json").json["rules"] == "wwf"
    assert run("replay", game, "--json", "--rules", "scrabble").json["rules"] == "scrabble"


def test_real_records_that_need_care(run, data):
    assert "--rules" in run("replay", data / "gcg" / "polish_endgame.gcg").error
    weird = run("replay", data / "gcg" / "name_weird_encoding_with_header.gcg", "--json")
    assert "ISO8859-6" in weird.err
    assert weird.json["players"][0] == "césar"


def test_best_at_a_turn(run, game, tmp_path):
    (tmp_path / "words.txt").write_text("gale\nwindy\n")
    found = run("best", "--gcg", game, "--turn", 2, "--lexicon", "words.txt", "--json").json
    assert found["cgp"] == "15/15/15/15/15/15/15/3WINDY7/15/15/15/15/15/15/15 ADEEGIL/ 0/32 0"


def test_bad_input(run, game):
    assert "from 1 to 3" in run("best", "--gcg", game, "--turn", 9).error
    assert "no rack" in run("best", "--gcg", game).error
    assert "--gcg FILE" in run("best", "--turn", 1).error
    assert "only one" in run("best", "--gcg", game, "--board", game).error
    assert "missing.gcg" in run("replay", "missing.gcg").error
    game.write_text(GAME + ">ann: oops", encoding="utf-8")
    assert "game.gcg: line 5" in run("replay", game).error


@pytest.mark.parametrize(
    ("command", "option"), [("replay", "--html"), ("review", "--html"), ("review", "--gcg")]
)
def test_an_output_never_replaces_the_rules(run, command, option):
    rules = Path("mine.toml")
    rules.write_text('extends = "scrabble"\n')
    Path("game.gcg").write_text("#player1 a A\n#player2 b B\n>a: DINNVWY 8D WINDY +32 32\n")
    assert "overwrite the rules" in run(command, "game.gcg", "--rules", rules, option, rules).error
    assert rules.read_text() == 'extends = "scrabble"\n'


def test_a_tile_that_the_rules_lack_points_to_the_flag(run):
    Path("game.gcg").write_text("#player1 a A\n#player2 b B\n>a: Ż - +0 0\n", encoding="utf-8")
    assert run("replay", "game.gcg").error.endswith("--rules")
