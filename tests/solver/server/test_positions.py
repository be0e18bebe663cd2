"""Questions about positions and words."""

import json
from contextlib import ExitStack, suppress

import httpx
import pytest

from solver._cli import main
from solver._server.jobs import MOST_JOBS

EMPTY = "/".join(["15"] * 7)
CAT = f"{EMPTY}/6CAT6/{EMPTY}"
MIDDLE = f"{CAT} AEINRS?/ 0/10 0"


@pytest.fixture
def printed(capsys):
    def printed(*args):
        main([*args, "--json"])
        return json.loads(capsys.readouterr().out)

    return printed


def test_every_route_is_typed(server):
    paths = server.get(f"{server.url}openapi.json")["paths"]
    assert {"/api/analysis", "/api/games", "/api/games/{id}", "/api/games/{id}/moves"} <= set(paths)
    for path, routes in paths.items():
        for route in routes.values():
            assert "4XX" in route["responses"], path
            for content in route["responses"].get("200", {}).get("content", {}).values():
                assert content["schema"], path


@pytest.mark.parametrize(("by", "key"), [("score", "plays"), ("equity", "moves")])
def test_plays_are_those_of_the_command(server, printed, by, key):
    found = server.ask("plays", cgp=MIDDLE, by=by, top=25)
    expected = printed("best", "--cgp", MIDDLE, "--by", by, "--top", "25")
    assert len(found[key]) == 25
    assert {name: found[name] for name in expected} == expected


def late_position(server, bag_size):
    """From the first game that comes to a bag of that size."""
    for seed in range(50):
        game = server.ask("games", seed=seed, opponent="greedy")
        while game["bag_size"] > bag_size:
            move = server.ask("plays", cgp=game["cgp"], by="equity", top=1)["moves"][0]["move"]
            game = server.ask(f"games/{game['id']}/moves", move=move)
        if game["bag_size"] == bag_size and not game["is_over"]:
            return game["cgp"]
    raise AssertionError("no game had that bag")


@pytest.mark.parametrize(
    ("bag_size", "method"), [(86, "simulation"), (2, "pre_endgame"), (0, "endgame")]
)
def test_an_analysis_has_the_keys_of_the_command(server, printed, bag_size, method):
    cgp = late_position(server, bag_size)
    found = server.ask("analysis", cgp=cgp, seconds=0.2)
    expected = printed("analyze", "--cgp", cgp, "--seconds", "0.2")
    assert found["method"] == expected["method"] == method
    assert set(found) >= set(expected)
    assert {key for each in found["candidates"] for key in each} >= set(expected["candidates"][0])
    assert server.ask("check", cgp=cgp, move=found["candidates"][0]["move"])["is_legal"]


def test_an_analysis_streams_as_it_improves(server):
    asked = {"cgp": MIDDLE, "seconds": 1.5, "candidates": 100, "seed": 1}
    with server.client.stream("POST", "analysis/stream", json=asked) as response:
        lines = [json.loads(line) for line in response.iter_lines()]
    assert [line["is_final"] for line in lines] == [False] * (len(lines) - 1) + [True]
    assert lines[0]["iterations"] < lines[-1]["iterations"]


def test_jobs_are_bounded_and_end_with_their_clients(start):
    server = start()
    endless = {"cgp": late_position(server, 6), "seconds": 60}

    for _ in range(2):
        with suppress(httpx.ReadTimeout):
            server.client.post("analysis", json=endless, timeout=0.3)
        with ExitStack() as clients:
            for _ in range(MOST_JOBS):
                stream = server.client.stream("POST", "analysis/stream", json=endless)
                assert clients.enter_context(stream).status_code == 200
            assert "limit" in server.refusal(429, "analysis", **endless)
            assert server.ask("plays", cgp=MIDDLE)["plays"]


def test_a_move_is_checked(server):
    legal = server.ask("check", cgp=MIDDLE, move="8g cats")
    assert (legal["is_legal"], legal["move"]["move"], legal["move"]["score"]) == (
        True,
        "8G CATS",
        6,
    )
    phony = server.ask("check", cgp=MIDDLE, placements=[{"row": 7, "col": 9, "tile": "N"}])
    assert (phony["is_legal"], phony["unknown_words"]) == (False, ["CATN"])
    assert "standard" in phony["reason"]
    assert not server.ask("check", cgp=MIDDLE, move="8G CATZ")["is_legal"]
    assert server.ask("check", cgp=MIDDLE, move="1A SEA")["move"] is None


def test_a_word_can_be_struck_out(server):
    def words(**more):
        return {play["word"] for play in server.ask("plays", rack="ACT", top=99, **more)["plays"]}

    assert words() - words(exclude=["cat"]) == {"CAT"}
    assert not server.ask("check", move="8G CAT", exclude=["cat"])["is_legal"]


def test_the_other_rack_of_a_cgp_is_not_used_unasked(server):
    found = server.ask("analysis", cgp=f"{CAT} AEINRS?/QVVWWXZ 0/10 0", seconds=0)
    assert "other_rack" in found["notes"][0]


@pytest.mark.parametrize(
    ("route", "asked", "key", "expected"),
    [
        ("check", {"words": ["cat", "catz"]}, "words", {"CAT": True, "CATZ": False}),
        ("match", {"pattern": "C?T", "lexicon": "common"}, "words", ["CAT", "COT", "CUT"]),
        ("anagram", {"tiles": "tac"}, "words", ["ACT", "CAT"]),
        ("from", {"tiles": "tac", "min_length": 3, "top": 1}, "count", 2),
        ("similar", {"word": "quizzez"}, "words", ["QUIZZED", "QUIZZER", "QUIZZES"]),
        ("hooks", {"word": "quilt"}, "back", ["S"]),
    ],
)
def test_word_queries(server, route, asked, key, expected):
    assert server.ask(f"words/{route}", **asked)[key] == expected


@pytest.mark.parametrize(
    ("route", "asked", "cause"),
    [
        ("analysis", {"cgp": "15/15"}, "CGP"),
        ("analysis", {"cgp": MIDDLE, "seconds": 61}, "seconds"),
        ("analysis/stream", {"cgp": f"{CAT} / 0/0 0"}, "rack"),
        ("plays", {"rack": "A1"}, "1"),
        ("plays", {"rack": "?????AB", "rules": "super"}, "blanks"),
        ("plays", {"rack": "A", "top": 0}, "top"),
        ("plays", {"rak": "A"}, "rak"),
        ("plays", {"rack": "A", "lexicon": "/usr/share/dict/words"}, "no word list is named"),
        ("plays", {"rack": "A", "rules": "../pyproject.toml"}, "scrabble"),
        ("check", {"placements": [{"row": 0, "col": 0, "tile": "A"}], "move": "pass"}, "not both"),
        ("words/match", {"pattern": "[AB"}, "["),
    ],
)
def test_a_refusal_names_its_cause(server, route, asked, cause):
    assert cause in server.refusal(422, route, **asked)


@pytest.mark.parametrize("body", [b"{", b"\xff", b'{"rack": "\\ud800"}', b"[" * 100_000])
def test_broken_json_is_refused(server, body):
    response = server.client.post(
        "plays", content=body, headers={"Content-Type": "application/json"}
    )
    assert response.status_code in (400, 422)
    assert response.json()["detail"]
