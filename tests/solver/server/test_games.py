"""Games against the computer, records of other games, and their reviews."""

import json
import re
import runpy
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import lexicon
from solver import Game, gcg

DOCS = Path(__file__).parents[3] / "docs"


def after_best(server, game):
    move = server.ask("plays", cgp=game["cgp"], by="equity", top=1)["moves"][0]["move"]
    return server.ask(f"games/{game['id']}/moves", move=move, version=game["version"])


def test_the_bot_of_the_manual_plays_a_whole_game(start, tmp_path, monkeypatch, capsys):
    server, bot = start(), tmp_path / "bot.py"
    text = (DOCS / "http-api.md").read_text(encoding="utf-8")
    bot.write_text(re.search(r"```python\n(.*?)```", text, re.DOTALL)[1])
    assert len(bot.read_text().splitlines()) <= 30
    monkeypatch.setattr(sys, "argv", [str(bot), server.url])
    monkeypatch.setenv("no_proxy", "*")
    runpy.run_path(bot)
    (record,) = map(gcg.load, server.games.glob("*.gcg"))
    assert record.is_over
    assert not record.mismatches
    assert min(record.final_scores) > 200
    assert str(list(record.final_scores)) in capsys.readouterr().out


def test_a_game_is_dealt_as_the_library_deals_it(server):
    game = server.ask("games", opponent="equity", seed=1)
    assert game["rack"] == str(Game(lexicon.named("standard"), seed=1).position.rack)
    game = after_best(server, game)
    assert [event["player"] for event in game["events"]] == [0, 1]
    assert server.get(f"games/{game['id']}") == game
    assert server.get("games")[0]["id"] == game["id"]


def test_hidden_tiles_are_never_sent(server):
    game = server.ask("games", seed=987_654_321)
    for _ in range(3):
        game = server.ask(f"games/{game['id']}/moves", move="-" + game["rack"][0])
    route, record = f"games/{game['id']}", gcg.load(server.games / f"{game['id']}.gcg")
    hidden = {str(turn.rack) for turn in record.turns if turn.player and len(turn.move.spent) < 7}
    hidden |= {str(record.racks[1]), "987654321"}
    answers = [
        game,
        server.get("games"),
        server.client.get(f"{route}/gcg").text,
        server.ask("reviews", id=game["id"], iterations=5),
        server.refusal(404, f"records/{game['id']}", "GET"),
        server.refusal(404, f"records/{game['id']}/gcg", "GET"),
        server.ask(f"{route}/undo"),
    ]
    assert len(hidden) > 2
    assert [each for each in hidden if each in json.dumps(answers)] == []


def test_an_illegal_move_changes_nothing(server):
    game = server.ask("games", seed=1)
    for move, cause in [("8H ZAP", "Z"), ("8H DNR", "standard"), ("1A AND", "H8"), ("x", "x")]:
        assert cause in server.refusal(422, f"games/{game['id']}/moves", move=move)
    assert server.get(f"games/{game['id']}") == game


def test_two_tabs_cannot_overwrite_each_other(start):
    servers = start(), start()
    game = servers[0].ask("games", seed=1)

    def move(number):
        asked = {"move": f"-{game['rack'][number % 7]}", "version": game["version"]}
        return servers[number % 2].client.post(f"games/{game['id']}/moves", json=asked)

    with ThreadPoolExecutor(8) as pool:
        responses = sorted(pool.map(move, range(8)), key=lambda each: each.status_code)
    assert [each.status_code for each in responses] == [200] + [409] * 7
    assert servers[1].get(f"games/{game['id']}") == responses[0].json()


def test_a_game_survives_a_kill_with_the_same_draws(start):
    first = start()
    game, twin = (after_best(first, first.ask("games", seed=5)) for _ in range(2))
    twin = after_best(first, twin)
    first.process.kill()
    second = start()
    assert second.get(f"games/{game['id']}") == game
    assert after_best(second, game) == twin | {"id": game["id"]}


def test_undo_takes_back_the_reply_too(server):
    game = server.ask("games", seed=1)
    route = f"games/{game['id']}"
    assert "no move" in server.refusal(422, f"{route}/undo")
    after_best(server, game)
    assert server.ask(f"{route}/undo") | {"notes": []} == game


def test_challenges(server):
    game = server.ask("games", seed=1, challenge="double")
    route = f"games/{game['id']}"
    game = server.ask(f"{route}/moves", move="8H DNR")
    assert [event["kind"] for event in game["events"][:2]] == ["play", "withdrawn"]
    while not game["can_challenge"]:
        game = after_best(server, game)
    game = server.ask(f"{route}/challenge")
    assert (game["events"][-2]["player"], game["events"][-2]["kind"]) == (0, "pass")
    assert game["notes"] == ["that play is valid, by the standard list"]


@pytest.mark.parametrize("opponent", ["gentle", "random", "greedy", "expert"])
def test_every_level_replies(server, opponent):
    game = after_best(server, server.ask("games", seed=1, opponent=opponent))
    assert (game["players"][1], game["turns"]) == (opponent, 2)


def test_a_broken_file_is_named_and_left(start):
    server = start()
    (server.games / "broken.gcg").write_text(">who: 8H\n")
    assert server.get("games") == server.get("records") == []
    assert str(server.games) not in server.refusal(422, "records/broken", "GET")
    assert (server.games / "broken.gcg").read_text() == ">who: 8H\n"


def test_a_record_is_kept_corrected_and_exported(server):
    name = '<b>Zoë</b> "x"'
    route = f"records/{server.ask('records', players=[name, 'Bo'])['id']}"
    server.ask(f"{route}/moves", move="8g cat", rack="acterss")
    record = server.ask(f"{route}/moves", move="8G CATZ", note="Bold.\n#lexicon none")
    assert (record["scores"], record["rack"], record["bag_size"]) == ([10, 15], "ERSS", 82)
    assert record["notes"] == ["recorded, but the standard list lacks CATZ"]
    assert "changed" in server.refusal(409, f"{route}/moves", move="--", version="old")
    assert server.ask(f"{route}/moves", move="--")["scores"] == [10, 0]
    record = server.ask(f"{route}/turns/1", "PATCH", move="8G HAT", rack="")
    assert [event["points"] for event in record["events"]] == [12, 16, -16]
    assert server.get(f"{route}?turn=1")["placements"] == []
    exported = gcg.loads(server.client.get(f"{route}/gcg").text)
    assert (exported.players[0], exported.lexicon) == (name, "standard")
    assert "Bold." in exported.events[1].notes[0]
    assert server.ask(f"{route}/undo")["scores"] == [12, 16]
    assert server.ask(f"{route}/undo")["turns"] == 1
    assert server.client.delete(route).status_code == 204
    assert "no game" in server.refusal(404, route, "GET")


def test_a_review_streams_its_progress(server):
    game = after_best(server, after_best(server, server.ask("games", seed=1)))
    with server.client.stream("POST", "reviews/stream", json={"id": game["id"]}) as response:
        *steps, found = map(json.loads, response.iter_lines())
    assert steps
    assert {step["total"] for step in steps} == {4}
    assert [turn["method"] for turn in found["turns"]] == ["simulation", None] * 2
    assert len(gcg.loads(found["gcg"]).turns) == 4
