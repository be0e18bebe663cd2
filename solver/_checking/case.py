"""One position to find plays in, and ways to make it smaller."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from lexicon import Alphabet
from lexicon._testing.samples import SHOWN
from lexicon._testing.shrinking import smallest
from solver._checking.oracle import Found, all_plays
from solver._model.board import Board, with_tiles
from solver._model.move import Placement
from solver._model.rules import Rules


@dataclass(frozen=True, repr=False)
class Case:
    """Words, a board and a rack. It prints as a picture."""

    words: tuple[str, ...]
    board: Board
    rack: tuple[str, ...]

    @property
    def rules(self) -> Rules:
        """The board's rules. The words are spelled with `rules.alphabet`."""
        return self.board.rules

    def __repr__(self) -> str:
        rules, more = self.rules, len(self.words) - SHOWN
        words = " ".join(self.words[:SHOWN]) + (f" and {more:,} more" if more > 0 else "")
        return (
            f"words: {words or 'none'}\nrack: {' '.join(self.rack)}\n"
            f"alphabet: {rules.alphabet.name or ' '.join(rules.alphabet)}\n"
            f"layout: {'/'.join(rules.layout)}, starting at {rules.start}\n{self.board}"
        )

    def _repr_pretty_(self, printer: "Printer", cycle: bool) -> None:
        """Hypothesis would otherwise print the fields, and so no board."""
        printer.text("\n" + repr(self))


class Printer(Protocol):
    def text(self, text: str, /) -> None: ...


def brute_force(case: Case) -> list[Found]:
    """The oracle's plays."""
    words = set(map(case.rules.alphabet.split, _within_reach(case)))
    return all_plays(words, case.rules, list(case.board.placements), case.rack)


def _within_reach(case: Case) -> list[str]:
    """The words but those that need more absent letters than there are blanks."""
    present = {*case.rack, *(each.tile for each in case.board.placements)}
    split, blanks = case.rules.alphabet.split, case.rack.count("?")
    return [word for word in case.words if len(set(split(word)) - present) <= blanks]


def plain_rules(alphabet: Alphabet, *, rows: int, cols: int) -> Rules:
    return Rules(
        layout=("." * cols,) * rows,
        start=(0, 0),
        alphabet=alphabet,
        counts=dict.fromkeys(["?", *alphabet], 30),
        values={"?": 0} | dict.fromkeys(alphabet, 1),
    )


def one_tile_short(word: Sequence[str], words: Sequence[str], alphabet: Alphabet) -> Case:
    """A row that holds all of a word but its last tile, which is on the rack."""
    board = Board(plain_rules(alphabet, rows=1, cols=len(word)))
    laid = [Placement(0, col, tile) for col, tile in enumerate(word[:-1])]
    return Case(tuple(words), with_tiles(board, laid), (word[-1],))


def shrunk(case: Case, fails: Callable[[Case], bool]) -> Case:
    """The case with as few words, tiles, squares and premiums as still fail."""

    def with_words(words: list[str]) -> Case:
        return replace(case, words=tuple(words))

    def with_rack(rack: list[str]) -> Case:
        return replace(case, rack=tuple(rack))

    def with_board(tiles: list[Placement]) -> Case:
        return replace(case, board=with_tiles(Board(case.rules), tiles))

    if fails(likeliest := with_words(_within_reach(case))):
        case = likeliest
    case = with_words(smallest(case.words, lambda words: fails(with_words(words))))
    case = with_rack(smallest(case.rack, lambda rack: bool(rack) and fails(with_rack(rack))))
    case = with_board(smallest(case.board.placements, lambda tiles: fails(with_board(tiles))))
    while plainer := next(filter(fails, _plainer(case)), None):
        case = plainer
    if len(case.words) <= SHOWN:  # Fewer tiles may need fewer words.
        case = with_words(smallest(case.words, lambda words: fails(with_words(words))))
    return case


def _plainer(case: Case) -> Iterator[Case]:
    """The case without its premiums, or without one edge of its board."""
    rules = case.rules
    if (plain := ("." * rules.cols,) * rules.rows) != rules.layout:
        board = Board(replace(rules, layout=plain))
        yield replace(case, board=with_tiles(board, case.board.placements))
    for top, left, bottom, right in (0, 0, 1, 0), (0, 0, 0, 1), (1, 0, 0, 0), (0, 1, 0, 0):
        rows, cols = range(top, rules.rows - bottom), range(left, rules.cols - right)
        layout = tuple(rules.layout[row][left : cols.stop] for row in rows)
        free = [(r - top, c - left) for r in rows for c in cols if not rules.is_blocked(r, c)]
        if free:
            start = (rules.start[0] - top, rules.start[1] - left)
            board = Board(replace(rules, layout=layout, start=start if start in free else free[0]))
            tiles = [
                each._replace(row=each.row - top, col=each.col - left)
                for each in case.board.placements
                if each.row in rows and each.col in cols
            ]
            yield replace(case, board=with_tiles(board, tiles))
