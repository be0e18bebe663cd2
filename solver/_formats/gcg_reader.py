"""Reading GCG text."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from solver._model.board import Board, with_tiles
from solver._model.move import Exchange, Pass, Play
from solver._model.rack import Rack, read_rack
from solver._model.record import MAX_PLAYERS, TURN_KINDS, Record, withdraws
from solver._model.rules import Rules, codes_of
from solver._model.squares import read_square
from solver._model.turns import Event
from solver._support.errors import NotationError, SolverError, quoted

MAX_BYTES = 2_000_000
MAX_EVENTS = 10_000
RULES_PRAGMA = "tilewright-rules"
NEWLINE = re.compile(r"\r\n?|\n")
# These become fields of the record. Every other pragma is kept as it is.
OWN_PRAGMA = re.compile(rf"(player|rack)([0-9]{{1,9}})|character-encoding|{RULES_PRAGMA}", re.I)

_EVENT = re.compile(r">\s*(\S+)\s*:(.*)")
# Some programs list the cross words after the total.
_BODY = re.compile(r"(.+?) (\+-|\+|-)([0-9]{1,9}) (-?[0-9]{1,9})(?: [^0-9]*)?")
_LONGEST_EVENT = 1000


@dataclass
class _Entry:
    """An event (named ">") or a pragma, with the lines that continue it."""

    number: int
    name: str
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip()


def read_record(text: str, rules: Rules | None) -> Record:
    if not isinstance(text, str):
        raise NotationError(f"a GCG record is text, not {quoted(text)}")
    if len(text) > MAX_BYTES:
        raise NotationError(f"a GCG record may be at most {MAX_BYTES:,} characters long")
    entries = _entries(unicodedata.normalize("NFC", text.removeprefix("\ufeff")))
    reader = _Reader(rules or _named_rules(entries), *_players(entries))
    for entry in entries:
        with _on_line(entry.number):
            reader.read(entry)
    return reader.record()


@contextmanager
def _on_line(number: int) -> Iterator[None]:
    try:
        yield
    except SolverError as error:
        raise NotationError(f"line {number}: {error}", option=error.option) from None


def _entries(text: str) -> list[_Entry]:
    entries: list[_Entry] = []
    for number, raw in enumerate(NEWLINE.split(text), 1):
        line = raw.strip()
        last = entries[-1] if entries else None
        is_open = last is not None and last.name != ">" and not OWN_PRAGMA.fullmatch(last.name)
        if line.split(maxsplit=1)[:1] == ["#-"]:
            if not is_open:
                entries.append(_Entry(number, "note"))
            entries[-1].lines.append(raw.lstrip()[3:].rstrip())
        elif line.startswith(">"):
            entries.append(_Entry(number, ">", [line]))
        elif line.startswith("#"):
            name, *rest = line.split(maxsplit=1)
            entries.append(_Entry(number, name[1:], rest or [""]))
            if name == "#>":
                raise NotationError(f"line {number}: '>' cannot be the name of a pragma")
        elif last and last.name.lower() in ("note", "description"):
            last.lines.append(raw.rstrip())
        elif line:
            raise NotationError(
                f"line {number}: {quoted(line)} is not GCG, whose lines start with # or >"
            )
    return entries


def _named_rules(entries: list[_Entry]) -> Rules:
    for entry in entries:
        if entry.name.lower() == RULES_PRAGMA:
            with _on_line(entry.number):
                if not entry.text.startswith('"'):
                    return Rules.named(entry.text)
                try:
                    toml = json.loads(entry.text)
                except ValueError as error:
                    raise NotationError(f"the rules are damaged: {error}") from None
                return Rules.loads(toml)
    return Rules.named("scrabble")


def _players(entries: list[_Entry]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The nicks and the full names."""
    seats: dict[int, list[str]] = {}
    for entry in entries:
        match = OWN_PRAGMA.fullmatch(entry.name.lower())
        if match and match[1] == "player":
            with _on_line(entry.number):
                seat = int(match[2])
                if not 1 <= seat <= MAX_PLAYERS:
                    raise NotationError(f"players are numbered 1 to {MAX_PLAYERS}, not {seat}")
                if seat in seats:
                    raise NotationError(f"#player{seat} comes twice, but a file holds one game")
                if not entry.text:
                    raise NotationError(f"#player{seat} needs a name")
                seats[seat] = entry.text.split()
    for seat in range(1, max([2, *seats]) + 1):
        if seat not in seats:
            raise NotationError(f"the record has no #player{seat} line")
    names = [seats[seat] for seat in sorted(seats)]
    return tuple(n[0] for n in names), tuple(" ".join(n[1:] or n) for n in names)


