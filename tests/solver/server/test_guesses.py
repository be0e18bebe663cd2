"""The assistant's route."""

import pytest

TARES = {"guess": "TARES", "reply": "...G."}


def test_it_answers_as_the_command_does(server):
    found = server.ask("/guesses", clues=[TARES], text="indol 🟨⬛⬛⬛🟩", listed=2, top=3)
    assert found["clues"] == [TARES, {"guess": "INDOL", "reply": "Y...G"}]
    assert (found["remaining"], found["words"]) == (6, ["LIBEL", "PIXEL"])
    assert (len(found["best"]), found["guesses_left"]) == (3, 4)
    struck = server.ask("/guesses", clues=found["clues"], exclude=["libel"])
    assert struck["best"][0]["guess"] == "PIXEL"


def test_several_boards_and_other_games(server):
    found = server.ask("/guesses", boards=2, text="crane GGGGG ....Y pixel GGG.G")
    assert [board["is_solved"] for board in found["boards"]] == [True, False]
    assert found["slips"][0] == {"guess": 2, "board": 2, "meant": "GGGGG"}
    assert server.ask("/guesses", game="mastermind", text="1123 1,2")["remaining"] == 84


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"text": "crane G..Y"}, "needs 5 marks"),
        ({"boards": 9}, "boards"),
        ({"game": "jotto", "mode": "hard"}, "hard mode"),
        ({"length": 50}, "no such word"),
    ],
)
def test_refusals_name_the_cause(server, asked, cause):
    assert cause in server.refusal(422, "/guesses", **asked)
