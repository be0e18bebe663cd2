"""How soon each long call returns after its stop is set. The target is 0.2 s.

python bench/stopping.py --data DATA
"""

import argparse
import tempfile
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path

import lexicon
from solver import Game, Rules, Solver, cgp, guessing, play_match, review, train

DELAYS = (0.0, 0.03, 0.2, 0.7, 1.6)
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


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as pool:
        for name, call in calls(data, Path(folder), pool).items():
            lags = [lag(call, delay) for delay in DELAYS]
            print(f"{name:34} worst {max(lags):.3f} s of", *(f"{each:.3f}" for each in lags))


if __name__ == "__main__":
    main()
