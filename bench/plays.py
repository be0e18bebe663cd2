"""Time listing all plays and finding the best, beside MAGPIE, and what a caller pays to use them.

python bench/plays.py --data DIR [--magpie DIR] [--release PYTHON]
"""

import argparse
import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import caller
from magpie import ALL_PLAYS, BEST_BY_EQUITY, BEST_BY_SCORE, Magpie, MagpieError, Timer

import lexicon
from solver import Position, Solver, cgp

TIMING_SET = 1425  # The later lines of positions.jsonl were picked for having two blanks.
LEAST_RATIO = 3

BUILD_TABLES = """
import sys, time
import lexicon
from solver import Board, Solver
words = lexicon.load(sys.argv[1])
start = time.perf_counter()
solver = Solver(words)
solver.plays(Board(solver.rules), "AT")
print(time.perf_counter() - start)
"""

# A child inherits its parent's peak memory, so a bare interpreter starts the command.
WATCH_COMMAND = """
import os, sys, time
silence = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ,
                                           file_actions=silence), 0)
print(time.perf_counter() - start, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
sys.exit(os.waitstatus_to_exitcode(status))
"""


def time_listing(solver: Solver, cgps: Sequence[str]) -> float:
    """CPU seconds a position. Boards are parsed afresh, so that no round helps the next."""
    positions = [cgp.loads(line) for line in cgps]
    start = time.process_time()
    for position in positions:
        len(solver.plays(position.board, position.rack))
    return (time.process_time() - start) / len(positions)


def count_across_if_empty(solver: Solver, position: Position) -> int:
    plays = solver.plays(position.board, position.rack)
    return len(plays) // 2 if position.board.is_empty else len(plays)


def magpie_timers(magpie: Magpie, cgps: Sequence[str], counts: Sequence[int]) -> dict[str, Timer]:
    """A timer for each setting, once it is seen to list every play."""
    timers = {}
    for name, word_maps in (("MAGPIE", "false"), ("MAGPIE with word maps", "true")):
        settings = f"{ALL_PLAYS} -wmp {word_maps}"
        listed = magpie.count_moves(cgps, settings=settings)
        # It adds the pass and up to 127 exchanges.
        if not all(1 <= moves - plays <= 128 for moves, plays in zip(listed, counts, strict=True)):
            raise MagpieError(f"{name} lists other plays: is {magpie.lexicon} ENABLE?")
        timers[name] = Timer.per_position(
            magpie, cgps, "generate", show="shmoves", settings=settings
        )
    return timers


