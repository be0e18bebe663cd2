"""Time the reference endgames beside MAGPIE, and check the time limit on full racks.

python bench/endgames.py --data DIR [--magpie DIR]
"""

import argparse
import itertools
import json
import re
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from magpie import Magpie, MagpieError
from plays import positive

import lexicon
from solver import Game, Position, Solver, cgp

MOST_OVERRUN = 0.1


def time_magpie(magpie: Magpie, rows: Sequence[Any], fraction: float) -> tuple[float, list[int]]:
    """CPU seconds and values, each endgame searched only as deep as its proof needs.

    Solving the easiest as many times instead gives the cost of start-up and of clearing the table.
    """

    def script(some: Sequence[Any]) -> list[str]:
        pairs = ((f"cgp {row['cgp']}", f"endgame -eplies {row['plies']}") for row in some)
        return list(itertools.chain(*pairs))

    settings = f"-ttfraction {fraction}"
    easiest = min(rows, key=lambda row: row["cpu_s"])
    idle = magpie.run(script([easiest] * len(rows)), settings=settings)
    work = magpie.run(script(rows), settings=settings)
    # The value is in the column headed V.
    tables = re.findall(r"^(Play +)V .*\n(.*)", work.output, re.MULTILINE)
    return work.seconds - idle.seconds, [int(row[len(left) :].split()[0]) for left, row in tables]


def compare(
    solver: Solver, rows: Sequence[Any], magpie: Magpie | None, fraction: float
) -> dict[str, bool]:
    positions, wanted = [cgp.loads(row["cgp"]) for row in rows], [row["value"] for row in rows]
    solver.endgame(positions[0])  # Start-up: tables.
    start = time.process_time()
    results = [solver.endgame(position) for position in positions]
    seconds = time.process_time() - start
    proven = sum(r.is_exact and r.spread == n for r, n in zip(results, wanted, strict=True))
    print(f"Tilewright: {proven} of {len(rows)} values proven in {seconds:.2f} s of CPU time")
    checks = {"every value is proven": proven == len(rows)}
    if magpie:
        theirs, values = time_magpie(magpie, rows, fraction)
        same = sum(a == b for a, b in zip(values, wanted, strict=False))
        print(f"MAGPIE: {same} of {len(rows)} values reached in {theirs:.2f} s of CPU time")
        checks["MAGPIE reaches the same values"] = values == wanted
        checks["no more CPU time than MAGPIE"] = seconds <= theirs
    return checks


def full_racks(solver: Solver) -> Iterator[Position]:
    """The seven-against-seven endgames that self-play by equity runs into."""
    for seed in itertools.count():
        game = Game(solver, seed=seed)
        while game.bag_size and not game.is_over:
            game.play(solver.best_move(game.position))
        if not game.is_over and all(len(rack) == solver.rules.rack_size for rack in game.racks):
            yield game.position


def keep_limit(solver: Solver, count: int, limit: float) -> dict[str, bool]:
    times, proven = [], 0
    for position in itertools.islice(full_racks(solver), count):
        start = time.perf_counter()
        proven += solver.endgame(position, seconds=limit).is_exact
        times.append(time.perf_counter() - start)
    overrun = max(0.0, max(times) / limit - 1)
    print(
        f"Seven against seven, limit {limit:g} s: {proven} of {count} proven, "
        f"longest {max(times):.3f} s, worst overrun {overrun:.1%}"
    )
    return {f"the limit is kept to within {MOST_OVERRUN:.0%}": overrun <= MOST_OVERRUN}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True, help="the folder of reference data")
    parser.add_argument("--magpie", type=Path, help="a built checkout of MAGPIE")
    parser.add_argument("--first", type=positive, help="only this many of the reference endgames")
    parser.add_argument("--games", type=positive, default=50, help="endgames from self-play")
    parser.add_argument("--seconds", type=float, default=1.0, help="their time limit")
    parser.add_argument("--ttfraction", type=float, default=0.05, help="MAGPIE's share of memory")
    args = parser.parse_args()
    solver = Solver(lexicon.load(args.data / "words" / "enable1.txt"))
    lines = (args.data / "endgames.jsonl").read_text(encoding="utf-8").splitlines()
    rows = [json.loads(line) for line in lines[: args.first]]
    try:
        checks = compare(solver, rows, args.magpie and Magpie(args.magpie), args.ttfraction)
    except MagpieError as error:
        parser.error(str(error))
    checks |= keep_limit(solver, args.games, args.seconds)
    for check, is_met in checks.items():
        print(f"{'met   ' if is_met else 'MISSED'} {check}")
    return 0 if all(checks.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
