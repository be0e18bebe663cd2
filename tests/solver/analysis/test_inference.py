import pickle
from collections import Counter
from dataclasses import replace
from itertools import combinations, islice
from math import log
from operator import mul
from random import Random
from statistics import fmean

import pytest

from solver import Game, Leaves, Rules, Solver, SolverError, gcg, table
from solver._analysis import inference as module
from solver._analysis.draws import draws_of
from solver._analysis.inference import Belief

HEAD = "#player1 ann Ann\n#player2 bob Bob\n"


def record_of(*lines):
    return gcg.loads(HEAD + "\n".join(lines))


def turns(solver, seed):
    """After each move that kept a tile: the game, the position before the move, and its leave."""
    game = Game(solver, seed=seed)
    while not game.is_over:
        before = game.position
        leave = before.rack.without(game.play(solver.best_move(before)))
        if leave and not game.is_over:
            yield game, before, leave


def test_chances_equal_a_count_over_every_draw(solver):
    game, before, leave = next(
        turn for turn in turns(solver, 1) if 1 < turn[0].bag_size < 12 and len(turn[2]) in (2, 3)
    )
    move, found, fits = game.moves[-1], solver.infer(game.record), []
    for kept in combinations(game.position.unseen, len(leave)):
        ranked = solver.rank(replace(before, rack=[*kept, *move.spent]))
        lost = ranked[0].equity - next(each.equity for each in ranked if each.move == move)
        fits.append((Counter(kept), module._fit(lost / (1 + 7 / (before.bag_size + 1)))))
    assert (found.size, found.is_complete) == (len(leave), True)
    for tiles in *set(game.position.unseen), leave, leave[:2], "":
        holding = [fit for kept, fit in fits if Counter(tiles) <= kept]
        assert found.chance(tiles) == pytest.approx(sum(holding) / sum(fit for _, fit in fits))
        assert found.prior(tiles) == pytest.approx(len(holding) / len(fits))
    assert sum(chance for _, chance in found.leaves(10**6)) == pytest.approx(1)
    assert found.chance([*leave, game.position.unseen[0]]) == 0


def test_it_predicts_the_true_leave_and_never_rules_it_out(solver):
    ours, prior, sampled = [], [], 0
    for game, _, leave in islice(turns(solver, 2), 12):
        found = solver.infer(game.record)
        ours.append(-log(found.chance(leave)))
        prior.append(-log(found.prior(leave)))
        sampled += not found.is_complete
    assert fmean(ours) < fmean(prior) - 0.5 and sampled


def test_a_move_that_no_rack_explains_rules_out_nothing(solver):
    found = solver.infer(record_of(">ann: AEINRST 8G AT +4 4"))
    assert not found.is_complete
    assert found.chance("EINRS") > 0
    assert found.chance("QQ") == 0


def test_only_what_the_mover_saw_counts(solver):
    def chances(line):
        return dict(table(solver.infer(record_of(line))))

    assert chances(">ann: DINNVWY 8D WINDY +32 32") == chances(">ann: DINWY 8D WINDY +32 32")
    assert chances(">ann: AEUUVVW -UUVVW +0 0") == chances(">ann: -5 +0 0")


def test_an_exchange_keeps_good_tiles(solver):
    found = solver.infer(record_of(">ann: -6 +0 0"))
    assert found.size == 1
    lifts = {tile: found.chance(tile) / found.prior(tile) for tile in "?ESQV"}
    assert 2 * max(lifts["Q"], lifts["V"]) < min(lifts["?"], lifts["E"], lifts["S"])


def test_a_withdrawn_play_shows_its_tiles(solver):
    found = solver.infer(record_of(">ann: 8E QUAZ +44 44", ">ann: -- -44 0"))
    assert (found.size, str(found.known), found.chance("QZ")) == (7, "AQUZ", 1)
    assert all(len(leave) == 7 for leave, _ in found.leaves())
    assert 0 < found.chance("AA") < 1


@pytest.mark.parametrize(
    ("lines", "size"), [((), 0), ((">ann: - +0 0",), 7), ((">ann: 8B RETAINS +66 66",), 0)]
)
def test_some_turns_tell_nothing(solver, lines, size):
    record = record_of(*lines)
    found = solver.infer(record)
    assert (found.size, found.leaves(), found.chance("E")) == (size, [], found.prior("E"))
    position = replace(record.position(len(lines) + 1), rack="DGILMOU")
    with_it, without = (
        solver.simulate(position, iterations=3, seed=1, inference=each) for each in (found, None)
    )
    assert with_it == without


