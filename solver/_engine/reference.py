"""The reference engine: every play, found by walking the lexicon one tile at a time.

A play must cover an *anchor*, an empty square next to a tile. Its word may begin before the
anchor, with a *prefix*. Each new tile must also suit the *cross word* that it completes in the
other direction. All of it uses only a lexicon's `alphabet`, `root`, `step` and `is_word`.
"""

from collections.abc import Hashable, Iterable, Iterator

from lexicon import Lexicon
from solver._model.board import BLANK_FLAG, Board
from solver._model.move import Placement, Play, run_before, run_beyond
from solver._model.rack import Rack
from solver._model.rules import Rules, codes_of, is_playable
from solver._model.scoring import breakdown
from solver._model.squares import Square
from solver._model.tiles import BLANK

Tiles = tuple[Placement, ...]


class ReferenceEngine:
    """Slow and plain. The compiled engine is tested against it."""

    def __init__(self, words: Lexicon, rules: Rules) -> None:
        self.words = words
        self.rules = rules

    def plays(self, board: Board, rack: Rack) -> list[Play]:
        rack = Rack.parse(rack, self.rules)
        # A set, because one tile that makes words both ways is found in both directions.
        found = {new for down in (False, True) for new in find(self.words, board, rack, down)}
        return sorted((Play(new, breakdown(board, new).total, board) for new in found), key=order)

    def best_play(self, board: Board, rack: Rack) -> Play | None:
        return next(iter(self.plays(board, rack)), None)


def order(play: Play) -> tuple[int, bool, Square, list[int]]:
    """Best first; then across before down, by square, and by tile with blanks last."""
    new, codes = play.placements, codes_of(play.board.rules)
    tiles = [codes[each.tile] + BLANK_FLAG * each.is_blank for each in new]
    return -play.score, len(new) > 1 and play.is_down, new[0][:2], tiles


def follow(words: Lexicon, state: Hashable, tiles: Iterable[str]) -> Hashable | None:
    """The state that `tiles` lead to, or None if no word goes that way."""
    for tile in tiles:
        if tile not in words.alphabet or (state := words.step(state, tile)) is None:
            return None
    return state


def is_word(words: Lexicon, tiles: Iterable[str]) -> bool:
    state = follow(words, words.root, tiles)
    return state is not None and words.is_word(state)


def cross_checks(words: Lexicon, board: Board, down: bool) -> dict[Square, frozenset[str]]:
    """For each square where a new tile would complete a cross word, the tiles that may go there."""
    checks = {}
    for anchor in board.anchors():
        before = [each.tile for each in run_before(board, *anchor, not down)]
        beyond = [each.tile for each in run_beyond(board, *anchor, not down)]
        if before or beyond:
            checks[anchor] = frozenset(
                tile for tile in board.rules.alphabet if is_word(words, [*before, tile, *beyond])
            )
    return checks


def find(words: Lexicon, board: Board, rack: Rack, down: bool) -> Iterator[Tiles]:
    """The new tiles of every play in one direction."""
    rules = board.rules
    anchors = set(board.anchors())
    checks = cross_checks(words, board, down)

    def shift(square: Square, by: int) -> Square:
        row, col = square
        return (row + by, col) if down else (row, col + by)

    def starts(anchor: Square) -> Iterator[Square]:
        """Where a word can begin if this is the first anchor that it covers."""
        if prefix := run_before(board, *anchor, down):
            yield prefix[0][:2]
            return
        yield anchor
        for length in range(1, len(rack)):
            square = shift(anchor, -length)
            if square in anchors or not is_playable(rules, *square):
                return
            yield square

    def choices(square: Square, held: tuple[str, ...]) -> Iterator[Placement]:
        """Each way to fill an empty square from the rack."""
        for letter in checks.get(square, rules.alphabet):
            if letter in held:
                yield Placement(*square, letter, False)
            if BLANK in held:
                yield Placement(*square, letter, True)

    def extend(
        square: Square, state: Hashable, held: tuple[str, ...], new: Tiles
    ) -> Iterator[tuple[Square, Tiles]]:
        """Each way to finish the word from `square`, with the square just past its end."""
        if old := board.get(*square):
            if (after := follow(words, state, [old.tile])) is not None:
                yield from extend(shift(square, 1), after, held, new)
            return
        if words.is_word(state):
            yield square, new
        if is_playable(rules, *square):
            for choice in choices(square, held):
                if (after := follow(words, state, [choice.tile])) is not None:
                    used = held.index(BLANK if choice.is_blank else choice.tile)
                    left = held[:used] + held[used + 1 :]
                    yield from extend(shift(square, 1), after, left, (*new, choice))

    for anchor in anchors:
        for start in starts(anchor):
            for end, new in extend(start, words.root, rack, ()):
                if end > anchor and end >= shift(start, 2):  # covers the anchor; two tiles or more
                    yield new
