"""What the analyses share: the tiles that may be drawn, and the moves to try."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import comb
from typing import Generic, TypeVar

from solver._engine.equity import Choice, choice_of
from solver._engine.player import Player
from solver._model.move import Exchange, Move
from solver._model.position import Position
from solver._model.rack import Rack
from solver._model.rules import Rules, codes_of
from solver._model.table import Columns, Tabular, columns_of
from solver._model.tiles import BLANK
from solver._model.turns import Clock
from solver._support.errors import IllegalMoveError, SolverError, check_count, quoted

MOST_CANDIDATES = 1000

Item = TypeVar("Item")


class Ranked(Tabular, Generic[Item]):
    """A result that can be indexed and iterated as its candidates can."""

    candidates: tuple[Item, ...]

    def __iter__(self) -> Iterator[Item]:
        return iter(self.candidates)

    def __len__(self) -> int:
        return len(self.candidates)

    def __getitem__(self, index: int) -> Item:
        return self.candidates[index]

    def _columns(self) -> Columns:
        return columns_of(self.candidates)


def named_moves(player: Player, position: Position, moves: Iterable[Move | str]) -> list[Move]:
    """The moves that a caller asks about, once they are shown to be open to the mover."""
    player.check_position(position)
    clock = Clock.of(position)._replace(turns_left=None)
    if clock.has_run_out(position.rules, position.scores):
        turns = max(position.scoreless_turns, position.passes)
        raise SolverError(f"the game is already over, after {turns} scoreless turns in a row")
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        raise SolverError(f"moves must be a list of moves, not {quoted(moves)}")
    named = list(dict.fromkeys(player.check(position.board, m, rack=position.rack) for m in moves))
    check_count("the number of named moves", len(named), 0, MOST_CANDIDATES)
    for move in named:
        if isinstance(move, Exchange) and not position.can_exchange(len(move.tiles)):
            raise IllegalMoveError(f"the bag holds only {position.bag_size}, too few for {move}")
    return named


def joined(
    player: Player, position: Position, top: Sequence[Choice], others: Iterable[Move]
) -> list[Choice]:
    """`top`, and then the other moves with their equity. Each comes once."""
    choices = {choice.move: choice for choice in top}
    choices |= {m: choice_of(position, m, player.leaves) for m in others if m not in choices}
    return list(choices.values())


def pool(position: Position, analysis: str) -> Counter[str]:
    """The unseen tiles, less those known to be on the other rack."""
    if len(position.scores) != 2:
        raise SolverError(f"{analysis} needs two players, not {len(position.scores)}")
    rules, rack, unseen = position.rules, position.rack, position.unseen
    if position.bag_size:
        if len(rack) < rules.rack_size:
            held = f"not just {rack}" if rack else "and this one is empty"
            raise SolverError(f"{analysis} needs the whole rack, {held}")
    elif len(unseen) > rules.rack_size:
        raise SolverError(
            f"{len(unseen)} tiles are unseen, too many for one rack: is {rack} whole?"
        )
    elif position.turns_left == 0 or not ((rack and unseen) or rules.ending.last_turns):
        raise SolverError("the game is already over")
    known = Counter(position.other_racks[0])
    if strays := known - Counter(unseen):
        raise SolverError(f"the other rack has {Rack(strays.elements())}, which cannot be unseen")
    return Counter(unseen) - known


def coded(tiles: Iterable[str], rules: Rules) -> bytes:
    """As the kernels hold a rack: in rising order, with 0 for a blank."""
    codes = codes_of(rules)
    return bytes(sorted(0 if tile == BLANK else codes[tile] for tile in tiles))


def tiles_of(codes: Iterable[int], rules: Rules) -> list[str]:
    return [rules.alphabet.tiles[code - 1] if code else BLANK for code in codes]


def multisets(tiles: Counter[int], size: int) -> list[tuple[bytes, int]]:
    """Each choice of this many tiles, and the number of ways to draw it."""
    by_size: list[list[tuple[bytes, int]]] = [[(b"", 1)], *([] for _ in range(size))]
    for tile, copies in sorted(tiles.items()):
        for total in range(size, 0, -1):
            for taken in range(1, min(copies, total) + 1):
                more, ways = bytes([tile]) * taken, comb(copies, taken)
                by_size[total] += [(some + more, n * ways) for some, n in by_size[total - taken]]
    return by_size[size]


def count_multisets(tiles: Counter[int], size: int) -> int:
    counts = [1] + [0] * size
    for copies in tiles.values():
        counts = [sum(counts[max(total - copies, 0) : total + 1]) for total in range(size + 1)]
    return counts[size]
