"""What the player to move can know."""

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from lexicon._pickles import public
from solver._model import drawing
from solver._model.board import BLANK_FLAG, Board, board_of
from solver._model.move import Placement
from solver._model.rack import Rack
from solver._model.rules import Rules, tile_count
from solver._model.tiles import BLANK
from solver._support.errors import SolverError, check_type, quoted
from solver._support.plain import plain


@public
@dataclass(frozen=True, init=False)
class Position:
    """A board, the mover's rack and the scores, mover first.

    `other_racks` holds the tiles known to be on each other player's rack, often none.
    `scoreless_turns` and `passes` count such turns in a row just before this one. Under rules
    that give everyone a last turn, `turns_left` counts those once the bag is empty.
    """

    board: Board
    rack: Rack
    scores: tuple[int, ...]
    other_racks: tuple[Rack, ...]
    scoreless_turns: int
    passes: int
    turns_left: int | None

    def __init__(
        self,
        board: Board,
        rack: str | Iterable[str],
        scores: Iterable[int] = (0, 0),
        other_racks: Iterable[str | Iterable[str]] = (Rack(),),
        scoreless_turns: int = 0,
        *,
        passes: int = 0,
        turns_left: int | None = None,
    ) -> None:
        if not isinstance(board, Board):
            raise SolverError(f"a position needs a Board, not {quoted(board)}")
        if isinstance(other_racks, str | Rack | Counter):
            raise SolverError("other_racks takes a rack for each other player: put it in a list")
        check_type(scores, Iterable, "scores")
        check_type(other_racks, Iterable, "other_racks")
        scores = tuple(map(plain, scores))
        others = tuple(Rack.parse(each, board.rules) for each in other_racks)
        if not all(type(score) is int for score in scores):
            raise SolverError(f"scores must be whole numbers, not {quoted(scores)}")
        if len(scores) != 1 + len(others):
            raise SolverError(f"there are {1 + len(others)} racks but {len(scores)} scores")
        counts = {"scoreless_turns": scoreless_turns, "passes": passes, "turns_left": turns_left}
        for name, given in counts.items():
            count = plain(given)
            if (type(count) is not int or count < 0) and (name, count) != ("turns_left", None):
                raise SolverError(f"{name} must be 0 or more, not {quoted(count)}")
            object.__setattr__(self, name, count)
        object.__setattr__(self, "board", board)
        object.__setattr__(self, "rack", Rack.parse(rack, board.rules))
        object.__setattr__(self, "scores", scores)
        object.__setattr__(self, "other_racks", others)

    @classmethod
    def from_text(cls, text: str, rules: Rules) -> "Position":
        """Read a typed grid, with lines such as `Score: 379 463` and `Rack: ADEEISX` around it.

        The mover's score comes first. Without them the scores are level and the rack is empty.
        """
        from solver._model.typed.reader import read_position

        tiles, given = read_position(text, rules)
        board = board_of(rules, [Placement(*tile) for tile in tiles])
        return cls(board, given.rack, given.scores, [given.other_rack])

    @classmethod
    def load(cls, path: str | os.PathLike[str], rules: Rules) -> "Position":
        """Read a typed position from a file; "-" is standard input."""
        from solver._model.typed.reader import opened

        with opened(path) as text:
            return cls.from_text(text, rules)

    @property
    def rules(self) -> Rules:
        """The rules of the board."""
        return self.board.rules

    @property
    def unseen(self) -> Rack:
        """The tiles in the bag and on the other racks."""
        seen = self._seen()
        return Rack(t for t, count in self.rules.counts.items() for _ in range(count - seen[t]))

    @property
    def bag_size(self) -> int:
        """How many tiles are in the bag, given that racks are full until it is empty."""
        cells = bytes(self.board)
        on_board, on_racks = len(cells) - cells.count(0), self.rules.rack_size * len(self.scores)
        return max(0, tile_count(self.rules) - on_board - on_racks)

    def can_exchange(self, count: int = 1) -> bool:
        """Whether the bag holds enough for the mover to exchange this many tiles."""
        needed = max(count, self.rules.exchange_minimum)
        return 0 < count <= len(self.rack) and self.bag_size >= needed

    @property
    def surplus(self) -> Rack:
        """The tiles on the board and racks beyond what the set has: a sign of a typing slip."""
        held = Counter(tile for rack in self.other_racks for tile in rack)
        return self._in_order(self._seen() + held - Counter(self.rules.counts))

    def _repr_svg_(self) -> str:
        return drawing.draw(position_scene(self))

    def _seen(self) -> Counter[str]:
        seen, tiles = Counter(self.rack), self.rules.alphabet.tiles
        for code, count in Counter(bytes(self.board).replace(b"\0", b"")).items():
            seen[BLANK if code > BLANK_FLAG else tiles[code - 1]] += count
        return seen

    def _in_order(self, tiles: Counter[str]) -> Rack:
        return Rack(tile for tile in self.rules.counts for _ in range(tiles[tile]))


def trusted_position(**fields: object) -> Position:
    """From values that are known to be sound, and so without the cost of checking them."""
    position = object.__new__(Position)
    vars(position).update(fields)
    return position


def position_scene(position: Position) -> drawing.Scene:
    count = len(position.scores)
    others = ["Opponent"] if count == 2 else [f"Opponent {n}" for n in range(1, count)]
    scores = tuple(zip(["To move", *others], position.scores, strict=True))
    return drawing.Scene(position.rules, position.board.placements, position.rack, scores, 0)
