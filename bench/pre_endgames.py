"""Check pre-endgames against MAGPIE's `peg`, on plays that empty the bag.

python bench/pre_endgames.py --data DIR --magpie DIR [--plays 8] [--json OUT]

The plays are the first from self-play by equity that win on some draws and lose on others, and that
we prove quickly. MAGPIE's search of full depth takes many minutes, so it looks three plies ahead,
and the plays leave a short rack. It counts the orders of the bag, so shares are compared.
"""

import argparse
import itertools
import json
import re
import sys
import time
from collections.abc import Iterator
from math import isclose
from pathlib import Path

from magpie import Console, Magpie
from plays import positive

import lexicon
from solver import Game, Play, Position, PreEndgameCandidate, Solver, cgp

QUICK, PATIENCE = 0.3, 30
SHORT_RACK = 3
STAGES = 2  # The first searches two plies, and each one after it a ply more.


def contested(solver: Solver) -> Iterator[tuple[Position, PreEndgameCandidate, float]]:
    """By turns with one tile in the bag and with two."""
    sizes, seeds = itertools.cycle([1, 2]), itertools.count()
    for size in sizes:
        for seed in seeds:
            game = Game(solver, seed=seed)
            while game.bag_size > size and not game.is_over:
                game.play(solver.best_move(game.position))
            position, start = game.position, time.perf_counter()
            play = solver.best_move(position)
            if game.is_over or game.bag_size != size or not isinstance(play, Play):
                continue
            if len(position.rack.without(play)) + size > SHORT_RACK:
                continue
            found = solver.pre_endgame(position, moves=[play], candidates=1, seconds=QUICK, jobs=1)
            ours = next(each for each in found if each.move == play)
            if ours.is_exact and ours.wins and ours.losses:
                yield position, ours, time.perf_counter() - start
                break


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--magpie", type=Path, required=True, help="a built checkout of MAGPIE")
    parser.add_argument("--plays", type=positive, default=8)
    parser.add_argument("--json", type=Path, help="where to keep MAGPIE's counts")
    args = parser.parse_args()
    solver = Solver(lexicon.load(args.data / "words" / "enable1.txt"))
    console = Console(Magpie(args.magpie), f"-wmp true -ttfraction 0.01 -pegtlim {PATIENCE}")
    rows, agreed = [], 0
    for position, ours, seconds in itertools.islice(contested(solver), args.plays):
        start, play = time.perf_counter(), str(ours.move).replace(" ", ".")
        # With a single candidate, it would stop after its greedy playouts.
        peg = f"peg -pegonly {play},{play} -pegtopk {','.join('2' * STAGES)}"
        said = console.ask(f"cgp {cgp.dumps(position)}", peg)
        if f"last completed stage {STAGES}" not in said:
            print(f"{ours.move!s:16} MAGPIE did not finish in {PATIENCE} s", flush=True)
            continue
        row = re.search(r"^\d-ply +1 +\S+ \S+ .*?(\d+) +(\d+) +(\d+) +\d+\.\d", said, re.MULTILINE)
        theirs, counts = list(map(int, row.groups())), [ours.wins, ours.draws, ours.losses]
        shares = zip(theirs, counts, strict=True)
        agreed += all(isclose(a / sum(theirs), b / sum(counts)) for a, b in shares)
        rows.append({"cgp": cgp.dumps(position), "move": str(ours.move), "counts": theirs})
        print(
            f"{ours.move!s:16} ours {counts} within {seconds:.1f} s, "
            f"MAGPIE's {theirs} in {time.perf_counter() - start:.1f} s",
            flush=True,
        )
        if args.json:
            args.json.write_text(json.dumps(rows, indent=1) + "\n", encoding="utf-8")
    console.close()
    print("ok    " if 0 < agreed == len(rows) else "MISSED", f"{agreed} of {len(rows)} agree")
    return int(not 0 < agreed == len(rows))


if __name__ == "__main__":
    sys.exit(main())
