"""What games against the computer and followed records have in common, as JSON and as files."""

from itertools import islice
from urllib.parse import quote

from fastapi.responses import PlainTextResponse

from solver import Position, Record, _json_forms as forms, gcg
from solver._json_forms import Json
from solver._server.folder import Folder, Saved
from solver._server.shelf import Shelf


def summary(saved: Saved) -> Json:
    record = saved.record
    return {
        "id": saved.id,
        "version": saved.version,
        "players": record.players,
        "scores": record.final_scores,
        "is_over": record.is_over,
        "rules": record.rules.name,
        "turns": len(record.turns),
    }


def listing(folder: Folder, top: int, *, is_dealt: bool) -> list[Json]:
    found = ((saved, time) for saved, time in folder.newest() if saved.is_dealt == is_dealt)
    return [summary(saved) | {"saved_at": time} for saved, time in islice(found, top)]


def sheet(shelf: Shelf, saved: Saved, shown: Record, position: Position, seat: int) -> Json:
    """`shown` is as much of the record as the client may see."""
    more = {"rules_key": shelf.key_of(shown.rules), "events": forms.of_events(shown), "seat": seat}
    return forms.of_board(position) | summary(saved) | more


def download(id: str, record: Record) -> PlainTextResponse:
    disposition = f"attachment; filename*=UTF-8''{quote(id)}.gcg"
    return PlainTextResponse(gcg.dumps(record), headers={"Content-Disposition": disposition})
