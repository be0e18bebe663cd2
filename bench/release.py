"""The main workloads beside an earlier release, in one run.

    python bench/release.py --data DATA --release ../RELEASE/.venv/bin/python

The two interpreters take turns, and the best time of each counts.
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path


def workloads(data):
    """Through the public API alone, which every release has."""
    import lexicon
    from solver import Solver, cgp, play_match

    def positions(name, count):
        lines = (data / name).read_text(encoding="utf-8").splitlines()[:count]
        return [cgp.loads(json.loads(line)["cgp"]) for line in lines]

    solver = Solver(lexicon.load(data / "words" / "enable1.txt"))
    timing, endgames = positions("positions.jsonl", 1425), positions("endgames.jsonl", 45)
    middles = [each for each in timing if each.bag_size > 7][:10]
    solver.best_move(timing[0])
    return {
        "All plays": lambda: [len(solver.plays(each.board, each.rack)) for each in timing],
        "Best play": lambda: [solver.best_play(each.board, each.rack) for each in timing * 2],
        "Self-play": lambda: play_match(solver, None, ["equity"] * 2, games=400, seed=1),
        "Simulation": lambda: [
            solver.simulate(each, iterations=64, seed=1, prune=False, jobs=1) for each in middles
        ],
        "Endgames": lambda: [solver.endgame(each) for each in endgames],
    }


def serve(data):
    """Time each workload that is named on standard input."""
    work = workloads(data)
    print(json.dumps(list(work)), flush=True)
    for name in sys.stdin:
        start = time.process_time()
        work[name.strip()]()
        print(time.process_time() - start, flush=True)


def cold_start(python, folder):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [python, "-m", "solver", "best", "--rack", "AEINRS?"]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def ask(server, name):
    print(name, file=server.stdin, flush=True)
    return float(server.stdout.readline())


def report(name, rounds):
    ours, theirs = map(min, zip(*rounds, strict=True))
    print(f"{name:22} {ours:7.3f} s {theirs:7.3f} s {ours / theirs:6.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--release", help="the Python that has the release installed")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    data = options.data.resolve()
    if options.release is None:
        return serve(data)
    pythons = sys.executable, str(Path(options.release).absolute())
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    times = defaultdict(list)
    # Where its tables happen to lie makes a whole process quick or slow, so each gets several.
    for _ in range(options.rounds):
        command = [Path(__file__).resolve(), "--data", data]
        servers = [subprocess.Popen([python, *command], **pipes) for python in pythons]
        names, _ = (json.loads(server.stdout.readline()) for server in servers)
        for name in names * 2:
            times[name].append([ask(each, name) for each in servers])
        for server in servers:
            server.communicate()
        with tempfile.TemporaryDirectory() as folder:
            times["Cold `tilewright best`"] += [
                [cold_start(p, folder) for p in pythons] for _ in range(4)
            ]
    print(f"{'CPU time':22} {'Now':>9} {'Release':>9} {'Ratio':>6}")
    for name, rounds in times.items():
        report(name, rounds)


if __name__ == "__main__":
    main()
