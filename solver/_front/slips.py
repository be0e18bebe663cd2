"""What is allowed in a position or a record, but is more often a slip in typing it."""

from collections.abc import Iterator

from solver import IllegalMoveError, Play, Position, Record, Solver
from solver._front.scoring import known_rack
from solver._front.word_list import WordList, some


def in_tiles(position: Position) -> Iterator[str]:
    if position.surplus:
        yield f"the position holds more tiles than the game has (extra: {position.surplus})"
    placements = position.board.placements
    if placements and all(placement.is_blank for placement in placements):
        yield "every tile on the board is in lower case, so each counts as a blank"


def in_words(position: Position, solver: Solver, word_list: WordList) -> Iterator[str]:
    unknown = solver.unknown_words(position.board)
    if lacking := [word for word in unknown if not word_list.is_wide_only(word)]:
        yield f"the board has words that {word_list} lacks: {some(lacking)}"


def in_play(play: Play, referee: Solver, word_list: WordList) -> Iterator[str]:
    """For a record, which takes any word."""
    try:
        referee.check(play.board, play)
    except IllegalMoveError as error:
        yield f"recorded, but {word_list} lacks {some(list(error.unknown_words))}"


def in_rack(before: Record, after: Record) -> Iterator[str]:
    """For a turn that was added with no rack."""
    is_new = len(after.turns) > len(before.turns)
    if is_new and (known := known_rack(before)) and not after.turns[-1].rack:
        yield f"recorded without a rack, since the move does not fit the known tiles {known}"


def in_ending(record: Record) -> Iterator[str]:
    is_counted = any(event.kind in ("going_out", "rack_penalty") for event in record.events)
    if record.is_over and record.rules.ending.rack_penalty and not is_counted:
        yield "the final racks are not counted yet: enter them in order of play, as in (ABC/DEF)"
