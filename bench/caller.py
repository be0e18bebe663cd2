"""What a Python caller pays, beside the first release. `plays.py` reports it.

Each installation runs this file in a process of its own, and times what it is asked to.
"""

import json
import subprocess
import sys
import time
from pathlib import Path

import lexicon
import solver as library
from solver import Game, Solver, cgp

UNIT = "len(plays)"
LOOP = "Game.play(best_move)"
GAMES = 100
NUMBERS = "score", "tiles", "row", "col", "is_down"
# The most that each may take, as a multiple of the release's `len(plays)`.
TARGETS = {
    "table, its numbers": 1.5,
    "table, every column": 8,
    "list(plays), each score": 4,
    "every play as text": 10,
    "rank, all moves": 8,
    "cross_checks": 1,
}
LOOP_TARGET = 2.3


def workloads(data, count):
    lines = (data / "positions.jsonl").read_text("utf-8").splitlines()[:count]
    positions = [cgp.loads(json.loads(line)["cgp"]) for line in lines]
    solver = Solver(lexicon.load(data / "words" / "enable1.txt"))
    solver.best_move(positions[0])

    def plays(position):
        return solver.plays(position.board, position.rack)

    def numbers(position):
        columns = library.table(plays(position))
        return [columns[name] for name in NUMBERS]

    def game(seed):
        game = Game(solver, seed=seed)
        while not game.is_over:
            game.play(solver.best_move(game.position))

    each_position = {
        UNIT: lambda position: len(plays(position)),
        "table, its numbers": numbers,
        "table, every column": lambda position: dict(library.table(plays(position))),
        "list(plays), each score": lambda position: [p.score for p in list(plays(position))],
        "every play as text": lambda position: [str(play) for play in plays(position)],
        "rank, all moves": solver.rank,
        "cross_checks": lambda position: solver.cross_checks(position.board),
    }
    return {name: (work, positions) for name, work in each_position.items()} | {
        LOOP: (game, range(GAMES))
    }


def serve(data, count):
    """For each name on standard input, print the CPU time for one position or game."""
    known = workloads(data, count)
    for name in sys.stdin:
        work, items = known[name.strip()]
        start = time.process_time()
        for item in items:
            work(item)
        print((time.process_time() - start) / len(items), flush=True)


def report(data, count, release, *, rounds):
    """Without a release, our own `len(plays)` is the unit, and the targets do not apply."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    arguments = Path(__file__).resolve(), data.resolve(), str(count)
    pythons = [sys.executable, *([Path(release).absolute()] if release else [])]
    servers = [subprocess.Popen([python, *arguments], **pipes) for python in pythons]
    ours, theirs = {}, {}

    def ask(server, name, best):
        print(name, file=server.stdin, flush=True)
        best[name] = min(best.get(name, float("inf")), float(server.stdout.readline()))

    for _ in range(rounds):
        for name in UNIT, LOOP:
            ask(servers[-1], name, theirs)
        for name in UNIT, LOOP, *TARGETS:
            ask(servers[0], name, ours)
    for server in servers:
        server.communicate()

    whose = "the release's" if release else "our"
    print(f"What a caller pays a position, and as a multiple of {whose} {UNIT}")
    for name in UNIT, *TARGETS:
        target = f"; the target is {TARGETS[name]}" if release and name in TARGETS else ""
        print(f"  {name:<24}{ours[name] * 1e6:>10,.0f} µs  {ours[name] / theirs[UNIT]:.2f}{target}")
    gain = f", {theirs[LOOP] / ours[LOOP]:.2f} times the release; the target is {LOOP_TARGET}"
    print(f"  {LOOP:<24}{1 / ours[LOOP]:>10,.0f} games a second{gain if release else ''}")


if __name__ == "__main__":
    serve(Path(sys.argv[1]), int(sys.argv[2]))
