"""How soon each long call returns after its stop, or its time limit. The target is 0.2 s.

python bench/stopping.py --data DATA
"""

import argparse
import resource
import tempfile
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path

import lexicon
from solver import Board, Game, Rules, Solver, cgp, guessing, play_match, review, train
from solver._model.board import with_tiles

DELAYS = (0.0, 0.03, 0.2, 0.7, 1.6)
TIMED = "simulate", "analyze", "pre_endgame", "endgame", "infer"
FOREVER = 10**6


def calls(data, folder, pool):
    solver = Solver(lexicon.load(data / "words" / "enable1.txt"))
    game = Game(solver, seed=4)
    opening = game.position
    while not game.is_over:
        game.play(solver.best_move(game.position))
    rules = Rules.load(data / "inputs" / "ten-tiles.toml")
    ten = cgp.loads((data / "inputs" / "ten-tiles.cgp").read_text(encoding="utf-8"), rules)
    large = Solver(lexicon.english(), ten.rules)
    play = next(p for p in large.plays(ten.board, ten.rack) if len(p.placements) == 1)
    late = type(ten)(ten.board.after(play), ten.unseen[1:], ten.scores)
    fewer = [each for each in ten.board.placements if each.row < 20 or each.col > 4]
    six = type(ten)(with_tiles(Board(rules), fewer), ten.rack, ten.scores)
    large.best_move(ten)
    answers, guesses = (
        (data / "words" / f"wordle-{name}.txt").read_text(encoding="utf-8").split()
        for name in ("answers", "guesses")
    )
    match = partial(play_match, solver, None, games=FOREVER, seed=1)
    codes = guessing.codes(5, 7)
    return {
        "simulate, 1,000 moves to the end": partial(
            solver.simulate, opening, candidates=1000, plies=100
        ),
        "analyze": partial(solver.analyze, opening, seconds=FOREVER, moves=["pass"]),
        "pre_endgame, ten tiles": partial(large.pre_endgame, ten, candidates=100),
        "pre_endgame, ten tiles, six to draw": partial(large.pre_endgame, six),
        "analyze, ten tiles": partial(large.analyze, Game(large, seed=1).position, seconds=FOREVER),
        "infer": partial(solver.infer, game.record, 3),
        "endgame, ten tiles": partial(large.endgame, late),
        "review": partial(review, solver, game.record),
        "play_match, equity": partial(match, ["equity", "gentle"]),
        "play_match, expert": partial(match, ["expert", "equity"]),
        "play_match, processes": partial(match, ["equity", "equity"], executor=pool),
        "train, with a checkpoint": partial(train, solver, games=3000, checkpoint=folder / "run"),
        "build_tree, Wordle": partial(guessing.build_tree, answers, guesses, search="exact"),
        "build_tree, 16,807 codes": partial(
            guessing.build_tree, codes, feedback=guessing.mastermind, search="lookahead"
        ),
    }


def lag(call, delay):
    stop = threading.Event()
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(call, stop=stop)
        time.sleep(delay)
        start = time.monotonic()
        stop.set()
        running.result()
        return time.monotonic() - start


def overrun(call, seconds):
    start = time.monotonic()
    call(seconds=seconds)
    return time.monotonic() - start - seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--timed", action="store_true", help="only the calls with a time limit")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as pool:
        for name, call in calls(options.data, Path(folder), pool).items():
            if options.timed and not name.startswith(TIMED):
                continue
            lags = [lag(call, delay) for delay in DELAYS]
            late = [overrun(call, each) for each in DELAYS] if name.startswith(TIMED) else []
            limit = f"; its limit is overrun by {max(0, *late):.3f} s" if late else ""
            print(f"{name:36} a stop takes {max(lags):.3f} s{limit}", flush=True)
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MiB")


if __name__ == "__main__":
    main()
