"""A person in the first seat, against the computer in the second."""

from dataclasses import replace
from typing import Literal

from solver import Event, Exchange, Game, IllegalMoveError, Move, Rack, Record
from solver.strategies import Strategy

PERSON = "You"
DEFAULT_OPPONENT = "equity"
ChallengeRule = Literal["void", "single", "double", "five", "ten"]
SEED_PRAGMA = "tilewright-seed"


def respond(game: Game, strategy: Strategy) -> None:
    """Take the computer's turn, if it has one. It challenges every phony, and nothing else."""
    if game.turn == 1 and game.can_challenge and _is_phony(game):
        game.challenge()
    if game.turn == 1 and not game.is_over:
        game.play(strategy(game.position))


def _is_phony(game: Game) -> bool:
    record = game.record
    try:
        game.solver.check(record.position(len(record.turns)).board, game.moves[-1])
    except IllegalMoveError:
        return True
    return False


def take_back(game: Game) -> Move:
    """Undo the person's last turn, and the reply."""
    move = game.undo()
    return move if game.turn == 0 else game.undo()


def as_seen(record: Record) -> Record:
    """What the person may know: never the seed, and the other racks only once the game is over."""
    record = without_seed(record)
    if record.is_over:
        return record
    events = tuple(_hidden(event) if event.player else event for event in record.events)
    racks = tuple(Rack() if seat else rack for seat, rack in enumerate(record.racks))
    return replace(record, events=events, racks=racks)


def without_seed(record: Record) -> Record:
    return replace(record, pragmas=tuple(each for each in record.pragmas if each[0] != SEED_PRAGMA))


def _hidden(event: Event) -> Event:
    if isinstance(event.move, Exchange):
        event = replace(event, move=None, count=len(event.move.tiles))
    return replace(event, rack=Rack(), notes=())  # A review's notes tell of the rack.
