"""For guessing.py: the assistant on Wordle with no list given, and on Quordle beside doddle."""

import json
import random
import subprocess
import time
from collections import Counter
from pathlib import Path
from statistics import fmean, stdev

from solver import guessing

WITHIN_SIX, MEAN, REFUSED = 2305, 3.55, 0.005
BOARDS, QUORDLE_LIMIT = 4, 9

# At its best: with its table of replies made beforehand, and with no time counted for that.
PLAY_DODDLE = """
import json, sys, time
from doddle.engine import SimulEngine
from doddle.histogram import HistogramBuilder
from doddle.scoring import Scorer
from doddle.simul_solver import EntropySimulSolver, MinimaxSimulSolver
from doddle.views import NullRunReporter
from doddle.words import Dictionary, Word, WordSeries
answers, guesses, games = json.load(sys.stdin)
words, scorer = Dictionary(WordSeries(set(answers + guesses)), WordSeries(answers)), Scorer(5)
builder, found = HistogramBuilder(scorer, *words.words, False), {}
for name, kind in {"entropy": EntropySimulSolver, "minimax": MinimaxSimulSolver}.items():
    engine = SimulEngine(words, scorer, builder, kind(builder), NullRunReporter())
    engine.run([Word(word) for word in games[0]], [])
    started = time.process_time()
    turns = [engine.run([Word(word) for word in game], []).rounds for game in games]
    found[name] = turns, time.process_time() - started
print(json.dumps(found))
"""


def lists(data: Path) -> list[list[str]]:
    paths = (data / "words" / f"wordle-{name}.txt" for name in ("answers", "guesses"))
    return [path.read_text().upper().split() for path in paths]


def wordle(args):
    answers, guesses = lists(args.data)
    assistant, accepted, said = guessing.assistant(), {*answers, *guesses}, Counter()
    hidden = set(answers) - assistant.advise(top=0).chances.keys()

    def guesser(history, remaining):
        said[guess := assistant(history)] += 1
        return guess

    result = guessing.evaluate(guesser, answers)
    solved = sum(count for turns, count in result.histogram.items() if turns <= 6)
    refused = sum(count for guess, count in said.items() if guess not in accepted) / said.total()
    print(
        f"       opens {assistant()}, takes {result.histogram}; {len(hidden)} are hidden as slurs"
    )
    shown = solved - len(hidden)
    yield f"within six: {solved:,}, or {shown:,} unhidden, of {WITHIN_SIX:,}", shown >= WITHIN_SIX
    yield f"mean guesses: {result.mean:.3f}, at most {MEAN}", result.mean <= MEAN
    yield f"refused suggestions: {refused:.2%}, under {REFUSED:.1%}", refused < REFUSED


def play_boards(assistant: guessing.Assistant, secrets: list[str]) -> int:
    history, todo = [], set(secrets)
    while todo:
        guess = assistant(history)
        history.append((guess, [guessing.wordle(guess, secret) for secret in secrets]))
        todo.discard(guess)
    return len(history)


def described(turns: list[int], seconds: float) -> str:
    lost, each = sum(count > QUORDLE_LIMIT for count in turns), 1000 * seconds / len(turns)
    return f"mean {fmean(turns):.3f}, worst {max(turns)}, {lost} lost, {each:.0f} ms a game"


def quordle(args):
    answers, guesses = lists(args.data)
    chance = random.Random(args.seed)
    games = [chance.sample(answers, BOARDS) for _ in range(args.games)]
    for name, given in {"no list": (), "the same lists": (answers, guesses)}.items():
        started, assistant = time.process_time(), guessing.assistant(*given, boards=BOARDS)
        ours = [play_boards(assistant, game) for game in games]
        seconds = time.process_time() - started
        print(f"       Quordle with {name}: {described(ours, seconds)}", flush=True)
    if args.doddle is None:
        print("       give --doddle to compare")
        return
    command, asked = [args.doddle.absolute(), "-c", PLAY_DODDLE], [answers, guesses, games]
    done = subprocess.run(
        command, input=json.dumps(asked), stdout=subprocess.PIPE, text=True, check=True
    )
    for name, (theirs, their_seconds) in json.loads(done.stdout).items():
        print(f"       doddle by {name}: {described(theirs, their_seconds)}")
        saved = [b - a for a, b in zip(ours, theirs, strict=True)]
        error = 1.96 * stdev(saved) / len(saved) ** 0.5
        yield f"{fmean(saved):.3f} ± {error:.3f} fewer guesses than by {name}", fmean(saved) > error
        yield f"{their_seconds / seconds:.1f} times as fast as by {name}", seconds < their_seconds
