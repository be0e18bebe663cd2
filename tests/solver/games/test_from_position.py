import pickle
from collections import Counter
from dataclasses import replace

import pytest

import lexicon
from solver import Board, Game, NotationError, Position, Solver, SolverError, gcg, render, review


@pytest.fixture(scope="module")
def solver():
    return Solver(lexicon.english())


@pytest.fixture(scope="module")
def positions(solver):
    """Before each turn of one game."""
    game, found = Game(solver, seed=3), []
    while not game.is_over:
        found.append(game.position)
        game.play(solver.best_move(game.position))
    return found


def finished(game):
    while not game.is_over:
        game.play(game.solver.best_move(game.position))
    return game


def test_it_starts_from_any_turn_with_the_unseen_tiles(solver, positions):
    assert positions[-1].bag_size == 0
    for position in positions:
        game = Game.from_position(solver, position, seed=1)
        assert (game.position, game.bag_size) == (position, position.bag_size)
        assert len(game.racks[1]) == len(position.unseen) - position.bag_size
        tiles = Counter(tile for rack in finished(game).racks for tile in rack)
        tiles.update("?" if each.is_blank else each.tile for each in game.board.placements)
        assert tiles == Counter(solver.rules.counts)


def test_the_seed_decides_the_deal(solver, positions):
    racks = [Game.from_position(solver, positions[5], seed=seed).racks for seed in (1, 1, 2)]
    assert racks[0] == racks[1] != racks[2]


def test_known_tiles_are_kept_and_short_racks_are_filled(solver):
    position = Position(Board(solver.rules), "QZ", [10, 20, 30], ["??", "X"], passes=1)
    game = Game.from_position(solver.words, position, players=["Ann", "Bob", "Cy"])
    assert (game.scores, game.position.passes, game.bag_size) == ((10, 20, 30), 1, 79)
    for rack, known in zip(game.racks, ["QZ", "??", "X"], strict=True):
        assert len(rack) == 7 and Counter(known) <= Counter(rack)


def test_it_saves_resumes_pickles_and_undoes(solver, positions):
    start = replace(positions[9], scoreless_turns=2, other_racks=[positions[9].unseen[:2]])
    game = Game.from_position(solver, start, seed=4)
    for _ in range(3):
        game.play(solver.best_move(game.position))
    record = gcg.loads(gcg.dumps(game.record))
    assert record == game.record and record.start == start
    assert (record.board, record.final_scores, record.mismatches) == (game.board, game.scores, ())
    assert record.position(1) == replace(start, other_racks=[""])
    assert record.position(4) == game.position
    twins = Game.resume(solver, record), pickle.loads(pickle.dumps(game))
    assert {finished(each).record for each in twins} == {finished(game).record}
    while game.moves:
        game.undo()
    assert (game.board, game.scores) == (start.board, start.scores)


def test_it_is_reviewed_and_drawn(solver, positions):
    game = finished(Game.from_position(solver, positions[-1], seed=1))
    assert [turn.skipped for turn in review(solver, game.record).turns] == [None] * len(game.moves)
    assert 'data-from="0"' in render.html(game.record) and "<svg" in game._repr_svg_()


def test_a_damaged_start_is_refused(solver, positions):
    text = gcg.dumps(Game.from_position(solver, positions[3]).record)
    with pytest.raises(NotationError, match="starting position is damaged"):
        gcg.loads(text.replace('"None"', '"x"'))


@pytest.mark.parametrize(
    ("changes", "options", "message"),
    [
        ({"rack": "ZZ"}, {}, "more tiles than the game has: Z"),
        ({"scoreless_turns": 6}, {}, "already over"),
        ({"scores": [0], "other_racks": []}, {}, "two to four players"),
        ({}, {"players": ["A", "B", "C"]}, "has 2 players, not 3"),
    ],
)
def test_a_position_that_cannot_go_on_is_refused(solver, positions, changes, options, message):
    with pytest.raises(SolverError, match=message):
        Game.from_position(solver, replace(positions[0], **changes), **options)
