import multiprocessing
import os
import pickle
import re
import statistics
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from random import Random

import pytest

import lexicon
from solver import Game, Pass, Solver, SolverError, gcg, play_match, strategies, table
from solver._games.match_result import Outcome, Tally
from solver._support.budget import Budget
from solver._support.workers import run_chunks


@pytest.fixture(scope="module")
def solver():
    return Solver(lexicon.english(common=True))


def match(solver, players=("greedy", "random"), **options):
    return play_match(solver, None, players, **{"games": 12, "seed": 5} | options)


def tallied(pairs):
    tally = Tally(0, "A")
    for pair in pairs:
        tally.add([Outcome(scores, (0, 0)) for scores in pair])
    return tally.result()


def test_statistics_agree_with_the_saved_games(solver, tmp_path):
    result = match(solver, games=7, gcg_dir=tmp_path)
    records = [gcg.load(path) for path in sorted(tmp_path.iterdir())]
    assert [r.players[0] for r in records] == ["greedy", "random"] * 3 + ["greedy"]
    racks = [r.turns[0].rack for r in records]
    assert racks[0:6:2] == racks[1::2] and len(set(racks)) == 4
    for player in result.players:
        seats = [(r, r.players.index(player.name)) for r in records]
        scores = [r.final_scores[seat] for r, seat in seats]
        spreads = [r.final_scores[seat] - r.final_scores[1 - seat] for r, seat in seats]
        plays = [e.move for r, s in seats for e in r.turns if (e.player, e.kind) == (s, "play")]
        assert (player.min_score, player.max_score) == (min(scores), max(scores))
        assert (player.mean_score, player.mean_spread) == (sum(scores) / 7, sum(spreads) / 7)
        assert player.median_score == statistics.median(scores)
        assert player.wins == sum(spread > 0 for spread in spreads)
        assert player.bingos_per_game == sum(play.is_bingo for play in plays) / 7


def test_ties_count_half_and_the_spread_has_students_interval_over_pairs():
    result = tallied([[(10, 10), (30, 10)], [(5, 25), (60, 0)], [(70, 10), (20, 20)]])
    assert (result.wins, result.win_rate, result.median_score) == (3, 4 / 6, 25)
    assert result.mean_spread_interval == pytest.approx((-4.84, 44.84), abs=0.01)
    assert tallied([[(1, 0), (1, 0)]]).mean_spread_interval is None


def test_a_sweep_gets_wilsons_interval_for_the_number_of_pairs():
    assert tallied([[(1, 0)] * 2] * 10).win_rate_interval == pytest.approx((0.7225, 1), abs=1e-4)


@pytest.mark.parametrize("weights", [(1, 0, 1), (1, 2, 1), (1, 8, 1), (1, 3, 6)])
def test_the_interval_covers_the_true_win_rate_however_a_pairs_games_are_linked(weights):
    kinds = [[(0, 1), (0, 1)], [(1, 0), (0, 1)], [(1, 0), (1, 0)]]
    truth, chance = (weights[1] / 2 + weights[2]) / sum(weights), Random(1)
    found = [tallied(chance.choices(kinds, weights, k=60)).win_rate_interval for _ in range(400)]
    assert 0.92 <= statistics.mean(low <= truth <= high for low, high in found) <= 0.99


def test_the_result_depends_only_on_the_seed(solver):
    alone = match(solver)
    assert alone.players != match(solver, seed=6).players
    with ThreadPoolExecutor(3) as threads:
        assert match(solver, executor=threads) == alone
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as processes:
        assert match(solver, executor=processes) == alone
        with pytest.raises(SolverError, match="top level of a module"):
            match(solver, ["greedy", lambda position: Pass()], executor=processes)


