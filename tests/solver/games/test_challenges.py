import pickle
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

import lexicon
from solver import Board, Game, IllegalMoveError, Position, Rules, Solver, SolverError, gcg

RULES = Rules.named("scrabble")
WORDS = lexicon.build(["CAT", "CATS", "AT"])


def game_with(rule, rack="CATXYZS"):
    return Game.from_position(WORDS, Position(Board(RULES), rack), seed=1, challenge=rule)


def last_turn(rule):
    """The mover can go out with CATS, or with the phony SCAT."""
    counts = dict.fromkeys(RULES.counts, 0) | dict.fromkeys("CATS", 1) | {"Q": 4}
    rules = replace(RULES, counts=counts, rack_size=4, bingo=0)
    return Game.from_position(WORDS, Position(Board(rules), "CATS"), seed=1, challenge=rule)


def test_by_default_a_phony_is_refused_and_nothing_is_challenged():
    game = game_with("void")
    with pytest.raises(IllegalMoveError):
        game.play("8G ZAX")
    game.play("8G CAT")
    assert not game.can_challenge
    with pytest.raises(IllegalMoveError, match="no challenges"):
        game.challenge()
    assert Game(WORDS).challenge_rule == "void"


@pytest.mark.parametrize("rule", ["single", "double", "five", "ten"])
def test_a_phony_stands_until_it_is_challenged_off(rule):
    game = game_with(rule)
    racks, bag_size = game.racks, game.bag_size
    game.play("8G ZAX")
    assert game.scores == (38, 0)
    assert game.challenge() is True
    assert (game.scores, game.racks, game.bag_size, game.turn) == ((0, 0), racks, bag_size, 1)
    assert game.board.is_empty and not game.can_challenge
    assert (game.position.scoreless_turns, str(game.position.other_racks[0])) == (1, "AXZ")
    assert gcg.dumps(game.record).count(">Player_1: ACSTXYZ -- -38 0") == 1


@pytest.mark.parametrize(
    ("rule", "scores", "turn", "line"),
    [
        ("single", (10, 0), 1, "(challenge) +0 10"),
        ("five", (15, 0), 1, "(challenge) +5 15"),
        ("ten", (20, 0), 1, "(challenge) +10 20"),
        ("double", (10, 0), 0, " - +0 0\n#note #unsuccessful-challenge"),
    ],
)
def test_what_a_wrong_challenge_costs(rule, scores, turn, line):
    game = game_with(rule)
    game.play("8G CAT")
    assert game.challenge() is False
    assert (game.scores, game.turn) == (scores, turn)
    assert line in gcg.dumps(game.record)
    with pytest.raises(IllegalMoveError, match="once"):
        game.challenge()


def test_a_phony_that_goes_out_reopens_the_game():
    game = last_turn("double")
    game.play("8G SCAT")
    assert game.is_over and game.challenge()
    assert (game.is_over, game.scores, game.turn) == (False, (0, 0), 1)


@pytest.mark.parametrize(("rule", "score"), [("double", 92), ("five", 97)])
def test_a_word_that_goes_out_is_challenged_before_the_racks_are_counted(rule, score):
    game = last_turn(rule)
    game.play("8G CATS")
    assert not game.challenge()
    assert (game.is_over, game.scores) == (True, (score, 0))
    assert [event.kind for event in game.record.events] == ["play", "challenge", "going_out"]


def test_an_unknown_rule_is_named():
    with pytest.raises(SolverError, match="five, ten, not 'triple'"):
        Game(WORDS, challenge="triple")


@pytest.mark.parametrize("rules", ["scrabble", "crossplay"])
@pytest.mark.parametrize("rule", ["single", "double", "five"])
def test_games_with_challenges_keep_their_tiles_and_resume(rule, rules):
    rules, chance = Rules.named(rules), Random(3)
    wide, judge = Solver(lexicon.english(), rules), Solver(lexicon.named("standard"), rules)
    game = Game(judge, seed=5, challenge=rule)
    while not game.is_over:
        game.play(wide.best_move(game.position))
        if game.can_challenge and chance.random() < 0.6:
            game.challenge()
        if not game.is_over:
            assert Counter(game.racks[1 - game.turn]) <= Counter(game.position.unseen)
            assert game.position.bag_size == game.bag_size
    assert {"withdrawn", "play"} <= {event.kind for event in game.record.events}
    record = gcg.loads(gcg.dumps(game.record))
    assert (record.mismatches, record.is_over) == ((), True)
    # By another list, since the verdicts are in the record.
    for twin in (Game.resume(wide, record), pickle.loads(pickle.dumps(game))):
        assert (twin.record, twin.racks, twin.challenge_rule) == (game.record, game.racks, rule)
    while game.moves:
        game.undo()
    assert game.racks == Game(judge, seed=5).racks
