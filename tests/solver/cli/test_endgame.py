from pathlib import Path

import pytest

import lexicon
from solver import Game, Rules, Solver, cgp
from tests.solver.endgame_cases import ONE_IN_BAG

EMPTY_BAG = (
    "7S7/2ROBORANT5/7R4I2/7M4N2/1NEARLIER3D2/7N4U2/2E4T4C2/ROUP2FAHS2T2/2LUVVY1MAWKs2/"
    "1JOBE4ZO4/1AG1I2P2E4/1DIANOIA3TELL/FEs1Y2WIGEON2/I1T4ADO3Q1/G6S1TECHIE ADEEISX/ 379/463 0"
)


def test_a_line(run):
    found = run("endgame", "--cgp", EMPTY_BAG, "--json").json
    assert found["is_exact"]
    shown = run("endgame", "--cgp", EMPTY_BAG).out
    assert f"Proven: your spread changes by {found['spread']:+}" in shown
    assert [move["move"] in shown for move in found["moves"]] == [True] * len(found["moves"])


def test_other_first_moves(run):
    args = "endgame", "--cgp", EMPTY_BAG, "--top", 3, "--move", "pass", "--jobs", 2
    found = run(*args, "--json").json
    spreads = [each["spread"] for each in found["alternatives"]]
    assert (len(spreads), spreads[0], found["alternatives"][-1]["move"]) == (
        4,
        found["spread"],
        "pass",
    )
    assert spreads == sorted(spreads, reverse=True) and found["is_decided"]
    assert all(each["move"] in run(*args).out for each in found["alternatives"])


def test_the_draws_that_lose_and_what_is_proven(run):
    args = "endgame", "--cgp", ONE_IN_BAG, "--candidates", 1, "--move", "N1 LINEAR"
    found, shown = run(*args, "--json").json, run(*args).out
    linear = found["candidates"][1]
    assert found["is_best_proven"] and "Proven: no other move" in shown
    assert sum(each["ways"] for each in linear["losing_draws"]) == linear["losses"] > 0
    assert "N1 LINEAR loses if the bag holds" in shown
    assert all(each["reply"] in shown for each in linear["losing_draws"])
    assert "Not proven that no other" in run(*args, "--seconds", 0).out


def test_it_says_what_it_took_as_known(run):
    line = ONE_IN_BAG.replace("AEILNRR/", "AEILNRR/ADE")
    assert (
        "ADE is taken to be on the other rack" in run("endgame", "--cgp", line, "--seconds", 0).err
    )


def test_one_tile_in_the_bag(run):
    args = ("endgame", "--cgp", ONE_IN_BAG, "--candidates", 2, "--move", "pass", "--seconds", 0)
    found = run(*args, "--json").json
    assert (len(found["candidates"]), found["is_exact"]) == (3, False)
    known = run(*args, "--json", "--other-rack", found["unseen"][:3]).json
    assert {row["wins"] + row["draws"] + row["losses"] for row in known["candidates"]} == {5}
    assert "Wins  Draws  Losses  Proven" in run(*args).out


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ((), "give the position"),
        (("--cgp", "/".join(["15"] * 15) + " AEINRST/ 0/0 0"), "tilewright analyze"),
        (("--cgp", EMPTY_BAG, "--top", 0), "--top"),
        (("--cgp", EMPTY_BAG, "--top", 2, "--candidates", 2), "only one"),
        (("--cgp", ONE_IN_BAG, "--infer"), "needs a game"),
        (("--cgp", EMPTY_BAG, "--seconds", "nan"), "seconds"),
        (("--cgp", EMPTY_BAG, "--other-rack", "ZZ"), "cannot be unseen"),
        (("--cgp", ONE_IN_BAG, "--candidates", 0), "candidates"),
    ],
)
def test_bad_input(run, args, cause):
    assert cause in run("endgame", *args).error


def test_endgame_says_when_it_assumes_the_last_turns(run):
    game = Game(Solver(lexicon.english(), Rules.named("crossplay")), seed=1)
    while game.bag_size:
        game.play(game.solver.best_move(game.position))
    line = cgp.dumps(game.position)
    assert "last turn" in run("endgame", "--cgp", line, "--rules", "crossplay", "--seconds", 0).err


def test_a_typed_board_carries_its_scores(run):
    position = cgp.loads(ONE_IN_BAG)
    expected = run("endgame", "--cgp", ONE_IN_BAG, "--candidates", 1, "--jobs", 1, "--json").json[
        "candidates"
    ]
    command = "endgame", "--board", "board.txt", "--candidates", 1, "--jobs", 1, "--json"
    Path("board.txt").write_text(f"{position.board}\nScore: 397 379\nRack: {position.rack}\n")
    assert run(*command).json["candidates"] == expected
    Path("board.txt").write_text(str(position.board))
    assert (
        run(*command, "--rack", position.rack, "--scores", "397-379").json["candidates"] == expected
    )
    assert "--scores" in run(*command, "--rack", position.rack).err
