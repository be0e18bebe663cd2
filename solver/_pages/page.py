"""The replay page. Step 0 is the start, and step N follows the Nth event.

The board is drawn once, and each play's tiles know the steps during which they stand on it. All
markup is in the templates; the page's script only shows and hides it.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from solver._model import drawing
from solver._model.move import Exchange, Placement, Play
from solver._model.record import TURN_KINDS, Record, opening
from solver._model.tiles import BLANK
from solver._model.turns import Event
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


class Step(NamedTuple):
    """Everyone's recorded score, and the event that led to it. `turn` is None if it was no turn."""

    totals: Sequence[int]
    event: Event | None = None
    turn: int | None = None
    spent: Sequence[str] = ()
    notes: Sequence[str] = ()
    is_marked: bool = False


def page(
    record: Record,
    *,
    notes: Mapping[int, Sequence[str]] | None = None,
    marked: Container[int] = (),
    charts: Iterable[Chart] = (),
    template: str = "replay.html",
    **more: object,
) -> str:
    """`notes` adds plain text to events, by index in `record.events`. `charts` follow the score.

    In the list of moves, added notes show only on `marked` events. `more` is for the `template`.
    """
    steps = list(_steps(record, notes or {}, marked))
    scores = Chart("Score", list(zip(*(step.totals for step in steps), strict=True)))
    title = dict(record.pragmas).get("title") or " vs ".join(record.players)
    form = _templates().get_template(template)
    return form.render(
        more,
        record=record,
        title=title,
        board=_board(record),
        steps=steps,
        charts=[scores, *charts],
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
    record: Record, notes: Mapping[int, Sequence[str]], marked: Container[int]
) -> Iterator[Step]:
    totals, turn = list(opening(record.rules, len(record.players), record.start).scores), 0
    slips: dict[int, list[str]] = {}
    for slip in record.mismatches:
        what = "score" if slip.field == "points" else "total"
        remark = f"The {what} should be {slip.expected}, not {slip.recorded}."
        slips.setdefault(slip.index, []).append(remark)
    yield Step(tuple(totals))
    for index, event in enumerate(record.events):
        is_turn = event.kind in TURN_KINDS
        turn += is_turn
        totals[event.player] = event.total
        yield Step(
            tuple(totals),
            event,
            turn=turn if is_turn else None,
            spent=tuple(event.move.spent) if event.move and is_turn else (),
            notes=[*event.notes, *notes.get(index, ()), *slips.get(index, ())],
            is_marked=bool(event.notes) or index in slips or index in marked,
        )


def _board(record: Record) -> str:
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
    return drawing.picture(*drawing.size(rules), "The board", parts)


def _describe(event: Event) -> str:
    if event.kind == "play" and isinstance(event.move, Play):
        return str(event.move)
    tiles = event.move.tiles if isinstance(event.move, Exchange) else event.tiles or event.count
    return f"{_NAMES[event.kind]}: {tiles}" if tiles else _NAMES[event.kind]


def _points(event: Event) -> str:
    return f"{event.points:+}".replace("-", "−") if event.points else "0"
