"""The Hypothesis strategy for cases. Import it only once Hypothesis is known to be there.

Each part is drawn on its own, so that it shrinks on its own. The bulk comes from a seed.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from hypothesis import strategies as st

from lexicon import Alphabet
from solver._checking.case import Case, plain_rules
from solver._checking.samples import ALPHABETS, random_rules
from solver._model.board import Board, with_tiles
from solver._model.move import Placement, Play
from solver._model.rules import Rules

Finder = Callable[[Board, Sequence[str]], Sequence[Play]]

# The reference engine's time grows with these, and Hypothesis allows a test 200 ms.
MOST_PLAYS = 100
MOST_STEPS = 15_000


@st.composite
def drawn_cases(
    draw: st.DrawFn, alphabet: Alphabet | None, finder: Callable[[list[str], Rules], Finder]
) -> Case:
    def some(pool: Sequence[str], fewest: int, most: int) -> list[str]:
        # Bytes are a single choice to Hypothesis, so they shrink far faster than a list does.
        return [pool[byte % len(pool)] for byte in draw(st.binary(min_size=fewest, max_size=most))]

    choices = [(alphabet, alphabet.tiles[-1:])] if alphabet else list(ALPHABETS.values())
    alphabet, awkward = draw(st.sampled_from(choices))
    letters = some([*alphabet, *awkward * 4], 2, 5)
    random = Random(draw(st.integers(0, 15)))

    # One word and its beginnings are within reach, so long words and rare tiles get played too.
    aim = some([*alphabet, *letters * 2], 2, 15)
    words = ["".join(aim[: len(aim) - cut]) for cut in range(draw(st.integers(1, len(aim) - 1)))]
    for pool, longest, most in (letters, 4, 40), (alphabet.tiles, 6, 200):
        for _ in range(draw(st.integers(0, most))):
            words.append("".join(random.choices(pool, k=random.randint(2, longest))))
    words, spelled = list(dict.fromkeys(words)), alphabet.split(words[0])

    rows, cols = draw(st.integers(1, 9)), max(draw(st.integers(2, 9)), len(spelled))
    rules = plain_rules(alphabet, rows=rows, cols=cols)
    if draw(st.booleans()):
        size = draw(st.integers(1, 10))
        rules = random_rules(random, alphabet, letters, rows=rows, cols=cols, rack_size=size)
    row = rules.start[0]
    layout = [line.replace("#", ".") if r == row else line for r, line in enumerate(rules.layout)]
    rules = replace(rules, layout=tuple(layout))
    laid = max(len(spelled) - rules.rack_size + draw(st.integers(0, rules.rack_size // 2)), 0)
    board = with_tiles(Board(rules), [Placement(row, c, t) for c, t in enumerate(spelled[:laid])])

    plays = finder(words, rules)
    for _ in range(draw(st.sampled_from([0, 0, 1, 2, 4, 8, 16, 24]))):
        if found := plays(board, random.choices(letters, k=rules.rack_size)):
            board = board.after(random.choice(found))

    rack = [*spelled[laid:], *some(letters, 0, 4)][: rules.rack_size]
    blanks = min(draw(st.sampled_from([0, 0, 0, 1, 1, 2])), len(rack))
    rack[:blanks] = "?" * blanks
    while len(rack) > 1 and (
        _steps(words, board, rack) > MOST_STEPS or len(plays(board, rack)) > MOST_PLAYS
    ):
        rack.pop()
    return Case(tuple(words), board, tuple(rack))


def _steps(words: list[str], board: Board, rack: list[str]) -> int:
    """Roughly how often the reference engine steps: a blank tries each letter after each prefix."""
    alphabet, blanks = board.rules.alphabet, rack.count("?")
    beginnings = {word[:n] for word in map(alphabet.split, words) for n in range(len(rack))}
    in_reach = sum(sum(tile not in rack for tile in start) <= blanks for start in beginnings)
    return in_reach * len(board.anchors()) * len(rack) * (len(alphabet) * blanks or 2)