def test_a_dask_cluster_that_loses_a_worker_gives_the_same_result(solver):
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, distributed.Client(cluster) as client:
        pids, killed = client.run(os.getpid), []

        def lose_a_worker(so_far):
            if so_far.games == 4:
                holder = next(iter(pids))
                os.kill(pids[holder], 9)
                killed.append(pids[holder])

        result = match(solver, games=140, executor=client.get_executor(), progress=lose_a_worker)
        (lost,) = killed
        assert lost not in client.run(os.getpid).values()
    assert result == match(solver, games=140)


class Remote(Executor):
    """One worker that cannot see our files. It notes the size of what it is sent."""

    def __init__(self):
        self.sizes = []

    def submit(self, function, *args):
        self.sizes.append(len(pickle.dumps(args)))
        future = Future()
        try:
            future.set_result(
                function(*(f"{a}.absent" if os.sep in str(a)[:1] else a for a in args))
            )
        except Exception as error:
            future.set_exception(error)
        return future


def test_a_large_function_is_not_sent_with_every_chunk_and_few_chunks_are_in_flight():
    data, remote = tuple(range(50_000)), Remote()
    assert list(islice(run_chunks(data.__getitem__, count(), remote, Budget()), 100)) == list(
        range(100)
    )
    assert sum(size > 50_000 for size in remote.sizes) == 1
    assert len(remote.sizes) < 140


def test_an_error_names_a_seed_that_deals_the_same_game(solver):
    def broken(position):
        raise KeyError(str(position.rack))

    with pytest.raises(SolverError, match="broken failed on turn 1") as caught:
        match(solver, [broken, "greedy"])
    seed, rack = re.search(r"seed (\d+): KeyError: '(.*)'", str(caught.value)).groups()
    assert str(Game(solver, seed=int(seed)).racks[0]) == rack


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"games": 0}, "games must be"),
        ({"seed": "1"}, "seed must be"),
        ({"players": "greedy"}, "two strategies"),
        ({"players": ["greedy", 3]}, "two strategies"),
        ({"executor": Path()}, "executor must be"),
    ],
)
def test_bad_arguments(solver, options, cause):
    with pytest.raises(SolverError, match=cause):
        match(solver, **options)


def test_named_players_each_game_and_its_row():
    solver, records = Solver(lexicon.english()), []
    players = {"Top score": strategies.greedy(solver), "base": "equity"}
    with ThreadPoolExecutor(2) as threads:
        result = play_match(
            solver, None, players, games=5, seed=1, on_game=records.append, executor=threads
        )
    rows = table(result)
    assert [each.name for each in result.players] == list(players)
    assert rows["game"] == [1, 2, 3, 4, 5]
    assert rows["first"] == [record.players[0] for record in records]
    assert rows["seed"] == [Game.resume(solver, record).seed for record in records]
    scores = [dict(zip(each.players, each.final_scores, strict=True)) for each in records]
    assert rows["score_1"] == [each["Top score"] for each in scores]
    assert rows["spread"] == [each["Top score"] - each["base"] for each in scores]
    assert rows["winner"] == [max(each, key=each.get) for each in scores]
    assert sum(rows["bingos_2"]) == 5 * result.players[1].bingos_per_game
    assert table(pickle.loads(pickle.dumps(result))) == rows
    in_the_kernel = play_match(solver, None, players | {"Top score": "greedy"}, games=5, seed=1)
    assert table(in_the_kernel) == rows


def test_a_result_so_far_has_only_its_own_games():
    seen = []
    play_match(lexicon.english(), None, ["greedy"] * 2, games=6, seed=1, progress=seen.append)
    assert [len(table(each)["spread"]) for each in seen] == [2, 4, 6]
    with pytest.raises(SolverError, match="does not hold its games"):
        table(replace(seen[0]))


@pytest.mark.parametrize(
    ("players", "message"),
    [
        ({"a": "greedy"}, "two strategies"),
        ({"a": "greedy", 2: "greedy"}, "name must be one line"),
        ({"a": "greedy", " a": "greedy"}, "different names"),
    ],
)
def test_bad_names_are_refused(players, message):
    with pytest.raises(SolverError, match=message):
        play_match(lexicon.english(), None, players, games=2, seed=1)
