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


def test_a_mistake_is_explained(review):
    out = review().out
    assert "8G AT scores 4 and keeps EINRS" in out and "the reply averages" in out


def test_many_games_are_summed_up_and_written_to_folders(review, run):
    Path("club").mkdir()
    Path("club/other.GCG").write_text(GAME.replace("Bob", "Cy"))
    found = review("club", "--jobs", 2, "--html", "pages", "--gcg", "noted", "--json").json
    assert [each["file"] for each in found["games"]] == ["game.gcg", str(Path("club/other.GCG"))]
    assert [(each["name"], each["games"], each["mistakes"]) for each in found["players"]] == [
        ("Ann", 2, 2),
        ("Bob", 1, 0),
        ("Cy", 1, 0),
    ]
    assert {path.name for path in Path("pages").iterdir()} == {"game.html", "other.html"}
    assert gcg.load("noted/other.gcg").players == ("Ann", "Cy")
    assert "Each player" in review("club", "--jobs", 1).out
    assert "overwrite the game record" in review("club", "--gcg", ".").error
    assert "one name" in review("noted", "--html", "pages").error
    assert "no .gcg files" in run("review", "pages").error
