"""Measure `expert` on ENABLE, against `equity`, the first release's expert, or MAGPIE's simulation.

python bench/expert.py --data DIR [--release PYTHON | --magpie DIR | --evaluator] [--games 2000]

Intervals are at 95%, over pairs of games that share a bag. Each player has one thread, and waits
while the other thinks. With `--evaluator`, the evaluator alone plays in place of the expert.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from magpie import Console, Magpie
from plays import positive
from strength import show

import lexicon
from solver import Move, Position, Solver, cgp, play_match, strategies
from solver._analysis.analysis import method_for
from solver._engine.evaluator import adjustments
from solver._solver import player_of

TARGETS = {"equity": 0.58, "the release": 0.52, "MAGPIE": 0.54}
SIMULATE = "gsimulate -plies 2 -numplays 15 -minplayiterations 30 -threshold none -sr tt"
LATE_BAG = 4  # MAGPIE's late game does not keep time, so from here both sides play as we do.
RERANKED = 15

SERVE_EXPERT = """
import sys, lexicon
from solver import Solver, cgp, strategies
solver = Solver(lexicon.load(sys.argv[1]))
expert = strategies.expert(solver, seconds=float(sys.argv[2]), jobs=1)
for line in sys.stdin:
    position = cgp.loads(line)
    solver.best_move(position)  # Tables are built before the clock starts.
    print(expert(position), flush=True)
"""


@dataclass
class Release:
    python: Path
    word_list: Path
    seconds: float

    @cached_property
    def process(self) -> subprocess.Popen[str]:
        command = [self.python, "-c", SERVE_EXPERT, self.word_list, str(self.seconds)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        return subprocess.Popen(command, cwd=tempfile.gettempdir(), **pipes)

    def __call__(self, position: Position) -> Move:
        print(cgp.dumps(position), file=self.process.stdin, flush=True)
        return position.board.parse(self.process.stdout.readline())


@dataclass
class Simulating:
    magpie: Magpie
    seconds: float
    late_game: strategies.Strategy

    @cached_property
    def console(self) -> Console:
        return Console(self.magpie, "-wmp true -sinfer false")

    def __call__(self, position: Position) -> Move:
        if position.bag_size <= LATE_BAG:
            return self.late_game(position)
        said = self.console.ask(f"cgp {cgp.dumps(position)}", f"{SIMULATE} -tlim {self.seconds}")
        return position.board.parse(re.search(r"^1: +(\(.*?\)|pass|\S+ \S+)", said, re.M)[1])


@dataclass
class Evaluating:
    solver: Solver

    def __call__(self, position: Position) -> Move:
        if method_for(position) != "simulation":
            return self.solver.best_move(position)
        choices = self.solver.rank(position, limit=RERANKED)
        verdicts = zip(choices, adjustments(player_of(self.solver), position, choices), strict=True)
        return max(verdicts, key=lambda each: each[0].equity + each[1])[0].move


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--release", type=Path, help="the Python that has the release installed")
    which.add_argument("--magpie", type=Path, help="a built checkout of MAGPIE")
    which.add_argument("--evaluator", action="store_true")
    parser.add_argument("--games", type=positive, default=2000)
    parser.add_argument("--seconds", type=float, default=0.1, help="the limit for a move")
    parser.add_argument("--seed", type=int, default=987_654_321)
    parser.add_argument("--jobs", type=positive, default=2)
    args = parser.parse_args()
    word_list = args.data.resolve() / "words" / "enable1.txt"
    solver = Solver(lexicon.load(word_list))
    expert = strategies.expert(solver, seconds=args.seconds, jobs=1)
    name, opponent = "equity", "equity"
    if args.release:
        name, opponent = "the release", Release(args.release.absolute(), word_list, args.seconds)
    elif args.magpie:
        name, opponent = "MAGPIE", Simulating(Magpie(args.magpie), args.seconds, expert)
    players = {"ours": Evaluating(solver) if args.evaluator else expert, name: opponent}

    def watch(so_far):
        print(f"{so_far.games:,} games: {so_far.players[0].win_rate:.1%}", file=sys.stderr)

    with ProcessPoolExecutor(args.jobs) as pool:
        how = {"games": args.games, "seed": args.seed, "executor": pool, "progress": watch}
        ours = play_match(solver, None, players, **how).players[0]
    print(f"{args.games:,} games, seed {args.seed}, a limit of {args.seconds:g} s a move")
    show(name, ours)
    target = 0.5 if args.evaluator else TARGETS[name]
    print("ok    " if ours.win_rate >= target else "MISSED", f"wins at least {target:.0%}")
    sys.exit(ours.win_rate < target)


if __name__ == "__main__":
    main()