def certain_of(found, tiles):
    """The inference, as if only this leave explained the move."""
    leave = module.coded(tiles, found.position.rules)
    return replace(found, _weighed={leave: (1.0, 1.0)})


def test_a_simulation_deals_what_was_inferred(solver):
    record = record_of(">ann: 8D WINDY +32 32", "#rack2 AEGILOT")
    found, position = solver.infer(record), record.position(2)
    how = {"iterations": 40, "seed": 1, "candidates": 1, "plies": 1}
    strong, weak = (
        solver.simulate(position, inference=certain_of(found, tiles), **how)[0].spread
        for tiles in ("??", "QV")
    )
    assert strong < weak - 25
    one, two = (solver.simulate(position, inference=found, jobs=n, **how) for n in (1, 2))
    assert one == two != solver.simulate(position, **how)
    assert solver.analyze(position, inference=pickle.loads(pickle.dumps(found)), seconds=0.01)


def test_leaves_are_dealt_by_their_chances(solver):
    """With one kept tile worth 1,000 points, a reply's equity shows whether it was dealt."""
    record = record_of(">ann: 8C MUDDLE +24 24", "#rack2 AEGILOT")
    found, position = solver.infer(record), record.position(2)
    shares = {module.coded(tile, solver.rules): (1.0, n) for tile, n in {"Z": 3, "X": 1}.items()}
    skewed = replace(found, _weighed=shares)
    held = fmean("Z" in rack for rack in islice(Belief(skewed, position).racks(Random(1)), 800))
    hoarder = Solver(solver.words, leaves=Leaves({"Z": 1000}, solver.rules))
    how = {"iterations": 800, "seed": 1, "candidates": 1, "plies": 1, "prune": False}
    dealt = -hoarder.simulate(position, inference=skewed, **how)[0].spread / 1000
    assert (held, dealt) == pytest.approx((0.77, 0.77), abs=0.05)


def test_a_pre_endgame_weighs_its_draws_by_it(solver):
    game, _, leave = next(
        turn for seed in range(60) for turn in turns(solver, seed) if turn[0].bag_size == 1
    )
    position, found = game.position, solver.infer(game.record)
    belief = Belief(found, position)
    draws = draws_of(belief, 100, Random(0))
    for deal, share in zip(draws.deals, draws.shares, strict=True):
        (tile,) = module.tiles_of(deal[-1:], solver.rules)
        # It is in the bag as often as a copy of it was not kept, and then not drawn.
        unkept = (position.unseen.count(tile) - kept.count(tile) for kept, _ in found.leaves(999))
        chances = (chance for _, chance in found.leaves(999))
        assert share == pytest.approx(sum(map(mul, unkept, chances)) / (8 - len(leave)))
    for each in solver.pre_endgame(position, inference=found, seconds=0.1):
        assert each.wins + each.draws + each.losses == pytest.approx(8)


def test_a_rack_that_the_record_lacked_is_left_out_of_the_leaves(solver):
    record = record_of(">ann: 8D WINDY +32 32")
    belief = Belief(solver.infer(record), replace(record.position(2), rack="??AEQXZ"))
    assert not any(set(rack) & set("?QXZ") for rack in islice(belief.racks(Random(1)), 200))


def test_bad_arguments(solver):
    record = record_of(">ann: 8D WINDY +32 32", "#rack2 AEGILOT")
    found, position = solver.infer(record), record.position(2)
    for call, cause in [
        (lambda: solver.infer(position), "record"),
        (lambda: solver.infer(record, 3), "from 1 to 2"),
        (lambda: solver.infer(Game(solver, players=["A", "B", "C"]).record), "two"),
        (lambda: Solver(solver.words, Rules.named("wwf")).infer(record), "differ"),
        (lambda: found.chance("3"), "not a tile"),
        (lambda: solver.simulate(position, inference="ERS"), "solver.infer"),
        (lambda: solver.simulate(Game(solver).position, inference=found), "another turn"),
        (
            lambda: solver.simulate(replace(position, other_racks=["Q"]), inference=found),
            "not both",
        ),
    ]:
        with pytest.raises(SolverError, match=cause):
            call()


def test_the_leaves_size_is_right_to_the_end_without_the_movers_rack(solver):
    late = 0
    for seed in range(3):
        for game, before, leave in turns(solver, seed):
            if before.bag_size < 7:
                late += not before.bag_size
                assert solver.infer(replace(game.record, racks=()), seconds=0).size == len(leave)
        with pytest.raises(SolverError, match="the game is over"):
            solver.infer(game.record)
    assert late
