"""The solver among NumPy, pandas, mypy and the standard library."""

import gzip
import json
import os
import pickle
import subprocess
import sys
from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import lexicon
from solver import (
    Board,
    Ending,
    Exchange,
    Game,
    Leaves,
    NotationError,
    Placement,
    Position,
    Rack,
    Rules,
    Solver,
    SolverError,
    cgp,
    gcg,
    guessing,
    play_match,
    render,
    review,
    strategies,
    train,
)

RULES = Rules.named("scrabble")
LIST = "at cat cats act as ta to toe ten in on no it is re er an aba baa"
WORDS = lexicon.build(LIST.split())
SOLVER, BOARD = Solver(WORDS), Board(RULES)
POSITION = Position(BOARD, "CATSEIN")
TARGETS = ["CAT", "COT", "CUT", "BAT", "BUT", "TAB"]


def played(seed=1, **options):
    game = Game(SOLVER, seed=seed, **options)
    for _ in range(3):
        game.play(SOLVER.best_move(game.position))
    return game


def test_plays_make_a_data_frame():
    plays = SOLVER.plays(BOARD, "CATS")
    assert pd.DataFrame(plays)["score"].tolist() == [play.score for play in plays]
    assert asdict(plays[0])["placements"] == plays[0].placements
    assert asdict(plays[0])["board"]["rules"]["counts"]["E"] == 12
    assert asdict(SOLVER.analyze(POSITION, seconds=0))["method"] == "simulation"


@pytest.mark.parametrize(
    ("results", "column"),
    [
        (lambda: SOLVER.rank(POSITION, limit=5), "equity"),
        (lambda: SOLVER.simulate(POSITION, iterations=2), "equity"),
        (lambda: SOLVER.analyze(POSITION, seconds=0), "win_chance"),
        (lambda: review(SOLVER, played().record, iterations=2).turns, "number"),
        (lambda: [review(SOLVER, played().record, iterations=2)], "lexicon"),
        (lambda: played().record.events, "total"),
        (lambda: [POSITION], "rack"),
        (lambda: play_match(SOLVER, None, ["greedy"] * 2, games=2, seed=1).players, "wins"),
        (lambda: guessing.rank_guesses(TARGETS), "entropy"),
        (lambda: [guessing.evaluate(guessing.build_tree(TARGETS), TARGETS)], "histogram"),
    ],
)
def test_other_results_make_data_frames(results, column):
    rows = results()
    assert pd.DataFrame(rows)[column].tolist() == [getattr(row, column) for row in rows]


def test_the_counts_of_rules_stay_read_only():
    with pytest.raises(TypeError):
        RULES.counts["E"] = 1
    with pytest.raises(TypeError):
        RULES.values.update(E=9)
    assert replace(RULES, counts=RULES.counts | {"E": 1}).counts["E"] == 1


def saved(thing, path):
    thing.save(path)
    return path.read_bytes()


def checkpoint(n, path):
    path.unlink(missing_ok=True)
    train(SOLVER, games=n(2), seed=n(255), checkpoint=path)
    return gzip.decompress(path.read_bytes())


def house_rules(n):
    ending = Ending(scoreless_turns=n(4), passes=n(2))
    counts = {tile: n(100) for tile in RULES.counts if tile < "K"}
    counts = dict.fromkeys(RULES.counts, n(1)) | counts
    changes = {"rack_size": n(5), "bingo": n(255), "exchange_minimum": n(1), "start": [n(1), n(2)]}
    return replace(RULES, counts=counts, ending=ending, **changes)


def far_play(n):
    board = Board(replace(Rules.named("super"), start=(20, 19)))
    tiles = [Placement(n(20), n(19), "A"), Placement(n(20), n(20), "T")]
    play = SOLVER.best_play(BOARD, "AT")
    return board.after(replace(play, placements=tiles))[n(20), n(20)]


def higher(guess, target):
    return guess < target, guess == target


# 255 overflows NumPy's smallest integers as soon as anything is added to it.
WITH_NUMBERS = {
    "rank": lambda n, _: SOLVER.rank(POSITION, limit=n(3)),
    "simulate": lambda n, _: SOLVER.simulate(
        POSITION,
        iterations=n(9),
        seconds=n(255),
        seed=n(255),
        candidates=n(3),
        plies=n(1),
        jobs=n(1),
    ),
    "analyze": lambda n, _: SOLVER.analyze(POSITION, seconds=n(0), seed=n(255), candidates=n(3)),
    "game": lambda n, _: (gcg.dumps(played(n(255)).record), played(n(255)).seed),
    "turn": lambda n, _: played().record.position(n(2)),
    "review": lambda n, _: (
        review(SOLVER, played().record, iterations=n(2), seconds=n(255), seed=n(255)).turns
    ),
    "match": lambda n, _: json.dumps(
        asdict(play_match(SOLVER, None, ["random", "equity"], games=n(4), seed=n(255)))
    ),
    "train": checkpoint,
    "random": lambda n, _: strategies.named("random", SOLVER, seed=n(255))(POSITION),
    "expert": lambda n, _: strategies.expert(SOLVER, seconds=n(0), seed=n(255), jobs=n(1))(
        POSITION
    ),
    "position": lambda n, _: Position(
        BOARD, "AT", [n(255), n(1)], [""], n(2), passes=n(1), turns_left=n(2)
    ),
    "rules": lambda n, _: (house_rules(n).dumps(), asdict(house_rules(n))),
    "squares": lambda n, _: (far_play(n), render.svg(BOARD, marked=[(n(14), n(14))])),
    "leaves": lambda n, path: saved(Leaves({"S": n(255)}, RULES), path),
    "codes": lambda n, _: guessing.codes(n(4), n(4)),
    "tree": lambda n, path: saved(
        guessing.build_tree(
            map(n, range(9)),
            feedback=higher,
            search="lookahead",
            width=n(255),
            max_guesses=n(255),
            seconds=n(255),
            jobs=n(1),
        ),
        path,
    ),
    "round": lambda n, _: guessing.play(
        guessing.random_guesser(seed=n(1)),
        TARGETS,
        chooser=guessing.random_chooser(seed=n(2)),
        max_guesses=n(9),
    ),
}


