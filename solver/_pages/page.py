"""The replay page. Step 0 is the start, and step N follows the Nth event.

The board is drawn once, and each play's tiles know the steps during which they stand on it. All
markup is in the templates; the page's script only shows and hides it.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Literal, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from solver._model import drawing
from solver._model.move import Exchange, Placement, Play
from solver._model.rack import Rack
from solver._model.record import Record, opening, rack_sizes
from solver._model.tiles import BLANK
from solver._model.turns import TURN_KINDS, Event
from solver._pages.chart import Chart

_NAMES = {
    "exchange": "Exchange",
    "pass": "Pass",
    "withdrawn": "Play withdrawn",
    "challenge": "Challenge bonus",
    "going_out": "Going out",
    "rack_penalty": "Left on the rack",
    "time": "Time penalty",
}


class Finding(NamedTuple):
    """A review's word on a turn. `better` is another play, to draw in place of the move made."""

    verdict: str
    tone: Literal["good", "mistake", "unsure"]
    better: Play | None = None


class Step(NamedTuple):
    """Everyone's recorded score, and the event that led to it: a turn, or the nth `after` it."""

    totals: Sequence[int]
    event: Event | None = None
    turn: int = 0
    after: int = 0
    caption: str = ""
    spent: Sequence[str] = ()
    finding: Finding | None = None
    notes: Sequence[str] = ()
    is_marked: bool = False

    @property
    def address(self) -> str:
        return f"{self.turn}.{self.after}" if self.after else str(self.turn)


def page(
    record: Record,
    *,
    notes: Mapping[int, Sequence[str]] | None = None,
    findings: Mapping[int, Finding] | None = None,
    marked: Container[int] = (),
    charts: Iterable[Chart] = (),
    template: str = "replay.html",
    **more: object,
) -> str:
    """`notes` adds plain text to events, by index in `record.events`. `charts` come first.

    In the list of moves, added notes show only on `marked` events. `more` is for the `template`.
    """
    steps = list(_steps(record, notes or {}, findings or {}, marked))
    scores = Chart("Score", list(zip(*(step.totals for step in steps), strict=True)))
    title = dict(record.pragmas).get("title") or " vs ".join(record.players)
    form = _templates().get_template(template)
    return form.render(
        more,
        record=record,
        title=title,
        board=_board(record, findings or {}),
        last_racks=list(_last_racks(record)),
        steps=steps,
        charts=[*charts, scores],
    )


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("solver._pages"),
        autoescape=True,
        undefined=StrictUndefined,
        # Escaping alone would let control characters through.
        finalize=lambda value: (
            value if hasattr(value, "__html__") else drawing.showable(str(value))
        ),
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.globals.update(BLANK=BLANK)
    templates.filters.update(describe=_describe, points=_points)
    return templates


def _steps(
    record: Record,
    notes: Mapping[int, Sequence[str]],
    findings: Mapping[int, Finding],
    marked: Container[int],
) -> Iterator[Step]:
    totals, turn = list(opening(record.rules, len(record.players), record.start).scores), 0
    slips: dict[int, list[str]] = {}
    for slip in record.mismatches:
        what = "score" if slip.field == "points" else "total"
        remark = f"The {what} should be {slip.expected}, not {slip.recorded}."
        slips.setdefault(slip.index, []).append(remark)
    yield Step(tuple(totals))
    sizes, after = rack_sizes(record), 0
    for index, event in enumerate(record.events):
        is_turn = event.kind in TURN_KINDS
        turn, after = turn + is_turn, 0 if is_turn else after + 1
        totals[event.player] = event.total
        yield Step(
            tuple(totals),
            event,
            turn=turn,
            after=after,
            caption=_caption(record, event, sizes[turn - is_turn][event.player]),
            finding=findings.get(index),
            spent=tuple(event.move.spent) if event.move and is_turn else (),
            notes=[*event.notes, *notes.get(index, ()), *slips.get(index, ())],
            is_marked=bool(event.notes) or index in slips or index in marked,
        )


def _caption(record: Record, event: Event, held: int) -> str:
    """What the tiles shown with an event are, unless they are its player's whole rack."""
    if event.kind == "going_out":
        others = (name for seat, name in enumerate(record.players) if seat != event.player)
        return f"Left unplayed by {' and '.join(others)}"
    is_partial = not event.tiles and 0 < len(event.rack) < held
    return f"Part of the rack: {len(event.rack)} of {held} tiles are known" * is_partial


def _last_racks(record: Record) -> Iterator[tuple[str, Rack]]:
    held = rack_sizes(record)[-1]
    for seat, rack in enumerate(() if record.is_over else record.racks):
        if rack:
            part = f", among {held[seat]} tiles" * (len(rack) < held[seat])
            yield f"{record.players[seat]} now holds{part}", rack


def _board(record: Record, findings: Mapping[int, Finding]) -> str:
    rules, end = record.rules, len(record.events) + 1
    laid = dict.fromkeys(opening(rules, len(record.players), record.start).board.placements, 0)
    stays: dict[tuple[int, int], list[Placement]] = {}
    for step, placements in enumerate([*(board.placements for board in record.boards), ()], 1):
        for tile in sorted(laid.keys() - placements):
            stays.setdefault((laid.pop(tile), step), []).append(tile)
        for tile in placements:
            laid.setdefault(tile, step)
    parts = [drawing.empty_board(rules)]
    for (first, until), tiles in stays.items():
        gone = ' display="none"' if until < end else ""  # for a browser without scripts
        parts.append(f'<g class="play" data-from="{first}" data-until="{until}"{gone}>')
        parts += [*(drawing.tile(rules, tile) for tile in tiles), "</g>"]
    for index, finding in findings.items():
        if finding.better:
            parts.append(f'<g class="best" data-step="{index + 1}" display="none">')
            parts += [*(drawing.tile(rules, tile) for tile in finding.better.placements), "</g>"]
    return drawing.picture(*drawing.size(rules), "The board", parts)


def _describe(event: Event) -> str:
    if event.kind == "play" and isinstance(event.move, Play):
        return str(event.move)
    tiles = event.move.tiles if isinstance(event.move, Exchange) else event.tiles or event.count
    return f"{_NAMES[event.kind]}: {tiles}" if tiles else _NAMES[event.kind]


def _points(event: Event) -> str:
    return f"{event.points:+}".replace("-", "−") if event.points else "0"
