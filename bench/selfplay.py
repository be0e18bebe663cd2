"""Time self-play by equity, and its peak memory, beside MAGPIE's `autoplay` with word maps.

python bench/selfplay.py --data DIR [--magpie DIR]
"""

import argparse
import subprocess
import sys
import tempfile
import time
from concurrent.futures import Executor, ThreadPoolExecutor
from pathlib import Path

from magpie import BEST_BY_EQUITY, Magpie, MagpieError, Timer
from plays import WATCH_COMMAND, positive

import lexicon
from solver import Solver, play_match

SETTINGS = f"{BEST_BY_EQUITY} -wmp true"
LEAST_RATIO, LEAST_SPEED_UP = 1.2, 1.8

PLAY_MATCH = """
import sys, lexicon, solver
words = lexicon.load(sys.argv[1])
solver.play_match(words, None, ["equity"] * 2, games=int(sys.argv[2]), seed=1)
"""


def time_match(solver: Solver, games: int, executor: Executor | None = None) -> tuple[float, float]:
    """CPU seconds and wall seconds."""
    cpu, wall = time.process_time(), time.perf_counter()
    play_match(solver, None, ["equity"] * 2, games=games, seed=1, executor=executor)
    return time.process_time() - cpu, time.perf_counter() - wall


def peak_megabytes(command: list[str], *, folder: str | None = None, script: str = "") -> float:
    watched = [sys.executable, "-c", WATCH_COMMAND, *command]
    output = subprocess.check_output(watched, cwd=folder, input=script, text=True)
    return float(output.split()[1]) / 1e6


def magpie_megabytes(magpie: Magpie, commands: list[str], settings: str) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "data").symlink_to(magpie.folder.resolve() / "data")
        script = magpie.script(commands, settings=settings)
        return peak_megabytes(magpie.command, folder=scratch, script=script)


def compare(word_list: Path, magpie: Magpie | None, games: int, rounds: int) -> dict[str, bool]:
    solver = Solver(lexicon.load(word_list))
    time_match(solver, 2)  # Start-up: tables and leave values.
    autoplay, warm_up = (f"autoplay games {count} -seed 1" for count in (games + 2, 2))
    timer = magpie and Timer(magpie, [(1, [autoplay]), (-1, [warm_up])], settings=SETTINGS)
    times = []
    with ThreadPoolExecutor(2) as pool:
        for _ in range(rounds):
            times.append((*time_match(solver, games), time_match(solver, games, pool)[1]))
            if timer:
                timer.run_round()
    cpu, one, two = map(min, zip(*times, strict=True))
    peak = peak_megabytes([sys.executable, "-c", PLAY_MATCH, str(word_list), str(games)])

    print(f"{games:,} games without start-up, tables cached; best of {rounds}")
    print(f"  Tilewright   {games / cpu:>7,.0f} games a CPU second, {peak:.0f} MB")
    checks = {}
    if magpie and timer:
        ratio, their_peak = timer.seconds / cpu, magpie_megabytes(magpie, [autoplay], SETTINGS)
        rate = games / timer.seconds
        print(f"  MAGPIE       {rate:>7,.0f} games a CPU second, {their_peak:.0f} MB")
        checks[f"{ratio:.2f} times MAGPIE's speed, at least {LEAST_RATIO}"] = ratio >= LEAST_RATIO
        checks["no more memory than MAGPIE"] = peak <= their_peak
    print(f"  one thread   {games / one:>7,.0f} games a second")
    print(f"  two threads  {games / two:>7,.0f} games a second")
    checks[f"speed-up {one / two:.2f}, at least {LEAST_SPEED_UP}"] = one / two >= LEAST_SPEED_UP
    return checks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--magpie", type=Path, help="a built checkout of MAGPIE")
    parser.add_argument("--magpie-lexicon", default="TWL_ENABLE", help="its name for ENABLE")
    parser.add_argument("--games", type=positive, default=2000)
    parser.add_argument("--rounds", type=positive, default=3)
    args = parser.parse_args()
    magpie = Magpie(args.magpie, args.magpie_lexicon) if args.magpie else None
    try:
        checks = compare(args.data / "words" / "enable1.txt", magpie, args.games, args.rounds)
    except MagpieError as error:
        parser.error(str(error))
    for check, passed in checks.items():
        print("ok    " if passed else "MISSED", check)
    sys.exit(not all(checks.values()))


if __name__ == "__main__":
    main()
