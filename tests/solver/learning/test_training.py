import gzip
import multiprocessing
from array import array
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace
from operator import mul
from random import Random

import pytest

import lexicon
from solver import Rules, Solver, SolverError, train
from solver._engine.leaves.values import terms_of
from solver._kernels.ahead.products import add_products
from solver._learning import evaluation, training as _training

RULES = replace(
    Rules.named("scrabble"),
    name="small",
    alphabet=lexicon.Alphabet("AEQRST"),
    counts={"A": 5, "E": 5, "Q": 2, "R": 4, "S": 3, "T": 4, "?": 1},
    values={"A": 1, "E": 1, "Q": 10, "R": 1, "S": 1, "T": 1, "?": 0},
    rack_size=4,
)
WORDS = lexicon.build(["AT", "AS", "RE", "ARE", "ART", "EAT", "SEA", "TEA", "RATE", "REST", "STAR"])
GAMES = 800


@pytest.fixture(scope="module")
def trained():
    return train(WORDS, RULES, games=GAMES)


def test_a_blank_is_worth_more_than_a_tile_in_no_word(trained):
    assert trained.value("?") > 0 > trained.value("Q")
    assert not trained.is_fallback
    assert trained != train(WORDS, RULES, games=GAMES, seed=1)


def test_threads_and_processes_give_the_same_values(trained):
    spawn = multiprocessing.get_context("spawn")
    for executor in (ThreadPoolExecutor(2), ProcessPoolExecutor(2, spawn)):
        with executor:
            assert train(WORDS, RULES, games=GAMES, executor=executor) == trained


def test_dask_gives_the_same_values(trained):
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(
        n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None
    )
    with cluster, distributed.Client(cluster) as client:
        assert (
            train(WORDS, RULES, games=GAMES, executor=client.get_executor()).__reduce__()
            == trained.__reduce__()
        )


def test_a_run_stopped_after_every_chunk_gives_the_same_values(trained, tmp_path):
    starts, counts = [], []

    def stop(played):
        counts.append(played)
        if len(counts) == 2:
            raise KeyboardInterrupt

    for _ in range(20):
        counts.clear()
        try:
            leaves = train(WORDS, RULES, games=GAMES, checkpoint=tmp_path / "work", progress=stop)
            break
        except KeyboardInterrupt:
            starts.append(counts[0])
    assert leaves == trained
    assert counts == [GAMES]
    assert starts == sorted(set(starts))
    assert len(starts) > len(_training.ROUNDS)


def test_work_is_saved_while_the_run_goes_on(trained, tmp_path, monkeypatch):
    monkeypatch.setattr(_training, "SECONDS_A_SAVE", 0)
    path, copies, counts = tmp_path / "work", {}, []

    def copy(played):
        copies[played] = path.read_bytes()

    train(WORDS, RULES, games=GAMES, checkpoint=path, progress=copy)
    middle = sorted(copies)[-3]
    path.write_bytes(copies[middle])
    assert train(WORDS, RULES, games=GAMES, checkpoint=path, progress=counts.append) == trained
    assert counts[0] == middle


def test_the_longest_run_starts_at_once():
    def stop(played):
        if played:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(WORDS, RULES, games=10**9, progress=stop)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"words": lexicon.build(["AT"])}, "other words"),
        ({"rules": replace(RULES, bingo=1)}, "other rules"),
        ({"seed": 1}, "seed 0"),
        ({"games": 9}, "8 games"),
    ],
)
def test_the_checkpoint_of_another_run_is_refused_and_kept(tmp_path, change, cause):
    run = {"words": WORDS, "rules": RULES, "games": 8, "checkpoint": tmp_path / "work"}
    train(**run)
    before = run["checkpoint"].read_bytes()
    with pytest.raises(SolverError, match=cause):
        train(**run | change)
    assert run["checkpoint"].read_bytes() == before


def test_a_file_that_is_no_sound_checkpoint_is_refused_and_kept(tmp_path):
    path = tmp_path / "work"
    train(WORDS, RULES, games=8, checkpoint=path)
    packed = path.read_bytes()
    text = gzip.decompress(packed)
    for content, cause in (
        (b"my notes", "not a training checkpoint"),
        (packed[:-9], "damaged"),
        (text.replace(b'"played":8', b'"played":7'), "damaged"),
        (text.replace(b'"version":1', b'"version":2', 1), "format 2"),
    ):
        path.write_bytes(content)
        with pytest.raises(SolverError, match=cause):
            train(WORDS, RULES, games=8, checkpoint=path)
        assert path.read_bytes() == content


def test_rules_that_cannot_be_trained_are_refused():
    with pytest.raises(SolverError, match="differ"):
        train(Solver(WORDS, RULES), replace(RULES, bingo=1), games=1)
    with pytest.raises(SolverError, match="too few tiles"):
        train(WORDS, replace(RULES, counts=dict.fromkeys(RULES.counts, 1)), games=1)


def test_an_evaluator_is_trained_too_and_is_the_same_however_the_work_is_done(trained, tmp_path):
    def stop(played):
        if GAMES / 2 < played < GAMES and not stopped:
            stopped.append(played)
            raise KeyboardInterrupt

    stopped, run = [], {"games": GAMES, "checkpoint": tmp_path / "work", "progress": stop}
    with pytest.raises(KeyboardInterrupt):
        train(WORDS, RULES, **run)
    with ThreadPoolExecutor(2) as threads:
        resumed = train(WORDS, RULES, executor=threads, **run)
    assert any(terms_of(trained).evaluator)
    assert terms_of(resumed).evaluator == terms_of(trained).evaluator


def test_the_fit_recovers_known_weights():
    random, sums = Random(1), array("d", [0]) * evaluation.TALLY_COUNT
    weights = [random.uniform(-2, 2) for _ in range(evaluation.COLUMNS - 1)]
    for _ in range(60):
        rows, position = (
            [[random.gauss(0, 1) for _ in weights] for _ in range(10)],
            random.gauss(0, 99),
        )
        add_products(sums, [[*row, position + sum(map(mul, row, weights))] for row in rows], 1e4)
        sums[-1] += 1e4 * len(rows)
    found = evaluation.fitted([round(evaluation.SCALE * each) for each in sums])
    assert found == pytest.approx(weights, abs=0.02)
