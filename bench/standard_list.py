"""Measure how often a bundled list's best play is one that another list rejects.

python bench/standard_list.py --data DIR JUDGE [--allow OK EW] [--leaves OURS OTHER ...]

It prints totals only, so that no word of the judging list can find its way into ours.
"""

import argparse
import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path

from plays import positive
from strength import head_to_head, show

import lexicon
from solver import IllegalMoveError, Leaves, Position, Rules, Solver, cgp

LISTS = {"standard": "standard.lex", "wide": "english.lex"}
MAIN_SET, MOST_REJECTED, LEAST_KEPT = 1000, 25, 0.89


def bundled(name: str) -> lexicon.Lexicon:
    return lexicon.load(str(files("lexicon") / "_data" / LISTS[name]))


def compare_leaves(paths: Sequence[Path], rules: Rules, games: int, seed: int) -> None:
    """Play the first set of leave values against each of the others, on the standard list."""
    ours, *others = (Leaves.load(path, rules) for path in paths)
    solver = Solver(bundled("standard"), rules, leaves=ours)
    with ThreadPoolExecutor(1) as pool:
        for path, other in zip(paths[1:], others, strict=True):
            show(path.name, head_to_head(solver, other, games, seed, pool))


def measure(ours: Solver, judge: Solver, positions: Sequence[Position]) -> tuple[int, float, float]:
    """The best plays rejected, and our share of the judge's top score with and without them."""
    rejected = total = lost = top = 0
    for position in positions:
        if theirs := judge.best_play(position.board, position.rack):
            top += theirs.score
        if play := ours.best_play(position.board, position.rack):
            total += play.score
            try:
                judge.check(position.board, play)
            except IllegalMoveError:
                rejected += 1
                lost += play.score
    return rejected, total / top, (total - lost) / top


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge", type=Path, help="the list that judges the plays")
    parser.add_argument("--data", type=Path, required=True, help="folder with positions.jsonl")
    parser.add_argument("--allow", nargs="*", default=["OK", "EW"], help="words to add to JUDGE")
    parser.add_argument("--leaves", nargs="+", type=Path, help="the first plays each of the rest")
    parser.add_argument("--rules", default="scrabble", help="for those games")
    parser.add_argument("--games", type=positive, default=20_000)
    parser.add_argument("--seed", type=int, default=987_654_321, help="one not used in training")
    args = parser.parse_args()
    judge = Solver(lexicon.build([*lexicon.load(args.judge), *args.allow]))
    lines = (args.data / "positions.jsonl").read_text("utf-8").splitlines()
    positions = [cgp.loads(json.loads(line)["cgp"]) for line in lines]
    sets = {"first": positions[:MAIN_SET], "other": positions[MAIN_SET:]}

    figures = {}
    for name in LISTS:
        ours = Solver(bundled(name))
        for part, some in sets.items():
            if some:
                rejected, kept, accepted = figures[name, part] = measure(ours, judge, some)
                print(
                    f"{name}, {part} {len(some):,} positions: {rejected} rejected, "
                    f"{kept:.1%} of the top score ({accepted:.1%} if those score nothing)"
                )
    if args.leaves:
        compare_leaves(args.leaves, Rules.named(args.rules), args.games, args.seed)
    rejected, kept, _ = figures["standard", "first"]
    checks = {
        f"at most {MOST_REJECTED} rejected": rejected <= MOST_REJECTED,
        f"keeps at least {LEAST_KEPT:.0%} of the top score": kept >= LEAST_KEPT,
    }
    for check, passed in checks.items():
        print("ok    " if passed else "MISSED", check)
    raise SystemExit(not all(checks.values()))


if __name__ == "__main__":
    main()
