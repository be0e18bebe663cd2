from pathlib import Path

import pytest

GAME = "#player1 ann Ann\n#player2 bob Bob\n>ann: DINNVWY 8D WINDY +32 32\n#rack2 AEGILOT\n"


@pytest.fixture(autouse=True)
def _record(run):
    Path("game.gcg").write_text(GAME)


def test_chances_beside_their_priors(run):
    found = run("infer", "game.gcg", "--top", 3, "--tiles", "nv", "--json").json
    assert (found["size"], found["is_complete"], len(found["leaves"])) == (2, True, 3)
    blank = next(each for each in found["tiles"] if each["tile"] == "?")
    assert 0 < blank["prior"] == pytest.approx(1 - 86 / 88 * 85 / 87)
    assert found["asked"][0]["tiles"] == "NV" and found["asked"][0]["chance"] > 0
    shown = run("infer", "--gcg", "game.gcg", "--turn", 2).out
    assert "kept 2 tiles" in shown and f"{blank['chance']:.1%}" in shown


def test_the_first_turn_tells_nothing(run):
    assert "tells nothing more" in run("infer", "game.gcg", "--turn", 1).out


def test_a_simulation_can_use_it(run):
    args = "simulate", "--gcg", "game.gcg", "--iterations", 8, "--seed", 1, "--json"
    assert run(*args, "--infer").json["candidates"] != run(*args).json["candidates"]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ((), "give one game record"),
        (("game.gcg", "--turn", 9), "from 1 to 2"),
        (("game.gcg", "--tiles", "A1"), "not a tile"),
        (("game.gcg", "--top", -1), "0"),
    ],
)
def test_bad_input(run, args, cause):
    assert cause in run("infer", *args).error


def test_without_whole_leaves_the_tiles_are_still_shown(run):
    shown = run("infer", "game.gcg", "--top", 0).out
    assert "Holding" in shown and "Whole leave" not in shown and "nothing more" not in shown