@pytest.mark.parametrize("kind", [np.int64, np.uint8])
@pytest.mark.parametrize("use", WITH_NUMBERS)
def test_numpy_integers_act_as_ints(use, kind, tmp_path):
    call, path = WITH_NUMBERS[use], tmp_path / "saved"
    assert repr(call(kind, path)) == repr(call(int, path))


@pytest.mark.parametrize("value", [True, np.True_, 2.0, np.float64(2), np.array([2]), "2"])
def test_other_values_are_no_whole_numbers(value):
    with pytest.raises(SolverError, match="whole number"):
        SOLVER.rank(POSITION, limit=value)
    with pytest.raises(SolverError, match="whole number"):
        Game(SOLVER, seed=value)


class Label(str):
    """It prints as a member of an enum does."""

    def __repr__(self):
        return "Label.NAME"

    __str__ = __repr__


WITH_TEXT = {
    "rack": lambda s: (Rack.parse(s("at?"), RULES), Rack.parse(map(s, "AT?"), RULES)),
    "plays": lambda s: Solver(WORDS, engine=s("compiled")).plays(BOARD, s("CAT")),
    "move": lambda s: SOLVER.check(BOARD, s("8G CAT"), rack=s("CAT")).placements,
    "board": lambda s: Board.from_text(s(str(BOARD.after("8G CAT"))), RULES).placements,
    "cgp": lambda s: cgp.loads(s(cgp.dumps(POSITION))),
    "gcg": lambda s: gcg.loads(s(gcg.dumps(played().record))).events,
    "players": lambda s: gcg.dumps(played(players=[s("Ann"), s("Bo")]).record),
    "record": lambda s: gcg.dumps(
        replace(played().record, nicks=[s("a"), s("b")], pragmas=[(s("title"), s("Final"))])
    ),
    "rules": lambda s: replace(
        Rules.named(s("wwf")), name=s("mine"), ending=Ending(going_out=s("none"))
    ).dumps(),
    "leaves": lambda s: Leaves({s("ERS"): 3}, RULES).value(s("ERS")),
    "match": lambda s: play_match(SOLVER, None, [s("greedy"), s("equity")], games=2, seed=1),
    "ratings": lambda s: list(guessing.rank_guesses(map(s, TARGETS), metric=s("entropy"))),
    "tree": lambda s: (
        (
            tree := guessing.build_tree(
                map(s, TARGETS), mode=s("hard"), search=s("exact"), first=s("cat")
            )
        ).mode,
        tree.targets,
        tree([(s("CAT"), s("G.G"))]),
    ),
}


@pytest.mark.parametrize("kind", [np.str_, Label])
@pytest.mark.parametrize("use", WITH_TEXT)
def test_subclasses_of_str_are_text(use, kind):
    assert repr(WITH_TEXT[use](kind)) == repr(WITH_TEXT[use](str))


def test_a_counter_is_a_rack():
    tiles = Counter("AAB")
    assert Rack.parse(tiles, RULES) == Position(BOARD, tiles).rack == ("A", "A", "B")
    assert Rack.parse({"A": np.int64(2), "?": 1, "Z": 0}, RULES) == ("A", "A", "?")
    assert Rack.parse(dict.fromkeys("AB"), RULES) == ("A", "B")
    assert Position(BOARD, "Q", other_racks=[tiles]).other_racks == (("A", "A", "B"),)
    assert {play.word for play in SOLVER.plays(BOARD, tiles)} == {"ABA", "BAA"}
    assert SOLVER.check(BOARD, "8G BAA", rack=tiles) == BOARD.parse("8G BAA")
    assert str(SOLVER.check(BOARD, Exchange(tiles))) == "-AAB"
    assert Leaves({"AAB": 3}, RULES).value(tiles) == 3


@pytest.mark.parametrize(("count", "cause"), [(-1, "count of 'A'"), (10**30, "at most 7")])
def test_a_counter_with_a_wrong_count_is_refused(count, cause):
    with pytest.raises(NotationError, match=cause):
        Rack.parse(Counter(A=count), RULES)


@pytest.mark.parametrize("name", ["greedy", "gentle", "random", "equity"])
def test_a_strategy_pickles_in_the_middle_of_a_game(name):
    strategy = strategies.named(name, SOLVER, seed=1)
    strategy(POSITION)
    twin = pickle.loads(pickle.dumps(strategy))
    assert [twin(POSITION) for _ in range(5)] == [strategy(POSITION) for _ in range(5)]


def test_mypy_refuses_a_misspelled_name(tmp_path):
    (tmp_path / "user.py").write_text("import solver\n\nsolver.Solver\nsolver.Slover\n")
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", "user.py"]
    environment = os.environ | {"MYPYPATH": str(Path(lexicon.__file__).parents[1])}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    (error,) = (line for line in done.stdout.splitlines() if "error:" in line)
    assert error.startswith("user.py:4:") and "Slover" in error