def report_listing(
    word_list: Path, lines: Sequence[str], magpie: Magpie | None, *, rounds: int, sample: int
) -> None:
    records = [json.loads(line) for line in lines]
    cgps, counts = [r["cgp"] for r in records], [r["count"] for r in records]
    words = lexicon.load(word_list)
    compiled, reference = Solver(words), Solver(words, engine="reference")
    if [count_across_if_empty(compiled, cgp.loads(line)) for line in cgps] != counts:
        sys.exit("The compiled engine lists the wrong number of plays.")
    some = cgps[:: max(1, len(cgps) // sample)][:sample]
    timers = magpie_timers(magpie, cgps, counts) if magpie else {}

    times = []
    for _ in range(rounds):
        jobs = [(compiled, cgps), (compiled, some), (reference, some)]
        times.append([time_listing(*job) for job in jobs])
        for timer in timers.values():
            timer.run_round()
    ours, ours_on_sample, reference_on_sample = map(min, zip(*times, strict=True))

    print(f"All plays: {len(cgps):,} positions, {sum(counts):,} plays; CPU time a position")
    show("compiled engine", ours)
    for name, timer in timers.items():
        theirs = timer.seconds / len(cgps)
        show(name, theirs, f"we are {theirs / ours:.2f} times as fast; the target is {LEAST_RATIO}")
    print(f"A sample of {len(some)} positions")
    show("compiled engine", ours_on_sample)
    show("reference engine", reference_on_sample, f"{reference_on_sample / ours_on_sample:.0f}x")


def time_search(search: Callable[[Position], object], cgps: Sequence[str]) -> float:
    positions = [cgp.loads(line) for line in cgps]
    start = time.process_time()
    for position in positions:
        search(position)
    return (time.process_time() - start) / len(positions)


def report_best(
    word_list: Path, lines: Sequence[str], magpie: Magpie | None, *, rounds: int
) -> None:
    """Both of our searches are held against the faster of MAGPIE's two.

    Its search by score prunes with leave values, so it misses some top plays unless they are all
    zero. It is timed as it is, without a check of its answers.
    """
    records = [json.loads(line) for line in lines]
    cgps = [record["cgp"] for record in records]
    solver = Solver(lexicon.load(word_list))
    for record in records:
        position = cgp.loads(record["cgp"])
        play = solver.best_play(position.board, position.rack)
        if play.score != record["top"] if play else record["count"]:
            sys.exit(f"best_play misses the top score of {record['cgp']}")
        if solver.best_move(position) != solver.rank(position, limit=1)[0].move:
            sys.exit(f"best_move is not the first of rank for {record['cgp']}")
    searches: dict[str, Callable[[Position], object]] = {
        "best_play": lambda position: solver.best_play(position.board, position.rack),
        "best_move": solver.best_move,
    }
    settings = {"MAGPIE by score": BEST_BY_SCORE, "MAGPIE by equity": BEST_BY_EQUITY}
    timers = {
        name: Timer.per_position(
            magpie, cgps, "generate", show="shmoves", settings=f"{s} -wmp true"
        )
        for name, s in settings.items()
        if magpie
    }
    ours = dict.fromkeys(searches, float("inf"))
    for _ in range(rounds):
        for name, search in searches.items():
            ours[name] = min(ours[name], time_search(search, cgps))
        for timer in timers.values():
            timer.run_round()

    print(f"The best play: {len(cgps):,} positions; CPU time a position")
    theirs = {name: timer.seconds / len(cgps) for name, timer in timers.items()}
    for name, seconds in theirs.items():
        show(name, seconds, "with word maps")
    for name, seconds in ours.items():
        ratio = min(theirs.values(), default=0) / seconds
        note = f"{ratio:.2f} times as fast as its faster; the target is {LEAST_RATIO}"
        show(name, seconds, note if theirs else "")


def show(name: str, seconds: float, note: str = "") -> None:
    print(f"  {name:<24}{seconds * 1e6:>10,.0f} µs  {note}".rstrip())


def run_python(code: str, *arguments: str | Path, cache: str) -> list[float]:
    environment = {**os.environ, "TILEWRIGHT_CACHE": cache}
    output = subprocess.check_output([sys.executable, "-c", code, *arguments], env=environment)
    return [float(figure) for figure in output.split()]


def report_start_up(word_list: Path, position: str, *, rounds: int) -> None:
    print("Start-up; wall time")
    builds = []
    for _ in range(rounds):
        with tempfile.TemporaryDirectory() as cache:
            builds += run_python(BUILD_TABLES, word_list, cache=cache)
    print(f"  {'tables, empty cache':<36}{min(builds):.3f} s")

    best = [str(Path(sys.executable).with_name("tilewright")), "best", "--cgp", position]
    for name, options in (("ENABLE as text", ["--lexicon", str(word_list)]), ("bundled list", [])):
        with tempfile.TemporaryDirectory() as cache:
            cold, *warm = (
                run_python(WATCH_COMMAND, *best, *options, cache=cache) for _ in range(rounds + 1)
            )
        seconds, peak = min(run[0] for run in warm), max(run[1] for run in warm)
        print(
            f"  {'tilewright best, ' + name:<36}{seconds:.3f} s, {peak / 1e6:.0f} MB"
            f" (first run {cold[0]:.3f} s, {cold[1] / 1e6:.0f} MB)"
        )


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--data",
        type=Path,
        default=os.environ.get("TILEWRIGHT_TEST_DATA"),
        help="folder with positions.jsonl and words/enable1.txt (default: $TILEWRIGHT_TEST_DATA)",
    )
    parser.add_argument("--magpie", type=Path, help="a built checkout of MAGPIE")
    parser.add_argument("--magpie-lexicon", default="TWL_ENABLE", help="its name for ENABLE")
    parser.add_argument("--release", help="the Python that has the first release installed")
    parser.add_argument("--rounds", type=positive, default=7)
    parser.add_argument("--positions", type=positive, default=TIMING_SET)
    parser.add_argument("--sample", type=positive, default=20, help="for the reference engine")
    parser.add_argument("--only", choices=["listing", "best", "caller", "start-up"])
    options = parser.parse_args()
    if options.data is None or not (options.data / "positions.jsonl").is_file():
        parser.error("--data must name the folder that holds positions.jsonl")
    os.environ.pop("TILEWRIGHT_LEXICON", None)

    word_list = options.data.resolve() / "words" / "enable1.txt"
    lines = (options.data / "positions.jsonl").read_text("utf-8").splitlines()[: options.positions]
    magpie = Magpie(options.magpie, options.magpie_lexicon) if options.magpie else None
    print(f"Python {platform.python_version()}, {platform.machine()}; best of {options.rounds}")
    try:
        if options.only in (None, "listing"):
            report_listing(word_list, lines, magpie, rounds=options.rounds, sample=options.sample)
        if options.only in (None, "best"):
            report_best(word_list, lines, magpie, rounds=options.rounds)
    except MagpieError as error:
        parser.error(str(error))
    if options.only in (None, "caller"):
        caller.report(options.data, options.positions, options.release, rounds=options.rounds)
    if options.only in (None, "start-up"):
        report_start_up(word_list, json.loads(lines[0])["cgp"], rounds=options.rounds)


if __name__ == "__main__":
    main()
