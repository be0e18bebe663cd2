"""How well inference predicts the true leave in self-play, beside the unseen tiles alone.

python bench/inference.py --data DIR [--games 16] [--seconds 0.02]

Each figure is inference's log loss as a share of the prior's, over the turns that kept any tile
while the bag had some. Below 1 is better.
"""

import argparse
import sys
from math import log
from pathlib import Path

from plays import positive

import lexicon
from solver import Game, Solver, strategies

TILES = "?", "S", "E"
WHOLE = "the whole leave"


def losses(solver: Solver, strategy: strategies.Strategy, games: int) -> tuple[dict, float, int]:
    """Each question's summed loss with inference and without; the least chance; and the turns."""
    sums, least, turns = {name: [0.0, 0.0] for name in (WHOLE, *TILES)}, 1.0, 0
    for seed in range(games):
        game = Game(solver, seed=seed)
        while game.bag_size and not game.is_over:
            before = game.position
            leave = before.rack.without(game.play(strategy(before)))
            if game.is_over or not leave:
                continue
            inference, turns = solver.infer(game.record, jobs=1), turns + 1
            least = min(least, inference.chance(leave))
            for at, chance in enumerate((inference.chance, inference.prior)):
                sums[WHOLE][at] -= log(chance(leave))
                for tile in TILES:
                    sums[tile][at] -= log(chance(tile) if tile in leave else 1 - chance(tile))
    return sums, least, turns


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--games", type=positive, default=16)
    parser.add_argument("--seconds", type=float, default=0.02, help="the expert's, for a move")
    args = parser.parse_args()
    solver, is_met = Solver(lexicon.load(args.data / "words" / "enable1.txt")), True
    for name in "equity", "expert":
        strategy = strategies.named(name, solver, seconds=args.seconds, jobs=1)
        sums, least, turns = losses(solver, strategy, args.games)
        shares = {question: ours / prior for question, (ours, prior) in sums.items()}
        shown = ", ".join(f"{question} {share:.3f}" for question, share in shares.items())
        print(f"{name}, {turns} turns: {shown}; the least chance of a true leave was {least:.1e}")
        is_met &= max(shares.values()) < 1 and least > 0
    print("ok    " if is_met else "MISSED", "better than the prior, and nothing true is ruled out")
    return int(not is_met)


if __name__ == "__main__":
    sys.exit(main())
