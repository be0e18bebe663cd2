"""Games against the computer. The client has the first seat, and sees only what that player may."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated

from anyio.to_thread import run_sync
from fastapi import APIRouter, Query
from fastapi.responses import PlainTextResponse

from solver import Game, IllegalMoveError, Position, Record, SolverError, strategies
from solver._front import computer
from solver._json_forms import Json
from solver._server import answers, questions, sheets
from solver._server.folder import Saved
from solver._server.house import House, TheHouse
from solver._server.jobs import THREADS
from solver._server.notes import noting
from solver._server.shelf import Table

Action = Callable[[Game, Table], str | None]
"""What the person does. It gives a sentence for the notes, if there is one."""

router = APIRouter(prefix="/games", tags=["games"])


@router.get("", response_model=list[answers.Listed])
def games(house: TheHouse, top: Annotated[int, Query(ge=1, le=1000)] = 100) -> list[Json]:
    """The saved games, the latest first."""
    return sheets.listing(house.folder, top, is_dealt=True)


@router.post("", response_model=answers.Game)
def new_game(house: TheHouse, asked: questions.NewGame) -> Json:
    """Deal a game, in which you move first."""
    shelf = house.shelf
    with noting() as notes:
        table = shelf.table(shelf.rules(asked.rules) or shelf.default_rules, asked.lexicon)
    # A short seed could be found from one's own rack, and with it the other.
    seed = secrets.randbits(63) if asked.seed is None else asked.seed
    players = asked.name, asked.opponent
    game = Game(table.referee, players=players, seed=seed, challenge=asked.challenge)
    return _view(house, house.folder.add(game.record), game, table, notes)


@router.get("/{id}", response_model=answers.Game)
async def game(house: TheHouse, id: str) -> Json:
    return await _act(house, id, None, lambda *_: None)


@router.post("/{id}/moves", response_model=answers.Game)
async def move(house: TheHouse, id: str, asked: questions.GameMove) -> Json:
    """Make a move, and get the computer's reply. An illegal one changes nothing."""

    def play(game: Game, table: Table) -> str:
        board = game.board
        move = asked.move_on(board, game.racks[0])
        if game.challenge_rule == "void" and not game.is_over:
            table.refereed.check(board, move, rack=game.racks[0])  # which names the list
        words = board.breakdown(game.play(move)).words
        return table.word_list.tell_wide_only(each.word for each in words)

    return await _act(house, id, asked.version, play)


@router.post("/{id}/challenge", response_model=answers.Game)
async def challenge(house: TheHouse, id: str, asked: questions.Seen = questions.UNSEEN) -> Json:
    """Challenge the computer's last play."""

    def dispute(game: Game, table: Table) -> str:
        if game.turn != 0:
            raise IllegalMoveError("the last move was your own")
        return f"that play is {'a phony' if game.challenge() else 'valid'}, by {table.word_list}"

    return await _act(house, id, asked.version, dispute)


@router.post("/{id}/undo", response_model=answers.Game)
async def undo(house: TheHouse, id: str, asked: questions.Seen = questions.UNSEEN) -> Json:
    """Take back your last turn and the reply."""

    def take_back(game: Game, _: Table) -> str:
        if game.is_over:
            raise IllegalMoveError("the game is over, and both racks have been shown")
        return f"took back {computer.take_back(game)}"

    return await _act(house, id, asked.version, take_back)


@router.get("/{id}/gcg", response_class=PlainTextResponse)
def game_gcg(house: TheHouse, id: str) -> PlainTextResponse:
    """The record, without the seed. The computer's racks are left out until the game is over."""
    return sheets.download(id, computer.as_seen(house.folder.open(id, is_dealt=True).record))


@router.delete("/{id}", status_code=204)
def delete_game(house: TheHouse, id: str, version: str | None = None) -> None:
    house.folder.remove(house.folder.open(id, version, is_dealt=True))


async def _act(house: House, id: str, version: str | None, action: Action) -> Json:
    saved = await run_sync(partial(house.folder.open, id, version, is_dealt=True))
    queue = house.experts if saved.record.players[1] == "expert" else None
    return await run_sync(_take_turns, house, saved, action, limiter=queue)


def _take_turns(house: House, saved: Saved, action: Action) -> Json:
    record = saved.record
    if len(record.players) != 2:
        raise SolverError(f"this is a game for {len(record.players)} players, not two")
    with noting() as notes:
        # A game that names no list is from before there was a standard one.
        table = house.shelf.table(record.rules, None, hint=record.lexicon or "wide")
    game = Game.resume(table.referee, record)
    before = game.record
    # A file must not choose code to run.
    name = game.players[1] if game.players[1] in strategies.names() else computer.DEFAULT_OPPONENT
    strategy = strategies.named(
        name, table.solver, seed=game.seed + len(before.turns), jobs=THREADS
    )
    computer.respond(game, strategy)  # `tilewright play` may have saved it on the computer's turn.
    notes += filter(None, [action(game, table)])
    computer.respond(game, strategy)
    if game.record != before:
        saved = house.folder.replace(saved, _with_notes(game.record, record))
    return _view(house, saved, game, table, notes)


def _with_notes(new: Record, old: Record) -> Record:
    """A game does not hold the notes that someone has added to its file."""
    kept = (
        was if replace(was, notes=event.notes) == event else event
        for event, was in zip(new.events, old.events, strict=False)
    )
    return replace(new, events=(*kept, *new.events[len(old.events) :]))


def _view(house: House, saved: Saved, game: Game, table: Table, notes: list[str]) -> Json:
    position = Position(game.board, game.racks[0], game.scores) if game.is_over else game.position
    form = sheets.sheet(house.shelf, saved, computer.as_seen(game.record), position, 0)
    turns = (each for each in form["events"] if each["kind"] in ("play", "exchange", "pass"))
    return form | {
        "lexicon": table.word_list.label,
        "notes": notes,
        "winners": game.winners,
        "moves": [each["move"] for each in turns],
        "challenge": game.challenge_rule,
        "can_challenge": game.can_challenge and game.turn == 0,
        "can_exchange": position.can_exchange() and not game.is_over,
    }
