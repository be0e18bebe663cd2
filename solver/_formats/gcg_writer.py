"""Writing GCG text that Macondo and MAGPIE open too."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from solver._formats import names
from solver._formats.cgp_rows import write_rows
from solver._formats.gcg_lines import (
    MAX_BYTES,
    MAX_DIGITS,
    MAX_EVENTS,
    OURS,
    OWN_PRAGMA,
    QUOTED_NOTE,
    UNKNOWN_EXCHANGE,
    UNKNOWN_RACK,
    pack,
)
from solver._model.move import Exchange, Play, main_word, write_word
from solver._model.position import Position
from solver._model.rack import Rack
from solver._model.record import Record
from solver._model.rules import Rules
from solver._model.turns import Event
from solver._support.errors import NotationError, quoted

_MARKS = {"pass": "-", "withdrawn": "--", "challenge": "(challenge)", "time": "(time)"}
_NEED_A_RACK = ("play", "exchange", "pass", "withdrawn", "rack_penalty")
# The pragmas that both programs know, with the texts that they accept.
_KNOWN = {"title": ".+", "description": ".+", "id": r"\S+ \S+", "game-type": "classic|wordsmog"}
# They find a pragma or an event even in the middle of a line.
_MISREAD = re.compile(
    r"#(player|title|description|id|rack|character|note|lexicon|game|tile|board)|>\S*:"
    r"|\n\s*[#>]|[^\S\n]\n|[\0-\x08\x0b-\x1f\ud800-\udfff]"
)


def write_record(record: Record) -> str:
    if len(record.events) > MAX_EVENTS:
        raise NotationError(f"a record may have at most {MAX_EVENTS:,} events")
    rules, seats = record.rules, _seats(record)
    lines = ["#character-encoding UTF-8"]
    lines += [f"#player{seat} {nick} {name}" for seat, (nick, name) in enumerate(seats, 1)]
    if seats != list(zip(record.nicks, record.players, strict=True)):
        lines.append(_carried("players", pack(*record.nicks, *record.players)))
    lines += _rules(rules)
    if start := record.start:
        counts = start.scoreless_turns, start.passes, start.turns_left
        known = map(str, (*counts, *start.scores, start.rack, *start.other_racks))
        lines.append(_carried("start", pack(write_rows(start.board), *known)))
    # MAGPIE takes one #rack line, so the racks of those who wait are carried.
    mover = record.mover
    waiting = ["" if seat == mover else str(rack) for seat, rack in enumerate(record.racks)]
    if any(waiting):
        lines.append(_carried("racks", pack(str(len(record.events)), *waiting)))
    lines += _pragmas(record)
    for index, event in enumerate(record.events):
        lines += _event(record, index, seats[event.player][0])
    if record.racks and record.racks[mover]:
        lines.append(f"#rack{mover + 1} {record.racks[mover]}")
    text = "\n".join(lines) + "\n"
    if len(text.encode()) > MAX_BYTES:
        raise NotationError(f"a GCG record may be at most {MAX_BYTES:,} bytes long")
    return text


def _carried(name: str, text: str) -> str:
    return f"#description #{OURS}{name} {text}"


def _is_plain(text: str) -> bool:
    """Whether every program, ours included, reads this text back as it is."""
    is_tidy = text == text.strip() and unicodedata.is_normalized("NFC", text)
    return bool(text) and is_tidy and not _MISREAD.search(text)


def _seats(record: Record) -> list[tuple[str, str]]:
    """Each nick and name, changed where others would refuse it, as they do two alike."""

    def fit(texts: tuple[str, ...], space: str) -> list[str]:
        safe = [" ".join(text.split()) for text in texts]
        safe = [text if _is_plain(text) else "player" for text in safe]
        if len(set(safe)) == len(safe):
            return safe
        return [f"{text}{space}{seat}" for seat, text in enumerate(safe, 1)]

    return list(zip(fit(record.nicks, "_"), fit(record.players, " "), strict=True))


def _rules(rules: Rules) -> Iterator[str]:
    if tiles := names.tiles_name(rules):
        yield f"#tile-distribution {tiles}"
    if board := names.board_name(rules):
        yield f"#board-layout {board}"
    is_built_in = rules.name in Rules.names() and rules == Rules.named(rules.name)
    yield _carried("rules", rules.name if is_built_in else pack(rules.dumps()))


def _pragmas(record: Record) -> Iterator[str]:
    seen = set()  # MAGPIE refuses a second of any but a description.
    for name, text in record.pragmas:
        if name == ">" or any(map(str.isspace, name)) or OWN_PRAGMA.fullmatch(name):
            raise NotationError(f"{quoted(name)} cannot be the name of a pragma")
        is_line = _is_plain(text) and "\n" not in text
        if name == "lexicon":
            is_known = names.is_common_list(text, record.rules)
        else:
            is_known = is_line and name in _KNOWN and bool(re.fullmatch(_KNOWN[name], text))
        if is_known and name not in seen:
            yield f"#{name} {text}"
        elif is_line and name in ("lexicon", f"{OURS}seed"):
            yield _carried(name.removeprefix(OURS), text)
        else:
            yield _carried("pragma", pack(name, text))
        seen |= {name} - {"description"}


def _event(record: Record, index: int, nick: str) -> list[str]:
    event, notes = record.events[index], []
    if not event.rack and event.kind in _NEED_A_RACK:
        event = replace(event, rack=_stand_in(record, index))
        notes.append(UNKNOWN_RACK)
    # MAGPIE cannot read an exchange that is only a count.
    if event.kind == "exchange" and not event.move and 0 < event.count <= len(event.rack):
        event = replace(event, move=Exchange(Rack(event.rack[: event.count])))
        notes.append(UNKNOWN_EXCHANGE)
    notes += [note if _is_plain(note) else QUOTED_NOTE + pack(note) for note in event.notes]
    return [f">{nick}: {_body(event)}", *(f"#note {note}" for note in notes)]


def _stand_in(record: Record, index: int) -> Rack:
    """Tiles that the player could have held, since others refuse a turn with no rack."""
    event, rules = record.events[index], record.rules
    if event.kind == "withdrawn":
        return record.events[index - 1].rack or _stand_in(record, index - 1)
    tiles = list(event.move.spent if event.move else event.tiles)
    if not tiles:
        tiles = list(Position(record.boards[index], "").unseen[: event.count or 1])
    return Rack.parse(tiles[: rules.rack_size], rules)


def _body(event: Event) -> str:
    if max(abs(event.points), abs(event.total)) >= 10**MAX_DIGITS:
        raise NotationError(f"a score may have at most {MAX_DIGITS} digits")
    if isinstance(event.move, Play):
        body = f"{event.move.square} {_dotted(event.move)}"
    elif isinstance(event.move, Exchange):
        body = str(event.move)
    elif event.kind == "exchange":
        body = f"-{event.count}"
    else:
        body = _MARKS.get(event.kind, f"({event.tiles})")
    # Others know these kinds by their minus sign, even when nothing is lost.
    is_loss = event.kind in ("rack_penalty", "withdrawn", "time")
    sign = "-" if event.points < 0 or (is_loss and not event.points) else "+"
    return f"{event.rack} {body} {sign}{abs(event.points)} {event.total}"


def _dotted(play: Play) -> str:
    """The main word, with a dot for each tile played through."""
    runs = groupby(main_word(play), key=play.placements.__contains__)
    alphabet = play.board.rules.alphabet
    return "".join(
        write_word(list(run), alphabet) if is_new else "." * len(list(run)) for is_new, run in runs
    )
