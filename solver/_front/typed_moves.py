"""Moves as people type them, in a hurry and in lower case."""

import re
from collections import Counter
from dataclasses import replace
from itertools import combinations

from solver import Board, Move, Play, Rack

_SQUARE = re.compile(r"\b(?:\d+[A-Z]|[A-Z]\d+)\b")


def as_meant(text: str, board: Board, rack: Rack) -> Move:
    """Read a move. A word with no capital spends the fewest blanks, where they cost least."""
    move = board.parse(text)
    if not isinstance(move, Play) or not _SQUARE.sub("", text).islower():
        return move
    real, held = [each._replace(is_blank=False) for each in move.placements], Counter(rack)
    lacking = Counter(each.tile for each in real) - held
    if lacking.total() > held["?"]:
        lacking.clear()  # Making the move names the missing tiles.
    choices = (
        replace(move, placements=tuple(p._replace(is_blank=p in blanks) for p in real))
        for blanks in combinations(real, lacking.total())
        if Counter(each.tile for each in blanks) == lacking
    )
    best = max(choices, key=board.score)
    return replace(best, score=board.score(best))
