import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import replace

import pytest

import lexicon
from solver import Game, Pass, Rules, Solver, SolverError, gcg, render, review, review_games, table

HEAD = "#player1 ann Ann\n#player2 bob Bob\n"
BLUNDER = ">ann: AEINRST 8G AT +4 4\n"


@pytest.fixture(scope="module")
def solver():
    return Solver(lexicon.english())


def reviewed(solver, lines, head=HEAD, **options):
    return review(solver, gcg.loads(head + lines), **{"iterations": 64, "seconds": 60} | options)


def test_a_missed_bingo_is_a_mistake(solver):
    seen = []
    result = reviewed(solver, BLUNDER, progress=seen.append)
    (turn,) = result.mistakes
    assert seen == [turn]
    assert turn.best.is_bingo
    assert turn.points_lost > 10
    assert turn.chance_lost > 0.02
    assert "RETAINS" in {play.word for play in turn.missed_bingos}
    ann, bob = result.players
    assert (ann.mistakes, ann.missed_bingos, ann.points_lost) == (1, 1, turn.points_lost)
    assert bob.turns == 0
    assert result == reviewed(solver, BLUNDER)


def test_noise_is_not_a_mistake(solver):
    # An opening and its mirror image are equally good, so any gap between them is noise.
    best = reviewed(solver, ">ann: DINNVWY 8D WINDY +32 32\n", iterations=500).turns[0].best
    start = min(best.placements[0][:2])
    turns = []
    for seed in range(6):
        for square in (f"8{'ABCDEFGH'[start]}", f"H{start + 1}"):
            line = f">ann: DINNVWY {square} {best.word} +{best.score} {best.score}\n"
            turns += reviewed(solver, line, seed=seed).turns
    assert any(turn.points_lost for turn in turns)
    assert not any(turn.is_mistake for turn in turns)


def test_a_phony_is_weighed_as_it_stood_or_as_a_pass(solver):
    phony = ">ann: AEINRST 8B TSRNIEA +66 66\n"
    (stood,) = reviewed(solver, phony).turns
    (withdrawn,) = reviewed(solver, phony + ">ann: AEINRST -- -66 0\n").turns
    (passed,) = reviewed(solver, ">ann: AEINRST - +0 0\n").turns
    assert stood.unknown_words == withdrawn.unknown_words == ("TSRNIEA",)
    assert withdrawn.win_chance == passed.win_chance < stood.win_chance
    assert withdrawn.is_mistake


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (">ann: AT 8G AT +4 4", "partly known"),
        (">ann: AEQQRST 8G AT +4 4", "more than the game has of Q"),
        (">ann: AEINRST -3 +0 0", "exchanged are not recorded"),
    ],
)
def test_what_is_not_known_is_not_guessed(solver, line, reason):
    result = reviewed(solver, line)
    (turn,) = result.turns
    assert reason in turn.skipped
    assert (turn.best, turn.win_chance, turn.missed_bingos) == (None, None, ())
    assert reason in render.html(result)


def test_three_players_are_weighed_by_equity(solver):
    result = reviewed(solver, BLUNDER, HEAD + "#player3 cy Cy\n")
    (turn,) = result.mistakes
    ranked = {choice.move: choice.equity for choice in solver.rank(result.record.position(1))}
    assert (turn.method, turn.chance_lost) == ("equity", None)
    assert turn.points_lost == pytest.approx(max(ranked.values()) - ranked[turn.move])
    assert "Chance of winning" not in render.html(result)


def ending(solver, seed, tiles):
    """A game by equity until the bag is empty and the racks are small."""
    game = Game(solver, seed=seed)
    while not game.is_over and len(game.position.rack) + len(game.position.unseen) > tiles:
        game.play(solver.best_move(game.position))
    return game


def without_racks(record, first):
    """Only turns from index `first` keep their racks."""
    hidden = [replace(each, rack=type(each.rack)()) for each in record.events[:first]]
    return replace(record, events=(*hidden, *record.events[first:]))


@pytest.mark.parametrize("seed", range(4))
def test_endgame_losses_add_up_to_the_final_spread(solver, seed):
    game = ending(solver, seed, 12)
    start, mover, position = len(game.record.events), game.turn, game.position
    due = position.scores[0] - position.scores[1] + solver.endgame(position).spread
    game.play(Pass())
    while not game.is_over:
        game.play(solver.best_move(game.position))
    turns = review(solver, without_racks(game.record, start), seconds=60).turns[start:]
    assert all(turn.method == "endgame" and turn.is_exact for turn in turns)
    lost = sum(turn.points_lost * (1 if turn.player == mover else -1) for turn in turns)
    assert game.scores[mover] - game.scores[1 - mover] == due - lost


