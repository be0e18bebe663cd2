"""Every long call stops at its flag with its results so far. `bench/stopping.py` times that."""

import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import lexicon
from solver import Game, Pass, Solver, cgp, gcg, guessing, play_match, review, strategies, train
from solver._support import budget
from solver._support.budget import Budget
from tests.solver.endgame_cases import ONE_IN_BAG

FOREVER = 10**6


@pytest.fixture(scope="module")
def solver():
    return Solver(lexicon.english())


@pytest.fixture(scope="module")
def game(solver):
    game = Game(solver, seed=2)
    while not game.is_over:
        game.play(solver.best_move(game.position))
    return game


def position(game, bag):
    turns = map(game.record.position, range(1, len(game.moves) + 1))
    return next(each for each in turns if each.bag_size <= bag)


def simulating(solver, game, **options):
    found = solver.simulate(position(game, 50), seconds=FOREVER, prune=False, **options)
    return found.was_interrupted and all(0 < each.win_chance < 1 for each in found)


def solving(solver, game, **options):
    found = solver.endgame(position(game, 0), **options)
    return found.was_interrupted and len(found.moves) > 0


def drawing(solver, game, **options):
    found = solver.pre_endgame(cgp.loads(ONE_IN_BAG), candidates=200, **options)
    return found.was_interrupted and {c.wins + c.draws + c.losses for c in found} == {8}


def analyzing(solver, game, **options):
    found = solver.analyze(position(game, 50), seconds=FOREVER, moves=[Pass()], **options)
    return found.was_interrupted and len(found) > 10


def inferring(solver, game, **options):
    found = solver.infer(gcg.loads("#player1 a A\n#player2 b B\n>a: 8G AT +4 4"), **options)
    return found.was_interrupted and 0 < found.chance("S") < 1


def reviewing(solver, game, **options):
    found = review(solver, game.record, iterations=10, **options)
    return found.was_interrupted and len(found.turns) == len(game.moves)


def matching(solver, game, **options):
    found = play_match(solver, None, ["equity", "greedy"], games=FOREVER, seed=1, **options)
    if not found.games:
        return found.players[0].win_rate_interval == (0, 1)
    return found == play_match(solver, None, ["equity", "greedy"], games=found.games, seed=1)


def training(solver, game, **options):
    return train(solver, games=FOREVER, **options).value("?") > 10


def searching(solver, game, **options):
    codes = guessing.codes(4, 7)[:-3]
    tree = guessing.build_tree(codes, feedback=guessing.jotto, search="exact", **options)
    tree.verify()
    return tree.stopped and not tree.proven


every_call = pytest.mark.parametrize(
    "call",
    [simulating, solving, drawing, analyzing, inferring, reviewing, matching, training, searching],
)


@every_call
def test_a_stop_from_progress_off_the_main_thread(solver, game, call):
    stop, threads = threading.Event(), set()

    def progress(so_far):
        threads.add(threading.current_thread())
        stop.set()

    def run():
        return call(solver, game, stop=stop, progress=progress), {threading.current_thread()}

    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(run).result() == (True, threads)


@every_call
def test_a_stop_before_the_start(solver, game, call):
    stop = threading.Event()
    stop.set()
    assert call(solver, game, stop=stop)


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_a_match_on_an_executor_stops(solver, game, pool):
    stop = threading.Event()
    with pool(2) as executor:
        assert matching(solver, game, executor=executor, stop=stop, progress=lambda _: stop.set())


def test_a_stop_reaches_an_expert_in_the_middle_of_a_game(solver):
    stop = threading.Event()

    def passer(position):
        stop.set()
        return Pass()

    found = play_match(
        solver, None, [passer, "expert"], games=2, seed=1, seconds=FOREVER, stop=stop
    )
    assert found.games == 0


def test_a_stopped_training_resumes_to_the_same_values(solver, tmp_path):
    stop, run = threading.Event(), {"games": 40, "checkpoint": tmp_path / "run"}
    partial = train(solver, stop=stop, progress=lambda played: played and stop.set(), **run)
    assert partial != train(solver, **run) == train(solver, games=40)


@pytest.mark.parametrize("bag", [50, 1, 0])
def test_ctrl_c_ends_the_game_of_an_expert(solver, game, bag, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(budget, "wait", interrupt)
    with pytest.raises(KeyboardInterrupt):
        expert = strategies.expert(solver, seconds=FOREVER)
        expert(cgp.loads(ONE_IN_BAG) if bag == 1 else position(game, bag))


class Spinner:
    is_stopped = False

    def spin(self, started):
        started.set()
        while not self.is_stopped:
            started.wait()


def test_a_budget_stops_its_kernels_and_leaves_them_ready():
    stop, kernels = threading.Event(), [Spinner(), Spinner()]
    assert Budget(stop=stop).run(kernels, lambda kernel: kernel.spin(stop)) is None
    assert Budget().run(kernels, lambda kernel: kernel.is_stopped) == [False, False]


def test_an_error_on_one_thread_stops_the_others():
    spinner = Spinner()
    with pytest.raises(ZeroDivisionError):
        Budget().run(
            [spinner, Spinner()], lambda k: k.spin(threading.Event()) if k is spinner else 1 / 0
        )
