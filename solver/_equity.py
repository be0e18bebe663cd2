"""Equity in plain Python: the specification of what the compiled player computes."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

from solver._leaves import POINT, Leaves
from solver._move import Exchange, Move, Pass, Play
from solver._position import Position
from solver._rack import Rack
from solver._rules import BLANK

PASSING = -100 * POINT  # while the bag has tiles; it only has to be below any real leave
STAYING_IN = -10 * POINT  # keeping any tile once the bag is empty gives the other side a turn
EXPOSED_VOWEL = -700  # on the opening, beside a letter premium
MOST_OTHER_POINTS = 100_000
__all__ = ["POINT", "Choice", "equity", "ranked"]


@dataclass(frozen=True)
class Choice:
    """A move with the tiles that it keeps, and its equity: the score plus what those are worth."""

    move: Move
    score: int
    leave: Rack
    equity: float

    def __str__(self) -> str:
        return str(self.move)


def ranked(position: Position, plays: Iterable[Play], leaves: Leaves) -> list[tuple[Move, int]]:
    """Every move with its equity in thousandths, best first. Ties keep plays in order, and first."""
    moves = [*plays, *_exchanges(position), Pass()]
    rated = [(move, equity(position, move, leaves)) for move in moves]
    return sorted(rated, key=lambda pair: -pair[1])


def _exchanges(position: Position) -> list[Exchange]:
    """In the kernel's order: those that keep the earlier tiles first, counting blanks earliest."""
    rack, codes = position.rack, position.rules._codes
    swaps = {
        Exchange(Rack(tiles))
        for count in range(len(rack) + 1)
        if position.can_exchange(count)
        for tiles in combinations(rack, count)
    }

    def kept(move: Exchange) -> list[int]:
        return sorted((0 if t == BLANK else codes[t] for t in rack.without(move)), reverse=True)

    return sorted(swaps, key=kept)


def equity(position: Position, move: Move, leaves: Leaves) -> int:
    rules, leave = position.rules, position.rack.without(move)
    if position.bag_size:
        value = PASSING if isinstance(move, Pass) else leaves._thousandths(leave)
    elif rules.ending.going_out == "none":
        value = 0
    elif leave or not position.rack:
        value = STAYING_IN - 2 * POINT * sum(rules.values[tile] for tile in leave)
    else:
        value = 2 * POINT * min(sum(rules.values[t] for t in position.unseen), MOST_OTHER_POINTS)
    if isinstance(move, Play) and position.board.is_empty:
        value += EXPOSED_VOWEL * _exposed_vowels(move, leaves)
    return POINT * move.score + value


def _exposed_vowels(play: Play, leaves: Leaves) -> int:
    rules = play.board.rules
    sides = ((0, -1), (0, 1)) if play.is_down else ((-1, 0), (1, 0))
    return sum(
        any(
            rules._is_playable(row + down, col + right)
            and rules.letter_multiplier(row + down, col + right) > 1
            for down, right in sides
        )
        for row, col, tile, _ in play.placements
        if tile in leaves._vowels
    )
