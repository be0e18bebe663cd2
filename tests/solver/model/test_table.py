import copy
import json
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest

import lexicon
from solver import Board, Game, Position, Solver, SolverError, play_match, review, table
from solver._engine.compiled import Plays

SOLVER = Solver(lexicon.build(["at", "cat", "cats", "scat", "as", "ta"]))
BOARD = Board(SOLVER.rules).after("8G CAT")
POSITION = Position(BOARD, "ASQVVW?")


@pytest.fixture(scope="module")
def results():
    game = Game.from_position(SOLVER, POSITION, players=["<b>Ann</b>", "Bob"], seed=1)
    game.play("8G CATS"), game.play("pass")
    return {
        "plays": SOLVER.plays(BOARD, POSITION.rack),
        "some plays": SOLVER.plays(BOARD, POSITION.rack)[:3],
        "ranking": SOLVER.rank(POSITION),
        "simulation": SOLVER.simulate(POSITION, iterations=2, seed=1),
        "analysis": SOLVER.analyze(POSITION, seconds=0),
        "review": review(SOLVER, game.record, iterations=2),
        "match": play_match(SOLVER, None, {"<b>": "greedy", "B": "equity"}, games=5, seed=1),
    }


KINDS = "plays", "some plays", "ranking", "simulation", "analysis", "review", "match"


def test_the_columns_of_plays():
    assert {name: column[0] for name, column in table(SOLVER.plays(BOARD, "AS")).items()} == {
        "move": "F7 AS",
        "score": 8,
        "square": "F7",
        "word": "AS",
        "leave": "",
        "tiles": 2,
        "row": 6,
        "col": 5,
        "is_down": True,
    }


def test_slices_and_both_engines_give_the_same_columns():
    plays = SOLVER.plays(BOARD, POSITION.rack)
    reference = Solver(SOLVER.words, engine="reference")
    assert table(reference.plays(BOARD, POSITION.rack)) == table(plays) == table(plays[:][:])
    assert table(reference.rank(POSITION)) == table(SOLVER.rank(POSITION))
    assert table(iter(plays)) == {k: v for k, v in table(plays).items() if k != "leave"}


def test_a_ranking_has_its_exchanges_and_the_pass(results):
    columns, ranking = table(results["ranking"]), results["ranking"]
    assert list(columns) == ["move", "score", "square", "word", "leave", "equity"]
    assert columns["equity"] == [each.equity for each in ranking]
    assert [columns[name][-1] for name in columns] == ["pass", 0, None, None, "AQSVVW?", -100]


@pytest.mark.parametrize("kind", KINDS)
def test_other_libraries_take_it(results, kind):
    columns = dict(table(results[kind]))
    (rows,) = {len(column) for column in columns.values()}
    assert rows > 0
    assert pd.DataFrame(table(results[kind])).shape == (rows, len(columns))
    assert pl.DataFrame(table(results[kind])).to_dict(as_series=False) == columns
    assert json.loads(json.dumps(table(results[kind]))) == columns
    assert all(np.array(column).shape == (rows,) for column in table(results[kind]).values())


@pytest.mark.parametrize("kind", KINDS)
def test_it_shows_in_jupyter_with_names_as_text(results, kind):
    for shown in results[kind], table(results[kind]):
        html = shown._repr_html_()
        assert "<td>" in html and "<b>" not in html
        assert ("&lt;b&gt;" in html) == (kind in ("review", "match"))


def test_jupyter_gets_only_the_first_rows(results):
    html = results["ranking"]._repr_html_()
    assert html.count("<tr>") == 26 and f"of {len(results['ranking'])} rows" in html


@pytest.mark.parametrize(
    "use",
    [
        *(dict, copy.copy, copy.deepcopy, dict.copy),
        lambda t: t.copy(),
        lambda t: t | {},
        lambda t: {} | t,
        lambda t: {**t},
        lambda t: dict(t.items()),
        lambda t: eval(repr(t)),
        lambda t: pickle.loads(pickle.dumps(t)),
        lambda t: {name: t.get(name) for name in t},
        lambda t: {name: t.pop(name) for name in list(t)},
    ],
)
def test_it_acts_as_a_plain_dict(use):
    plays = SOLVER.plays(BOARD, "AS")
    columns = table(plays)
    assert use(table(plays)) == {name: columns[name] for name in columns}


def test_a_column_is_made_once_and_only_if_read(monkeypatch):
    made = []
    columns = {name: lambda name=name: made.append(name) or [] for name in ("score", "word")}
    monkeypatch.setattr(Plays, "_columns", lambda self: columns)
    found = table(SOLVER.plays(BOARD, "AS"))
    assert found["score"] is found["score"] and "word" in found and made == ["score"]


def test_no_rows_still_give_columns():
    assert table(SOLVER.plays(BOARD, "Q"))["leave"] == table([])["score"] == []
    assert table(SOLVER.rank(POSITION, limit=0))["equity"] == []


def test_a_ranking_pickles_as_a_list(results):
    again = pickle.loads(pickle.dumps(results["ranking"]))
    assert type(again) is list and again == results["ranking"]


@pytest.mark.parametrize("given", [None, "CAT", 5, [1, 2], {"a": [1]}, [BOARD, POSITION]])
def test_anything_else_is_refused(given):
    with pytest.raises(SolverError, match="a table"):
        table(given)


def test_a_list_that_was_changed_does_not_keep_its_old_columns():
    plays, ranking = SOLVER.plays(BOARD, "AS")[:2], SOLVER.rank(POSITION)
    plays.reverse()
    assert "leave" in table(plays)
    plays += SOLVER.plays(BOARD, "T")[:1]
    assert "leave" not in table(plays) and "leave" not in table(plays[1:])
    ranking[:] = [each.move for each in ranking]
    assert table(ranking)["move"][-1] == "pass"


def test_a_match_keeps_its_games_out_of_its_fields(results):
    match = results["match"]
    assert type(match)(**vars(match)) == match
    assert table(copy.deepcopy(match)) == table(match)
