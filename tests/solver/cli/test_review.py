from pathlib import Path

import pytest

from solver import gcg

GAME = "#player1 ann Ann\n#player2 bob Bob\n>ann: AEINRST 8G AT +4 4\n>bob: OX 9G XO +29 29\n"


@pytest.fixture
def review(run):
    Path("game.gcg").write_text(GAME)
    return lambda *args: run("review", "game.gcg", "--iterations", 64, *args)


def test_text_puts_the_mistakes_first(review):
    out = review().out
    assert out.startswith("Largest mistakes")
    assert "the rack is only partly known; phony XO" in out


def test_json_and_files(review):
    found = review("--json", "--html", "out.html", "--gcg", "out.gcg").json
    assert found["mistakes"] == [1]
    assert [turn["method"] for turn in found["turns"]] == ["simulation", None]
    assert [player["phonies"] for player in found["players"]] == [0, 1]
    assert found["turns"][0]["best"] in Path("out.html").read_text(encoding="utf-8")
    assert found["turns"][0]["best"] in gcg.load("out.gcg").events[0].notes[0]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--html", "game.gcg"], "overwrite the game record"),
        (["--gcg", "./game.gcg"], "overwrite the game record"),
        (["--gcg", "out", "--html", "out"], "overwrite the page"),
        (["--html", "nowhere/out.html"], "folder that exists"),
        (["--seconds", "nan"], "seconds must be"),
    ],
)
def test_bad_input(review, args, cause):
    assert cause in review(*args).error
    assert Path("game.gcg").read_text() == GAME
