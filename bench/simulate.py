"""Time two-ply simulation and its peak memory, beside MAGPIE with word maps.

python bench/simulate.py --data DIR [--magpie DIR] [--positions 30] [--iterations 200]

Both play out the same candidates equally often. MAGPIE calls one playout of one candidate an
iteration, so playouts are what is counted. Positions whose bag could empty within the plies are
left out, as we would play those to the end and MAGPIE would not.
"""

import argparse
import dataclasses
import json
import re
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from magpie import Magpie, MagpieError, Timer
from plays import TIMING_SET, positive
from selfplay import magpie_megabytes, peak_megabytes

import lexicon
from solver import Exchange, Move, Play, Position, Simulation, Solver, cgp

PLIES = 2
LEAST_RATIO = 4
NO_CUT_OFFS = "-sr rr -threshold none -scondition none -cutoff 0"
SETTINGS = f"-wmp true -plies {PLIES} -sinfer false -numplays 20 -seed 1 {NO_CUT_OFFS}"

SIMULATE = """
import sys, lexicon, solver
engine = solver.Solver(lexicon.load(sys.argv[1]))
engine.simulate(solver.cgp.loads(sys.argv[2]), iterations=1000, prune=False, jobs=2)
"""


def sample(data: Path, count: int) -> list[Position]:
    lines = (data / "positions.jsonl").read_text("utf-8").splitlines()[:TIMING_SET]
    positions = [cgp.loads(json.loads(line)["cgp"]) for line in lines]
    usable = [each for each in positions if each.bag_size > (PLIES + 1) * each.rules.rack_size]
    chosen = usable[:: max(1, len(usable) // count)][:count]
    return [dataclasses.replace(each, other_racks=("",)) for each in chosen]


def simulate_all(
    solver: Solver, positions: Sequence[Position], count: int, jobs: int = 1
) -> list[Simulation]:
    return [
        solver.simulate(each, iterations=count, plies=PLIES, prune=False, jobs=jobs, seed=1)
        for each in positions
    ]


def timed(
    solver: Solver, positions: Sequence[Position], count: int, jobs: int
) -> tuple[float, float]:
    """CPU seconds and wall seconds."""
    cpu, wall = time.process_time(), time.perf_counter()
    simulate_all(solver, positions, count, jobs)
    return time.process_time() - cpu, time.perf_counter() - wall


def magpie_move(move: Move) -> str:
    if isinstance(move, Play):
        return re.sub(r"[()]", "", str(move))
    return f"ex {move.tiles}" if isinstance(move, Exchange) else "pass"


def magpie_timer(
    magpie: Magpie, positions: Sequence[Position], results: Sequence[Simulation]
) -> Timer:
    """A timer, once MAGPIE is seen to make as many playouts of as many candidates."""
    load, work, expected = [], [], []
    for position, result in zip(positions, results, strict=True):
        total = len(result) * result.iterations
        setup = [
            f"cgp {cgp.dumps(position)}",
            f"set -iterations {total} -minplayiterations {result.iterations}",
            "addmoves " + ",".join(magpie_move(each.move) for each in result),
        ]
        load += setup
        work += [*setup, "simulate"]
        expected.append((str(len(result)), str(total)))
    output = magpie.run(work, settings=SETTINGS).output
    made = re.findall(r"of (\d+) plays\s+Showing \d+ of \d+ plies\s+Iters:\s+(\d+)", output)
    if made != expected:
        raise MagpieError(f"MAGPIE's candidates and playouts were {made}, not {expected}")
    # The first simulation loads a table of winning chances, so both scripts begin with a short one.
    warm_up = [load[0], "set -iterations 20 -minplayiterations 1", load[2], "simulate"]
    return Timer(magpie, [(1, warm_up + work), (-1, warm_up + load)], settings=SETTINGS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--magpie", type=Path, help="a built checkout of MAGPIE")
    parser.add_argument("--magpie-lexicon", default="TWL_ENABLE", help="its name for ENABLE")
    parser.add_argument("--positions", type=positive, default=30)
    parser.add_argument("--iterations", type=positive, default=200, help="for each candidate")
    parser.add_argument("--rounds", type=positive, default=3)
    args = parser.parse_args()
    word_list = args.data / "words" / "enable1.txt"
    solver = Solver(lexicon.load(word_list))
    positions = sample(args.data, args.positions)
    results = simulate_all(solver, positions, args.iterations)
    playouts = sum(each.iterations for result in results for each in result)
    magpie = Magpie(args.magpie, args.magpie_lexicon) if args.magpie else None
    times = []
    try:
        timer = magpie and magpie_timer(magpie, positions, results)
        for _ in range(args.rounds):
            times.append([*timed(solver, positions, args.iterations, 1)])
            times[-1].append(timed(solver, positions, args.iterations, 2)[1])
            if timer:
                timer.run_round()
    except MagpieError as error:
        sys.exit(str(error))
    ours, one, two = map(min, zip(*times, strict=True))
    line = cgp.dumps(positions[0])
    peak = peak_megabytes([sys.executable, "-c", SIMULATE, str(word_list), line])
    print(f"{len(positions)} positions, {playouts:,} playouts; CPU time, best of {args.rounds}")
    print(f"Tilewright            {playouts / ours:8,.0f} a second, {peak:.0f} MB")
    print(f"Two threads make {one / two:.2f} times as many playouts a second as one")
    if magpie and timer:
        commands = [f"cgp {line}", "set -iterations 11000 -minplayiterations 1000", "gsimulate"]
        ratio, theirs = timer.seconds / ours, magpie_megabytes(magpie, commands, SETTINGS)
        print(f"MAGPIE with word maps {playouts / timer.seconds:8,.0f} a second, {theirs:.0f} MB")
        checks = {
            f"{ratio:.2f} times MAGPIE's speed; the target is {LEAST_RATIO}": ratio >= LEAST_RATIO,
            "less memory than MAGPIE": peak < theirs,
        }
        for check, passed in checks.items():
            print("ok    " if passed else "MISSED", check)
        sys.exit(not all(checks.values()))


if __name__ == "__main__":
    main()
