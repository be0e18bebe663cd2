"""Writing GCG text."""

import json
from itertools import groupby

from solver._formats.gcg_reader import NEWLINE, OWN_PRAGMA, RULES_PRAGMA
from solver._model.move import Exchange, Play, main_word, write_word
from solver._model.record import Record
from solver._model.rules import Rules
from solver._model.turns import Event
from solver._support.errors import NotationError, quoted

_MARKS = {"pass": "-", "withdrawn": "--", "challenge": "(challenge)", "time": "(time)"}


def write_record(record: Record) -> str:
    lines = ["#character-encoding UTF-8"]
    for seat, (nick, name) in enumerate(zip(record.nicks, record.players, strict=True), 1):
        lines.append(" ".join([f"#player{seat}", nick, *name.split()]))
    for name, text in record.pragmas:
        if name == ">" or any(map(str.isspace, name)) or OWN_PRAGMA.fullmatch(name):
            raise NotationError(f"{quoted(name)} cannot be the name of a pragma")
        lines += _pragma(name, text)
    lines.append(_rules(record.rules))
    for event in record.events:
        lines.append(_event(event, record.nicks[event.player]))
        for note in event.notes:
            lines += _pragma("note", note)
    lines += [f"#rack{seat} {rack}" for seat, rack in enumerate(record.racks, 1) if rack]
    return "\n".join(lines) + "\n"


def _rules(rules: Rules) -> str:
    is_built_in = rules.name in Rules.names() and rules == Rules.named(rules.name)
    return f"#{RULES_PRAGMA} {rules.name if is_built_in else json.dumps(rules.dumps())}"


def _pragma(name: str, text: str) -> list[str]:
    first, *rest = NEWLINE.split(text)
    lines = [f"#{name} {first}"]
    for line in rest:
        # Most programs expect a note to run on unmarked, but it must never pass for a move.
        is_plain = name == "note" and not line.lstrip().startswith(("#", ">"))
        lines.append(line if is_plain else f"#- {line}")
    return [line.rstrip() for line in lines]


def _event(event: Event, nick: str) -> str:
    if isinstance(event.move, Play):
        body = f"{event.move.square} {_dotted(event.move)}"
    elif isinstance(event.move, Exchange):
        body = str(event.move)
    elif event.kind == "exchange":
        body = f"-{event.count}"
    else:
        body = _MARKS.get(event.kind, f"({event.tiles})")
    # The sign alone tells a penalty from going out, so a lone blank costs -0.
    sign = "-" if event.points < 0 or (event.kind, event.points) == ("rack_penalty", 0) else "+"
    return f">{nick}: {event.rack} {body} {sign}{abs(event.points)} {event.total}"


def _dotted(play: Play) -> str:
    """The main word, with a dot for each tile played through."""
    runs = groupby(main_word(play), key=play.placements.__contains__)
    alphabet = play.board.rules.alphabet
    return "".join(
        write_word(list(run), alphabet) if is_new else "." * len(list(run)) for is_new, run in runs
    )
