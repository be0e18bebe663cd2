"""Files as people have them. The body of each request is the file's own bytes, never its path."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

from anyio.to_thread import run_sync
from fastapi import APIRouter, HTTPException, Query, Request

import lexicon
from lexicon.files import read_text
from solver import Position, Record, SolverError, cgp, gcg
from solver._front.computer import without_seed
from solver._front.word_list import definitions_in_file
from solver._json_forms import Json
from solver._server import answers
from solver._server.guard import MOST_BYTES
from solver._server.house import House, TheHouse
from solver._server.notes import noting
from solver._server.questions import Where
from solver._server.routes.records import view
from solver._server.study import study_of

_GCG = re.compile(r"^[ \t]*#player1\b", re.MULTILINE | re.IGNORECASE)
_CGP = re.compile(r"\s*[^\s/]+(?:/[^\s/]+)+[ \t]+\S*/\S*[ \t]")
_EMPTY_SQUARES = re.compile(r"(?:[.·_-][ \t,;|]{0,4}){5}|[,;\t]{5}|(?:\| {1,4}){4}")
_LIST_NAME = r"^[^\W_][\w+-]{0,63}(\.[A-Za-z0-9]{1,8}){0,2}$"
_BYTES: dict[str, Any] = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}

router = APIRouter(prefix="/files", tags=["files"])


@router.post("/position", response_model=answers.OpenedPosition, openapi_extra=_BYTES)
async def open_position(house: TheHouse, request: Request, rules: str | None = None) -> Json:
    """Read a CGP, a GCG or a typed board. `rules` are for a board or a CGP that names none.

    The status is 415 if the file looks like none of these.
    """
    return await run_sync(_position, house, await request.body(), rules)


@router.post("/record", response_model=answers.Sheet, openapi_extra=_BYTES)
async def keep_record(house: TheHouse, request: Request) -> Json:
    """Keep a GCG file among the records."""
    return await run_sync(_keep_record, house, await request.body())


@router.post("/lexicon", response_model=answers.KeptList, openapi_extra=_BYTES)
async def keep_list(
    house: TheHouse,
    request: Request,
    name: Annotated[str, Query(pattern=_LIST_NAME, description="Such as NWL23 or NWL23.csv.")],
    replace: bool = False,
) -> Json:
    """Keep a word list under a name, as `tilewright words add` does. A name in use gives 409."""
    data = await request.body()
    return await house.jobs.result(request, lambda *_: _keep_list(house, data, name, replace))


@contextmanager
def _as_file(data: bytes, name: str) -> Iterator[tuple[Path, list[str]]]:
    """A path for the library's readers, and their notes. No message shows where it was."""
    with TemporaryDirectory() as folder, noting() as notes:
        path = Path(folder, f"upload-{name}")
        path.write_bytes(data)
        try:
            yield path, notes
        except (SolverError, lexicon.LexiconError) as error:
            raise HTTPException(422, str(error).replace(str(path), name)) from None
        notes[:] = [note.replace(str(path), name) for note in notes]


def _position(house: House, data: bytes, key: str | None) -> Json:
    shelf, more = house.shelf, {}
    with _as_file(data, "the file") as (path, notes):
        try:
            text = read_text(path, limit=MOST_BYTES, what="a position")
        except lexicon.FormatError:
            text = ""  # It may be a word list that is packed or compiled.
        if _GCG.search(text):
            record = gcg.load(path, shelf.rules(None))
            turn = _last_turn_with_a_rack(record)
            where = Where(gcg=gcg.dumps(record), turn=turn, rules=shelf.key_of(record.rules))
            more = {"gcg": where.gcg, "turn": turn, "turns": len(record.turns)}
        elif _CGP.match(text):
            where = Where(cgp=text, rules=None if re.search(r"\b(ld|bdn|lex) ", text) else key)
        elif _EMPTY_SQUARES.search(text):
            position = Position.load(path, shelf.rules(key) or shelf.default_rules)
            where = Where(cgp=cgp.dumps(position), rules=shelf.key_of(position.rules))
        else:
            raise HTTPException(415, "this is no CGP, GCG or typed board")
    form = study_of(shelf, where).board(shelf)
    return form | more | {"notes": notes + form["notes"]}


def _last_turn_with_a_rack(record: Record) -> int:
    last = len(record.turns) + 1
    if not record.is_over:
        return last
    return max((number for number, turn in enumerate(record.turns, 1) if turn.rack), default=last)


def _keep_record(house: House, data: bytes) -> Json:
    with _as_file(data, "the file") as (path, notes):
        record = without_seed(gcg.load(path, house.shelf.rules(None)))
    form = view(house, house.folder.keep(record))
    return form | {"notes": notes + form["notes"]}


def _keep_list(house: House, data: bytes, file_name: str, replace: bool) -> Json:
    name = file_name.partition(".")[0]
    taken = {each.casefold(): each for each in house.shelf.list_names}
    if name.casefold() in taken and not replace:
        raise HTTPException(409, f"there is a list named {name} already")
    with _as_file(data, file_name) as (path, notes):
        words = lexicon.load(path)
        notes += (f"skipped {s.count:,}: {s.reason}, such as {s.example!r}" for s in words.skipped)
        if not words:
            raise SolverError("; ".join([f"{file_name} has no words", *notes]))
        with noting():  # What was skipped has been told.
            definitions = definitions_in_file(path, words)
        lexicon.lists.add(name, words, replace=replace, definitions=definitions)
    house.shelf.forget()
    return {"name": taken.get(name.casefold(), name), "count": len(words), "notes": notes}
