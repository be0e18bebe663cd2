"""Hard endgames from self-play: how many are proven in time, and how soon the value is right.

python bench/endgames.py --data DIR [--magpie DIR]

The right values are those that a longer search proves. MAGPIE searches each depth in turn with word
maps, and is credited with the time of just the first search that gives the right value.
"""

import argparse
import dataclasses
import itertools
import json
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from math import inf
from pathlib import Path
from statistics import median
from typing import NamedTuple

from magpie import Console, Magpie, MagpieError
from plays import positive

import lexicon
from solver import Game, Position, Solver, cgp

LEAST_PROVEN, MOST_OVERRUN = 0.75, 0.2
LIMITS = 0.01, 0.1, 1.0
SETTINGS = "-wmp true -ttfraction 0.01"


class Solved(NamedTuple):
    values: dict[Position, int]  # those that were proven in time
    decided: int  # how many winners were
    longest: float


def endgames(solver: Solver) -> Iterator[Position]:
    """The first position with an empty bag, in each game by equity from seed 0 on."""
    for seed in itertools.count():
        game = Game(solver, seed=seed)
        while game.bag_size and not game.is_over:
            game.play(solver.best_move(game.position))
        if not game.is_over:
            yield game.position


def has_full_racks(solver: Solver, position: Position) -> bool:
    return len(position.rack) == len(position.unseen) == solver.rules.rack_size


def is_stuck(solver: Solver, position: Position) -> bool:
    """Whether the mover's opponent holds a tile that they cannot play."""
    playable = {
        tile for play in solver.plays(position.board, position.unseen) for tile in play.spent
    }
    return bool(set(position.unseen) - playable)


def solve_all(solver: Solver, positions: Sequence[Position], seconds: float, jobs: int) -> Solved:
    """The table starts empty."""
    solver, values, decided, longest = Solver(solver.words), {}, 0, 0.0
    for position in positions:
        start = time.perf_counter()
        result = solver.endgame(position, seconds=seconds, jobs=jobs)
        longest, decided = max(longest, time.perf_counter() - start), decided + result.is_decided
        if result.is_exact:
            values[position] = result.spread
    return Solved(values, decided, longest)


def our_timer(solver: Solver) -> Callable[[Position, int], float]:
    solver = Solver(solver.words)

    def time_to(position: Position, value: int) -> float:
        start = time.perf_counter()
        while (spent := time.perf_counter() - start) < LIMITS[-1]:
            if solver.endgame(position, seconds=spent + 0.002, jobs=1).spread == value:
                return time.perf_counter() - start
        return inf

    return time_to


def magpie_timer(magpie: Magpie) -> Callable[[Position, int], float]:
    consoles: list[Console] = []

    def time_to(position: Position, value: int) -> float:
        both = dataclasses.replace(position, other_racks=[position.unseen])
        if not consoles:
            consoles.append(Console(magpie, SETTINGS))
            consoles[0].ask(f"cgp {cgp.dumps(both)}", "endgame -eplies 1")  # makes its table
        for plies in range(1, 26):
            consoles[0].ask(f"cgp {cgp.dumps(both)}")
            # It overruns its own limit at small depths.
            watch, start = threading.Timer(LIMITS[-1], consoles[0].close), time.perf_counter()
            watch.start()
            try:
                said = consoles[0].ask(f"endgame -eplies {plies}")
            except MagpieError:
                if time.perf_counter() - start < LIMITS[-1]:
                    raise
                consoles.clear()
                return inf
            finally:
                watch.cancel()
            # The value is in the column headed V.
            left, row = re.search(r"^(Play +)V .*\n(.*)", said, re.MULTILINE).groups()
            if int(row[len(left) :].split()[0]) == value:
                return time.perf_counter() - start
        return inf

    return time_to


def report(
    name: str, solver: Solver, positions: Sequence[Position], magpie: Magpie | None, longer: float
) -> tuple[float, float]:
    """Give the share proven on one thread, and the longest time."""
    one, two = (solve_all(solver, positions, LIMITS[-1], jobs) for jobs in (1, 2))
    values = one.values | two.values
    values |= solve_all(
        solver, [each for each in positions if each not in values], longer, 2
    ).values
    print(f"{len(positions)} {name}, in {LIMITS[-1]:g} s")
    for threads, found in ("One thread proves", one), ("Two threads prove", two):
        print(f"  {threads} {len(found.values)} values and {found.decided} winners")
    timers = {"Tilewright": our_timer(solver)} | (
        {"MAGPIE": magpie_timer(magpie)} if magpie else {}
    )
    for engine, time_to in timers.items() if values else ():
        times = list(itertools.starmap(time_to, values.items()))
        within = ", ".join(
            f"{sum(t <= limit for t in times)} within {limit:g} s" for limit in LIMITS
        )
        print(
            f"  {engine}, of {len(values)} values: {within}; median {median(times):.3f} s",
            flush=True,
        )
    return len(one.values) / len(positions), max(one.longest, two.longest)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of reference data")
    parser.add_argument("--magpie", type=Path, help="a built checkout of MAGPIE")
    parser.add_argument("--full", type=positive, default=100, help="seven against seven")
    parser.add_argument("--stuck", type=positive, default=20, help="with a stuck tile")
    parser.add_argument("--longer", type=float, default=2.0, help="seconds to prove a right value")
    args = parser.parse_args()
    solver = Solver(lexicon.load(args.data / "words" / "enable1.txt"))
    lines = (args.data / "endgames.jsonl").read_text(encoding="utf-8").splitlines()
    known = {cgp.loads(row["cgp"]): row["value"] for row in map(json.loads, lines)}
    start = time.process_time()
    found = solve_all(solver, list(known), 60, 1).values
    print(f"{len(known)} reference endgames: {time.process_time() - start:.2f} s of CPU time")
    magpie, shares, longest = args.magpie and Magpie(args.magpie), [], 0.0
    for name, is_wanted, count in (
        ("of seven tiles against seven", has_full_racks, args.full),
        ("with a stuck tile", is_stuck, args.stuck),
    ):
        wanted = (each for each in endgames(solver) if is_wanted(solver, each))
        share, seconds = report(
            name, solver, list(itertools.islice(wanted, count)), magpie, args.longer
        )
        shares, longest = [*shares, share], max(longest, seconds)
    checks = {
        "the reference endgames keep their values": found == known,
        f"{shares[0]:.0%} are proven; the target is {LEAST_PROVEN:.0%}": shares[0] >= LEAST_PROVEN,
        f"the longest took {longest:.2f} s": longest <= LIMITS[-1] + MOST_OVERRUN,
    }
    for check, is_met in checks.items():
        print(f"{'ok    ' if is_met else 'MISSED'} {check}")
    return 0 if all(checks.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
