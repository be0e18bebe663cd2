"""Keeping the score of a game that is played elsewhere, in the terminal or the page."""

from dataclasses import replace

from solver import IllegalMoveError, Move, NotationError, Rack, Record
from solver._front.typed_moves import as_meant

CHALLENGE_RESULTS = ("withdrawn", "challenge")


def known_rack(record: Record) -> Rack:
    return record.racks[record.mover] if record.racks else Rack()


def line_as_meant(text: str, record: Record, rack: str | None) -> Move | str:
    """The next line. A record also takes lines that are no move, and names any fault in them."""
    tiles = known_rack(record) if rack is None else Rack.parse(rack, record.rules)
    if rack is None and len(tiles) < record.rules.rack_size and _bag_size(record):
        tiles = Rack()  # A letter that was not kept may have been drawn, so it is no blank.
    try:
        return as_meant(text, record.board, tiles)
    except NotationError:
        return text


def undone(record: Record) -> Record:
    """Without the result of the last turn's challenge, or else without that turn."""
    if not record.turns:
        raise IllegalMoveError("there is no move to take back")
    events, turn, last = list(record.events), len(record.turns), record.turns[-1]
    since = max(at for at, event in enumerate(events) if event is last)
    results = [at for at in range(since, len(events)) if events[at].kind in CHALLENGE_RESULTS]
    if not results:
        return record.before(turn)
    del events[results[-1]]
    return replace(record, events=tuple(events)).corrected(turn, rack=last.rack)


def _bag_size(record: Record) -> int:
    return record.position(len(record.turns) + 1).bag_size
