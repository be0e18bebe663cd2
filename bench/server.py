"""How soon the server lists plays while it analyses, and whether games at once lose a move.

python bench/server.py --data DATA
"""

import argparse
import json
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles

import httpx

from solver import gcg

MOST_MILLISECONDS = 20
GAMES = 50
POSITIONS = 500


def ask(client, route, **body):
    return client.post(route, json=body).raise_for_status().json()


def time_plays(client, cgps):
    times = []
    for cgp in cgps:
        start = time.perf_counter()
        ask(client, "plays", cgp=cgp)
        times.append(1000 * (time.perf_counter() - start))
    return times


def keep_analysing(client, cgps, has_begun, stop):
    """One after another, since an analysis ends as soon as its best move is clear."""
    for cgp in cgps:
        asked = {"cgp": cgp, "seconds": 60, "candidates": 50}
        with client.stream("POST", "analysis/stream", json=asked) as response:
            for _ in response.raise_for_status().iter_lines():
                has_begun.set()
                if stop.is_set():
                    return
    raise RuntimeError("the analyses ended before the plays did")


def time_plays_beside(analyses, client, cgps):
    stop, begun = threading.Event(), [threading.Event() for _ in range(analyses)]
    with ThreadPoolExecutor() as pool:
        running = [pool.submit(keep_analysing, client, cgps, each, stop) for each in begun]
        for each in begun:
            each.wait(60)
        times = time_plays(client, cgps)
        stop.set()
        for each in running:
            each.result()
    return times


def play(client, seed):
    """The game's id, and every move that the server told of, with its own as they were sent."""
    game, moves = ask(client, "games", seed=seed), []
    while not game["is_over"]:
        move = ask(client, "plays", cgp=game["cgp"], by="equity", top=1)["moves"][0]["move"]
        game = ask(client, f"games/{game['id']}/moves", move=move, version=game["version"])
        moves += [move, *game["moves"][len(moves) + 1 :]]
    return game["id"], moves


def count_lost(path, told):
    saved = [str(turn.move) for turn in gcg.load(path).turns]
    # The computer's exchanges are told only by their size.
    hidden = [f"exchange {len(move) - 1}" if move[0] == "-" else move for move in saved]
    is_kept = [move in forms for move, *forms in zip(told, saved, hidden, strict=False)]
    return max(len(told), len(saved)) - sum(is_kept)


def measure(client, server, folder, cgps):
    medians = {}
    for analyses in (0, 1, 4):
        times = time_plays_beside(analyses, client, cgps)
        medians[analyses], slow = median(times), quantiles(times, n=20)[-1]
        print(f"plays beside {analyses} analyses: median {median(times):.1f} ms, 95% {slow:.1f} ms")
    start = time.perf_counter()
    with ThreadPoolExecutor(GAMES) as pool:
        games = dict(pool.map(play, [client] * GAMES, range(GAMES)))
    seconds = time.perf_counter() - start
    server.kill()  # What was answered must be on disk already.
    lost = sum(count_lost(folder / f"{id}.gcg", moves) for id, moves in games.items())
    moves = sum(map(len, games.values()))
    print(f"{len(games)} games at once: {moves:,} moves in {seconds:.1f} s, {lost} lost")
    return {
        f"plays in under {MOST_MILLISECONDS} ms beside an analysis": medians[1] < MOST_MILLISECONDS,
        "no move lost": not lost and len(games) == GAMES,
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    lines = (data / "positions.jsonl").read_text(encoding="utf-8").splitlines()
    cgps = [json.loads(line)["cgp"] for line in lines[:POSITIONS]]
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "solver", "serve", "--port=0", "--no-browser", "--json"]
        command += ["--games", folder, "--lexicon", data / "words" / "enable1.txt"]
        server = subprocess.Popen(command, stdout=subprocess.PIPE)
        try:
            url = json.loads(server.stdout.readline())["url"]
            with httpx.Client(base_url=f"{url}api", timeout=120, trust_env=False) as client:
                targets = measure(client, server, Path(folder), cgps)
        finally:
            server.kill()
    for target, is_met in targets.items():
        print("ok    " if is_met else "MISSED", target)
    return int(not all(targets.values()))


if __name__ == "__main__":
    sys.exit(main())
