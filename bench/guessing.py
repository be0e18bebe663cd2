"""Measure the guessing games against their targets, Alex Selby's Wordle solver and doddle.

python bench/guessing.py --data DIR [--selby PATH] [--doddle PYTHON] [--only greedy salet ...]

All the parts together take about an hour.
"""

import argparse
import json
import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from assistant import quordle, wordle
from plays import positive

from solver import guessing

OPTIMUM, HARD_OPTIMUM, MASTERMIND_OPTIMUM = 7920, 8122, 5625
JOTTO_TARGET, IMPROVED_TARGET = 18_900, 18_700
MASTERMIND_VALUE, GAP = 5600 / 1290, 0.01


class Run(NamedTuple):
    output: str
    wall: float
    cpu: float


def timed(*command) -> Run:
    """The whole process's times, start-up included."""
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    done = subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True)
    wall, after = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
    return Run(
        done.stdout, wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    )


def guess(*options) -> Run:
    return timed(sys.executable, "-m", "solver", "guess", *options)


def verified_tree(*options) -> tuple[guessing.Tree, Run]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "tree.json")
        run = guess("tree", *options, "--json", "--out", path)
        tree = guessing.Tree.load(path)
    tree.verify()
    return tree, run


def wordle_lists(args) -> tuple[Path, Path]:
    return args.data / "words" / "wordle-answers.txt", args.data / "words" / "wordle-guesses.txt"


def greedy(args):
    path = args.data / "words" / "sgb-words.txt"
    words = path.read_text().split()
    started = time.perf_counter()
    tree = guessing.build_tree(words)
    seconds = time.perf_counter() - started
    run = guess("tree", "--targets", path, "--json")
    print(f"       greedy tree, whole command: {run.wall:.2f} s")
    yield f"greedy tree, total {tree.total:,}: {seconds:.2f} s, under 0.5", seconds < 0.5


def from_salet(args, name, optimum, ours, theirs):
    answers, guesses = wordle_lists(args)
    lists = "--targets", answers, "--guesses", guesses
    tree, run = verified_tree(*lists, "--search", "exact", "--first", "salet", "--jobs", 1, *ours)
    yield f"{name}: {tree.total:,}, to prove {optimum:,}", tree.proven and tree.total == optimum
    if args.selby is None:
        print(f"       {name}: {run.cpu:.2f} s of CPU; give --selby to compare")
        return
    peer = timed(args.selby.resolve(), *theirs, "-w", "salet", "-h", answers, "-a", guesses)
    total = int(re.findall(r"Best first guess score = (\d+)", peer.output)[-1])
    yield f"{name}: Selby's total is {total:,}", total == optimum
    yield f"{name}: {run.cpu:.2f} s of CPU, Selby {peer.cpu:.2f} s", run.cpu <= peer.cpu


def salet(args):
    return from_salet(args, "SALET", OPTIMUM, [], [])


def hard(args):
    ours = ["--mode", "hard", "--max-guesses", 6]
    return from_salet(args, "SALET in hard mode", HARD_OPTIMUM, ours, ["-H"])


def lookahead(args):
    answers, guesses = wordle_lists(args)
    tree, run = verified_tree("--targets", answers, "--guesses", guesses, "--search", "lookahead")
    yield (
        f"look-ahead opens {tree.first}: {tree.total:,}, to find {OPTIMUM:,}",
        tree.total == OPTIMUM,
    )
    yield f"look-ahead: {run.wall:.1f} s, within 10", run.wall <= 10


def jotto(args):
    tree, run = verified_tree(
        *("--game", "jotto", "--targets", args.data / "words" / "sgb-words.txt"),
        *("--search", "lookahead", "--width", args.jotto_width, "--seconds", args.jotto_seconds),
    )
    yield f"Jotto: {tree.total:,}, at most {JOTTO_TARGET:,}", tree.total <= JOTTO_TARGET
    yield f"Jotto: {run.wall:.0f} s, within 300", run.wall <= 300


def mastermind(args):
    tree, run = verified_tree("--game", "mastermind", "--search", "exact", "--jobs", 1)
    is_right = tree.proven and tree.total == MASTERMIND_OPTIMUM
    yield (
        f"Mastermind: {tree.total:,} in {run.cpu:.1f} s, to prove {MASTERMIND_OPTIMUM:,}",
        is_right,
    )


def jotto_words(args) -> list[str]:
    return guessing.jotto_words((args.data / "words" / "sgb-words.txt").read_text().split())


def improve(args):
    words = jotto_words(args)
    start = guessing.build_tree(words, feedback=guessing.jotto, search="lookahead")
    tree = guessing.improve(start, seconds=args.jotto_seconds)
    tree.verify()
    bound = guessing.lower_bound(words, feedback=guessing.jotto, seconds=args.jotto_seconds)
    print(f"       no Jotto tree is below {bound:,}")
    done = f"Jotto improved from {start.total:,} to {tree.total:,}"
    yield f"{done}, under {IMPROVED_TARGET:,}", tree.total < IMPROVED_TARGET


def equilibrium(args):
    started = time.perf_counter()
    found = guessing.equilibrium(guessing.codes(), feedback=guessing.mastermind, seconds=600)
    bounds = f"Mastermind's value is from {found.lower:.6f} to {found.upper:.6f}"
    holds = found.lower <= MASTERMIND_VALUE <= found.upper + 1e-9
    yield f"{bounds}, to hold {MASTERMIND_VALUE:.6f}", holds
    gap, seconds = found.upper - found.lower, time.perf_counter() - started
    yield f"a gap of {gap:.6f} after {seconds:.0f} s, within {GAP}", gap <= GAP
    found = guessing.equilibrium(
        jotto_words(args), feedback=guessing.jotto, seconds=args.jotto_seconds
    )
    print(f"       Jotto's is from {found.lower:.3f} to {found.upper:.3f}; {found.estimate=:.3f}")


def assistant(args):
    # With no clue, every word remains, which is the slowest answer.
    for clue in ([], ["crane", "G..Y."], ["fuzzy", "....."]):
        run = guess("help", *clue, "--json")
        left = json.loads(run.output)["remaining"]
        yield f"assistant, {left:,} words left: {run.wall:.2f} s, under 1", run.wall < 1
    run = guess("help", "crane", "G..Y.")
    yield f"assistant, as text: {run.wall:.2f} s, under 1", run.wall < 1


def main() -> None:
    trees = greedy, salet, hard, mastermind, lookahead, jotto, improve, equilibrium
    parts = {part.__name__: part for part in (assistant, wordle, quordle, *trees)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--selby", type=Path, help="a built solver from alex1770/wordle")
    parser.add_argument("--doddle", type=Path, help="a Python with doddle and NumPy 1")
    parser.add_argument("--games", type=positive, default=1000, help="of Quordle")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--jotto-width", type=int, default=3)
    parser.add_argument("--jotto-seconds", type=float, default=295)
    args = parser.parse_args()
    missed = False
    for name in args.only:
        for check, passed in parts[name](args):
            print("ok    " if passed else "MISSED", check, flush=True)
            missed |= not passed
    sys.exit(missed)


if __name__ == "__main__":
    main()
