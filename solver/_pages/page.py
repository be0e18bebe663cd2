"""The replay page. Step 0 is the empty board, and step N follows the Nth event.

The board is drawn once, and each play's tiles know the steps during which they stand on it. All
markup is written here; the page's script only shows and hides it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from importlib.resources import files
from string import Template

from solver._model import drawing
from solver._model.drawing import escape
from solver._model.move import Exchange, Placement, Play
from solver._model.record import TURN_KINDS, Record
from solver._model.rules import Rules
from solver._model.tiles import BLANK
from solver._model.turns import Event
from solver._pages import chart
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


def page(
    record: Record,
    *,
    notes: Mapping[int, Sequence[str]] | None = None,
    marked: Container[int] = (),
    charts: Iterable[Chart] = (),
    report: str = "",
) -> str:
    """`notes` adds plain text to events, by index in `record.events`. `charts` follow the score.

    In the list of moves, added notes show only on `marked` events. `report` is markup for the end.
    """
    totals = _totals(record)
    events = list(enumerate(record.events))
    remarks = [[*event.notes, *(notes or {}).get(index, ())] for index, event in events]
    for slip in record.mismatches:
        what = "score" if slip.field == "points" else "total"
        remarks[slip.index].append(f"The {what} should be {slip.expected}, not {slip.recorded}.")
    start = "<h2>Start of the game</h2>" + ("" if events else _racks_left(record))
    slips = {slip.index for slip in record.mismatches}
    noted = [bool(event.notes) or index in slips or index in marked for index, event in events]
    steps = [_step(record, totals[0], start)]
    for index, event in events:
        body = _account(record, event, remarks[index])
        if index == len(events) - 1:
            body += _racks_left(record)
        steps.append(_step(record, totals[index + 1], body, event.player))
    scores = Chart("Score", list(zip(*totals, strict=True)))
    return Template(_asset("page.html")).substitute(
        style=_asset("page.css"),
        script=_asset("page.js"),
        title=escape(dict(record.pragmas).get("title") or " vs ".join(record.players)),
        rules=escape(record.rules.name),
        board=_board(record),
        last=len(events),
        steps="\n".join(steps),
        charts="\n".join(map(chart.draw, (scores, *charts))),
        moves="\n".join(_rows(record, noted)),
        report=report,
    )


def _asset(name: str) -> str:
    return (files("solver") / "_data" / "page" / name).read_text(encoding="utf-8")


def _totals(record: Record) -> list[list[int]]:
    """Everyone's recorded score at each step."""
    totals = [[0] * len(record.players)]
    for event in record.events:
        totals.append(totals[-1].copy())
        totals[-1][event.player] = event.total
    return totals


def _board(record: Record) -> str:
    rules, end = record.rules, len(record.events) + 1
    laid: dict[Placement, int] = {}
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


def _step(record: Record, totals: Sequence[int], body: str, mover: int | None = None) -> str:
    scores = "".join(
        f'<li class="seat{seat}{" mover" * (seat == mover)}">'
        f"<bdi>{escape(name)}</bdi><b>{total}</b></li>"
        for seat, (name, total) in enumerate(zip(record.players, totals, strict=True))
    )
    return (
        f'<section class="step" hidden><ul class="scores">{scores}</ul>'
        f'<div class="card event">{body}</div></section>'
    )


def _account(record: Record, event: Event, notes: Sequence[str]) -> str:
    """Who did what, from which rack, and the notes."""
    spent = event.move.spent if event.move and event.kind in TURN_KINDS else ()
    return (
        f'<p class="who seat{event.player}">{escape(record.players[event.player])}</p>'
        f"<h2><span>{escape(_describe(event))}</span><b>{_points(event)}</b></h2>"
        + _rack(record.rules, event.tiles or event.rack, spent)
        + "".join(f'<p class="note">{escape(note)}</p>' for note in notes)
    )


def _racks_left(record: Record) -> str:
    return "".join(
        f'<p class="who left seat{seat}">{escape(name)} now holds</p>{_rack(record.rules, rack)}'
        for seat, (name, rack) in enumerate(zip(record.players, record.racks, strict=False))
        if rack
    )


def _rack(rules: Rules, tiles: Sequence[str], spent: Sequence[str] = ()) -> str:
    to_mark, items = Counter(spent), []
    for tile in tiles:
        kind = " ".join(["spent"] * (to_mark[tile] > 0) + ["wide"] * (len(tile) > 1))
        to_mark[tile] -= 1
        value = "" if tile == BLANK else f"<sub>{rules.values[tile]}</sub>"
        items.append((f'<li class="{kind}">' if kind else "<li>") + f"{escape(tile)}{value}</li>")
    return f'<ul class="rack" aria-label="Rack">{"".join(items)}</ul>' if items else ""


def _rows(record: Record, has_notes: Sequence[bool]) -> Iterator[str]:
    turn = 0
    for event, has_note in zip(record.events, has_notes, strict=True):
        turn += event.kind in TURN_KINDS
        noted = ' <abbr title="Has a note">•</abbr>' if has_note else ""
        yield (
            f'<li><button class="seat{event.player}" '
            f'title="{escape(record.players[event.player])}">'
            f"<i>{turn if event.kind in TURN_KINDS else ''}</i>"
            f"<span>{escape(_describe(event))}{noted}</span>"
            f"<span>{_points(event)}</span><b>{event.total}</b></button></li>"
        )


def _describe(event: Event) -> str:
    if event.kind == "play" and isinstance(event.move, Play):
        return str(event.move)
    tiles = event.move.tiles if isinstance(event.move, Exchange) else event.tiles or event.count
    return f"{_NAMES[event.kind]}: {tiles}" if tiles else _NAMES[event.kind]


def _points(event: Event) -> str:
    return f"{event.points:+}".replace("-", "−") if event.points else "0"