def test_a_short_rack_at_the_end_is_partly_known(solver):
    game = ending(solver, 0, 12)
    game.play(Pass())
    record = without_racks(game.record, len(game.record.events) - 1)
    last = record.events[-1]
    short = replace(last, rack=type(last.rack)(last.rack[1:]))
    turn = review(solver, replace(record, events=(*record.events[:-1], short))).turns[-1]
    assert turn.skipped == "the rack is only partly known"


def test_one_tile_in_the_bag_is_enumerated(solver):
    game = next(g for seed in range(99) if (g := ending(solver, seed, 15)).position.bag_size == 1)
    game.play(solver.best_move(game.position))
    record = without_racks(game.record, len(game.record.turns) - 1)
    turn = review(solver, record, seconds=0.5).turns[-1]
    assert turn.method == "pre_endgame"
    assert (16 * turn.win_chance).is_integer() or not turn.is_exact


def test_the_annotated_record_keeps_everything(solver):
    result = reviewed(solver, BLUNDER + "#note Oops\n#rack2 QZ\n")
    loaded = gcg.loads(gcg.dumps(result.annotated))
    (event,) = loaded.events
    assert event.notes[1].startswith("Tilewright review: Mistake")
    assert replace(loaded, events=(replace(event, notes=event.notes[:1]),)) == result.record
    assert review(solver, loaded, iterations=64, seconds=60).annotated == loaded


def test_the_page_keeps_names_as_text(solver):
    page = render.html(reviewed(solver, BLUNDER, "#player1 ann <img src=x>\n#player2 bob Bob\n"))
    assert "<img" not in page
    assert all(each in page for each in ("Chance of winning", "Largest mistakes", 'href="#1"'))


@pytest.mark.parametrize("option", [{"iterations": 0}, {"seconds": -1}, {"seed": "x"}])
def test_bad_options_are_named(solver, option):
    with pytest.raises(SolverError, match=next(iter(option))):
        reviewed(solver, "", **option)


def test_the_rules_must_match(solver):
    with pytest.raises(SolverError, match="differ"):
        review(solver, gcg.loads(HEAD, Rules.named("scrabble-fr")))


def test_a_choice_is_explained_by_its_leave_and_what_it_opens(solver):
    first = ">ann: DINNVWY 8D WINDY +32 32\n"
    turn = reviewed(solver, first + ">bob: ADEEGIL 7C GALE +16 16\n").turns[1]
    text = " ".join(turn.reasons)
    assert f"{turn.best} scores {turn.best.score}" in text
    assert "7C GALE scores 16 and keeps DEI" in text and "After 7C GALE the reply averages" in text
    assert "It opens the triple-letter square F6" in turn.reasons[-1]
    assert turn.notes[-len(turn.reasons) :] == turn.reasons


def test_late_choices_are_explained_by_lines_and_draws(solver):
    game = next(g for seed in range(99) if (g := ending(solver, seed, 15)).position.bag_size == 1)
    start = len(game.moves)
    game.play(solver.plays(game.board, game.position.rack)[-1]), game.play(Pass())
    turns = review(solver, without_racks(game.record, start), seconds=0.5).turns[start:]
    assert turns[0].is_best or " of 8 draws" in turns[0].reasons[-1]
    assert ": pass, " in turns[1].reasons[-1]


@pytest.mark.parametrize("pool", [None, ThreadPoolExecutor, ProcessPoolExecutor])
def test_many_games_give_each_players_sums(solver, pool):
    records = [gcg.loads(HEAD + BLUNDER), gcg.loads(HEAD.replace("Bob", "Cy") + BLUNDER)]
    seen, how = [], {"iterations": 64, "seconds": 60}
    with pool(2) if pool else nullcontext() as executor:
        found = review_games(solver, iter(records), executor=executor, progress=seen.append, **how)
    assert list(found.games) == seen == [review(solver, record, **how) for record in records]
    assert [table(found)[key] for key in ("name", "games")] == [["Ann", "Bob", "Cy"], [2, 1, 1]]
    assert found.players[0].points_lost == 2 * found.games[0].players[0].points_lost


def test_many_games_on_dask(solver):
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None)
    record, how = gcg.loads(HEAD + BLUNDER), {"iterations": 64, "seconds": 60}
    with cluster, distributed.Client(cluster) as client:
        found = review_games(solver, [record] * 2, executor=client.get_executor(), **how)
    assert found.games == (review(solver, record, **how),) * 2


def test_many_games_stop_and_refuse_a_bad_one_first(solver):
    stop, record = threading.Event(), gcg.loads(HEAD + BLUNDER)
    found = review_games(
        solver, [record] * 3, iterations=8, stop=stop, progress=lambda _: stop.set()
    )
    assert (len(found.games), found.was_interrupted) == (1, True)
    with pytest.raises(SolverError, match="a Solver and a Record"):
        review_games(solver, [record, "game.gcg"], progress=pytest.fail)
