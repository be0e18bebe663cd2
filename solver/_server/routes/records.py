"""Records of games that are played elsewhere, and followed here move by move."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import PlainTextResponse

from solver import Move, Play, Rack, Record
from solver._front import slips
from solver._front.scoring import line_as_meant, undone
from solver._json_forms import Json
from solver._server import answers, questions, sheets
from solver._server.folder import Saved
from solver._server.house import House, TheHouse
from solver._server.notes import noting

router = APIRouter(prefix="/records", tags=["records"])


@router.get("", response_model=list[answers.Listed])
def records(house: TheHouse, top: Annotated[int, Query(ge=1, le=1000)] = 100) -> list[Json]:
    """The saved records, the latest first."""
    return sheets.listing(house.folder, top, is_dealt=False)


@router.post("", response_model=answers.Sheet)
def new_record(house: TheHouse, asked: questions.NewRecord) -> Json:
    """Begin a record. The players are in order of play."""
    shelf = house.shelf
    rules, name = (
        shelf.rules(asked.rules) or shelf.default_rules,
        shelf.word_list(asked.lexicon).words.name,
    )
    pragmas = (("lexicon", name),) if name else ()
    return view(
        house, house.folder.add(Record(rules=rules, players=tuple(asked.players), pragmas=pragmas))
    )


@router.get("/{id}", response_model=answers.Sheet)
def record(house: TheHouse, id: str, turn: int | None = None) -> Json:
    """The whole record, with the position before `turn`, or else after the last."""
    return view(house, house.folder.open(id, is_dealt=False), turn=turn)


@router.post("/{id}/moves", response_model=answers.Sheet)
def add_move(house: TheHouse, id: str, asked: questions.RecordMove) -> Json:
    """Add the next move. A word that the list lacks is recorded, with a note."""
    saved = house.folder.open(id, asked.version, is_dealt=False)
    move = _move(asked, saved.record)
    changed = saved.record.after(move, rack=asked.rack, note=asked.note)
    form = view(house, house.folder.replace(saved, changed), move)
    if asked.rack is None:
        form["notes"] += slips.in_rack(saved.record, changed)
    return form


@router.patch("/{id}/turns/{turn}", response_model=answers.Sheet)
def correct_turn(house: TheHouse, id: str, turn: int, asked: questions.RecordMove) -> Json:
    """Change a turn's move, rack or note. Later turns are scored again."""
    saved = house.folder.open(id, asked.version, is_dealt=False)
    move = _move(asked, saved.record.before(turn)) if asked.is_given else None
    changed = saved.record.corrected(turn, move, rack=asked.rack, note=asked.note)
    return view(house, house.folder.replace(saved, changed), move)


@router.post("/{id}/undo", response_model=answers.Sheet)
def undo_move(house: TheHouse, id: str, asked: questions.Seen = questions.UNSEEN) -> Json:
    """Take back the result of the last turn's challenge, or else that turn."""
    saved = house.folder.open(id, asked.version, is_dealt=False)
    return view(house, house.folder.replace(saved, undone(saved.record)))


@router.get("/{id}/gcg", response_class=PlainTextResponse)
def record_gcg(house: TheHouse, id: str) -> PlainTextResponse:
    return sheets.download(id, house.folder.open(id, is_dealt=False).record)


@router.delete("/{id}", status_code=204)
def delete_record(house: TheHouse, id: str, version: str | None = None) -> None:
    house.folder.remove(house.folder.open(id, version, is_dealt=False))


def _move(asked: questions.RecordMove, record: Record) -> Move | str:
    if asked.move is None:
        return asked.move_on(record.board, Rack())
    return line_as_meant(asked.move, record, asked.rack)


def view(
    house: House, saved: Saved, made: Move | str | None = None, turn: int | None = None
) -> Json:
    record, turns = saved.record, saved.record.turns
    turn = len(turns) + 1 if turn is None else turn
    position = record.position(turn)
    with noting() as notes:
        table = house.shelf.table(record.rules, None, hint=record.lexicon)
    if isinstance(made, Play):
        notes += slips.in_play(made, table.referee, table.word_list)
    notes += slips.in_ending(record)
    if record.mismatches:
        notes.append("some recorded scores do not fit the rules: a review shows which")
    seat = turns[turn - 1].player if turn <= len(turns) else record.mover
    about = {"lexicon": table.word_list.label, "notes": notes}
    return sheets.sheet(house.shelf, saved, record, position, seat) | about