class _Reader:
    """Replays the entries one by one."""

    def __init__(self, rules: Rules, nicks: tuple[str, ...], players: tuple[str, ...]) -> None:
        self.rules, self.nicks, self.players = rules, nicks, players
        self.board = Board(rules)
        self.events: list[Event] = []
        self.notes: list[list[str]] = []
        self.pragmas: list[tuple[str, str]] = []
        self.racks = [Rack()] * len(nicks)
        self.totals = [0] * len(nicks)
        self.mover = 0

    def record(self) -> Record:
        noted = zip(self.events, self.notes, strict=True)
        return Record(
            rules=self.rules,
            players=self.players,
            nicks=self.nicks,
            events=tuple(replace(event, notes=tuple(notes)) for event, notes in noted),
            pragmas=tuple(self.pragmas),
            racks=tuple(self.racks),
        )

    def read(self, entry: _Entry) -> None:
        name, text = entry.name.lower(), entry.text
        if name == ">":
            self._add(self._event(text))
        elif name == "note" and self.events:
            self.notes[-1].append(text)
        elif name == "incomplete" and text:
            self.racks[self.mover] = Rack.parse(text, self.rules)
            self.pragmas.append((entry.name, ""))
        elif not (match := OWN_PRAGMA.fullmatch(name)):
            self.pragmas.append((entry.name, text))
        elif match[1] == "rack":
            if not 1 <= int(match[2]) <= len(self.racks):
                raise NotationError(f"there is no player {match[2]} to hold this rack")
            self.racks[int(match[2]) - 1] = Rack.parse(text, self.rules)

    def _add(self, event: Event) -> None:
        if len(self.events) == MAX_EVENTS:
            raise NotationError(f"a record may have at most {MAX_EVENTS:,} events")
        if event.kind in TURN_KINDS:
            # An earlier #rack line may know more of this rack than the turn's own line.
            if Counter(event.rack) <= Counter(self.racks[event.player]):
                event = replace(event, rack=self.racks[event.player])
            self.racks[event.player] = Rack()
            self.mover = (event.player + 1) % len(self.nicks)
        if isinstance(event.move, Play):
            self.board = with_tiles(self.board, event.move.placements)
        elif event.kind == "withdrawn":
            if not self.events or not withdraws(event, self.events[-1]):
                raise NotationError("-- must come straight after a play by the same player")
            assert isinstance(self.events[-1].move, Play)
            self.board = self.events[-1].move.board
        self.events.append(event)
        self.notes.append([])
        self.totals[event.player] = event.total

    def _event(self, line: str) -> Event:
        line = " ".join(line.split())
        head = _EVENT.fullmatch(line) if len(line) <= _LONGEST_EVENT else None
        body = _BODY.fullmatch(head[2].strip()) if head else None
        if not head or not body:
            raise NotationError(
                f"cannot read {quoted(line)}: expected the likes of '>nick: RACK 8H WORD +24 24'"
            )
        *before, last = body[1].split()
        is_minus = "-" in body[2]
        points = -int(body[3]) if is_minus else int(body[3])
        event = Event(player=0, kind="pass", move=Pass(), points=points, total=int(body[4]))
        if before and read_square(before[-1]):
            event = replace(event, kind="play", move=self.board.parse(f"{before.pop()} {last}"))
        else:
            event = self._other_than_play(event, last, is_minus)
        if len(before) > 1:
            raise NotationError(f"cannot read {quoted(body[1])} as a rack and a move")
        rack = Rack.parse("".join(before), self.rules)
        return replace(event, rack=rack, player=self._player(head[1], event))

    def _other_than_play(self, passed: Event, text: str, is_minus: bool) -> Event:
        if text in ("-", "-0"):
            return passed
        event = replace(passed, move=None)
        if text == "--":
            return replace(event, kind="withdrawn")
        if text.lower() == "(challenge)":
            return replace(event, kind="challenge")
        # In capitals, TIME is four tiles left on a rack.
        if text == "(time)":
            return replace(event, kind="time")
        if re.fullmatch(r"-[0-9]+", text):
            if not 0 < int(text[1:]) <= self.rules.rack_size:
                raise NotationError(f"a rack cannot exchange {text[1:]} tiles")
            return replace(event, kind="exchange", count=int(text[1:]))
        if text.startswith("-"):
            return replace(event, kind="exchange", move=Exchange(Rack.parse(text[1:], self.rules)))
        if text.startswith("(") and text.endswith(")"):
            # With several opponents, these may be more than one rack holds.
            tiles = sorted(read_rack(text[1:-1], self.rules), key=codes_of(self.rules).__getitem__)
            return replace(
                event, kind="rack_penalty" if is_minus else "going_out", tiles=Rack(tiles)
            )
        raise NotationError(f"{quoted(text)} is not a move: a play needs its square, as in 8H WORD")

    def _player(self, nick: str, event: Event) -> int:
        seats = [seat for seat, each in enumerate(self.nicks) if each == nick]
        if not seats:
            raise NotationError(f"no #player line has the nick {quoted(nick)}")
        if len(seats) == 1:
            return seats[0]
        # Players who share a nick are told apart by turn order, or else by whose sum fits.
        if event.kind in TURN_KINDS:
            return self.mover if self.mover in seats else seats[0]
        fitting = [seat for seat in seats if self.totals[seat] + event.points == event.total]
        last = (self.mover - 1) % len(self.nicks)
        return last if last in (fitting or seats) else (fitting or seats)[0]
