"""Every play by brute force: lay each word on each square, and see what stands.

This is what the engines are judged by, so it shares no code with them or with the scorer. It has
no anchors, no cross-checks and no graph of words, and takes only plain data from the rules.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import combinations, product
from typing import NamedTuple

from solver._model.rules import Rules

Square = tuple[int, int]
Word = tuple[str, ...]
Tile = tuple[int, int, str, bool]  # row, column, letter, is a blank
Grid = Mapping[Square, tuple[str, bool]]

ACROSS, DOWN = (0, 1), (1, 0)
LETTER_PREMIUMS = {"d": 2, "t": 3, "q": 4}
WORD_PREMIUMS = {"D": 2, "T": 3, "Q": 4}


class Found(NamedTuple):
    """A play as plain data."""

    tiles: tuple[Tile, ...]
    score: int


def all_plays(
    words: Set[Word], rules: Rules, on_board: Sequence[Tile], rack: Sequence[str]
) -> list[Found]:
    """Every legal play once, sorted by its tiles."""
    grid = {(row, col): (letter, is_blank) for row, col, letter, is_blank in on_board}
    scores = {}
    for squares in _spans(rules, grid, len(rack)):
        for word in words:
            if len(word) != len(squares):
                continue
            laid = dict(zip(squares, word, strict=True))
            if any(grid[square][0] != laid[square] for square in squares if square in grid):
                continue
            new = {square: letter for square, letter in laid.items() if square not in grid}
            for tiles in _ways_to_pay(new, rack):
                after = {**grid, **{(r, c): (letter, blank) for r, c, letter, blank in tiles}}
                runs = {_run(after, square, step) for square in new for step in (ACROSS, DOWN)}
                formed = [run for run in runs if len(run) > 1]
                if not all(tuple(after[square][0] for square in run) in words for run in formed):
                    break
                bingo = rules.bingo if len(tiles) == rules.rack_size else 0
                scores[tiles] = bingo + sum(_score(run, after, grid, rules) for run in formed)
    return sorted(Found(tiles, score) for tiles, score in scores.items())


def _spans(rules: Rules, grid: Grid, most_new: int) -> Iterator[list[Square]]:
    """Each stretch of squares that could hold the whole main word of a play."""
    squares = product(range(len(rules.layout)), range(len(rules.layout[0])))
    usable = {(row, col) for row, col in squares if rules.layout[row][col] != "#"}
    for (row, col), (down, across) in product(usable, (ACROSS, DOWN)):
        if (row - down, col - across) in grid:
            continue
        span: list[Square] = []
        new, is_joined = 0, False
        r, c = row, col
        while (r, c) in usable and new <= most_new:
            span.append((r, c))
            new += (r, c) not in grid
            neighbours = ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))
            is_joined |= any(s in grid for s in neighbours) if grid else (r, c) == rules.start
            r, c = r + down, c + across
            if len(span) > 1 and 1 <= new <= most_new and is_joined and (r, c) not in grid:
                yield list(span)


def _ways_to_pay(new: Mapping[Square, str], rack: Sequence[str]) -> Iterator[tuple[Tile, ...]]:
    """Each choice of which new letters are blanks that the rack can afford."""
    held = Counter(rack)
    if (Counter(new.values()) - held).total() > held["?"]:
        return
    for count in range(held["?"] + 1):
        for blanks in combinations(new, count):
            if Counter(letter for square, letter in new.items() if square not in blanks) <= held:
                yield tuple((r, c, letter, (r, c) in blanks) for (r, c), letter in new.items())


def _run(grid: Grid, square: Square, step: Square) -> tuple[Square, ...]:
    """The unbroken line of tiles through `square`."""
    (row, col), (down, across) = square, step
    while (row - down, col - across) in grid:
        row, col = row - down, col - across
    run = []
    while (row, col) in grid:
        run.append((row, col))
        row, col = row + down, col + across
    return tuple(run)


def _score(run: Sequence[Square], after: Grid, before: Grid, rules: Rules) -> int:
    points, multiplier = 0, 1
    for row, col in run:
        letter, is_blank = after[row, col]
        premium = "." if (row, col) in before else rules.layout[row][col]
        points += 0 if is_blank else rules.values[letter] * LETTER_PREMIUMS.get(premium, 1)
        multiplier *= WORD_PREMIUMS.get(premium, 1)
    return points * multiplier
