"""Equity in plain Python: the specification of what the compiled player computes."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import combinations

from lexicon._pickles import public
from solver._engine.leaves.terms import POINT, Terms
from solver._kernels import leaves as kernel
from solver._model.move import Exchange, Move, Pass, Play
from solver._model.position import Position
from solver._model.rack import Rack
from solver._model.rules import codes_of, is_playable
from solver._model.tiles import BLANK


@public
@dataclass(frozen=True)
class Choice:
    """A move with the tiles that it keeps, and its equity: the score plus what those are worth."""

    move: Move
    score: int
    leave: Rack
    equity: float

    def __str__(self) -> str:
        return str(self.move)


def ranked(position: Position, plays: Iterable[Play], leaves: Terms) -> list[tuple[Move, int]]:
    """Every move with its equity in thousandths, best first. In a tie, plays come first."""
    moves: list[Move] = [*plays, *_exchanges(position), Pass()]
    value_of = cache(lambda leave: leave_value(position, leave, leaves))
    rated = [
        (move, POINT * move.score + value_of(position.rack.without(move)) + _opening(move, leaves))
        for move in moves
    ]
    return sorted(rated, key=lambda pair: -pair[1])


def choice_of(position: Position, move: Move, leaves: Terms) -> Choice:
    """The equity of one move, which need not be in the lexicon."""
    leave = position.rack.without(move)
    value = leave_value(position, leave, leaves) + _opening(move, leaves)
    return Choice(move, move.score, leave, (POINT * move.score + value) / POINT)


def _exchanges(position: Position) -> list[Exchange]:
    """In the kernel's order: those that keep the earlier tiles first, counting blanks earliest."""
    rack, codes = position.rack, codes_of(position.rules)
    swaps = {
        Exchange(Rack(tiles))
        for count in range(len(rack) + 1)
        if position.can_exchange(count)
        for tiles in combinations(rack, count)
    }

    def kept(move: Exchange) -> list[int]:
        return sorted((0 if t == BLANK else codes[t] for t in rack.without(move)), reverse=True)

    return sorted(swaps, key=kept)


def leave_value(position: Position, leave: Rack, leaves: Terms) -> int:
    rules = position.rules
    if position.bag_size:
        draws = min(len(position.rack) - len(leave), position.bag_size)
        if not draws:
            return kernel.PASSING
        return leaves.value(leave) + draws * _draw_value(position, leave, leaves)
    if rules.ending.going_out == "none":
        return 0
    if position.rack and not leave:
        other_points = sum(rules.values[tile] for tile in position.unseen)
        return 2 * POINT * min(other_points, kernel.MOST_OTHER_POINTS)
    return kernel.STAYING_IN + sum(
        kernel.LAST_TILE
        + kernel.LAST_POINT * rules.values[tile]
        + _divided(leaves.term([tile]), kernel.LAST_SHARE)
        for tile in leave
    )


def _draw_value(position: Position, leave: Rack, leaves: Terms) -> int:
    """What one draw gains from the unseen tiles being unlike a full bag, for which values are made.

    A vowel kept is worth more when few are left to draw, and so is a draw while the blanks are out.
    """
    if not leaves.is_additive or leaves.order < 2:
        return 0
    full, unseen = Counter(position.rules.counts), Counter(position.unseen)
    excess = {tile: unseen[tile] * full.total() - full[tile] * unseen.total() for tile in full}

    def gain(*kept: str) -> int:
        total = sum(extra * leaves.term([*kept, tile]) for tile, extra in excess.items())
        return _divided(total, full.total() * unseen.total())

    return gain() + sum(map(gain, leave))


def _divided(number: int, divisor: int) -> int:
    """Rounded towards zero, as in C."""
    return number // divisor if number >= 0 else -(-number // divisor)


def _opening(play: Move, leaves: Terms) -> int:
    if not isinstance(play, Play) or not play.board.is_empty:
        return 0
    rules = play.board.rules
    sides = ((0, -1), (0, 1)) if play.is_down else ((-1, 0), (1, 0))
    return kernel.EXPOSED_VOWEL * sum(
        any(
            is_playable(rules, row + down, col + right)
            and rules.letter_multiplier(row + down, col + right) > 1
            for down, right in sides
        )
        for row, col, tile, _ in play.placements
        if tile in leaves.vowels
    )
