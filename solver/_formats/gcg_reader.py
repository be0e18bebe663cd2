"""Reading GCG text."""

import re
from collections import Counter
from dataclasses import replace

from solver._formats import names
from solver._formats.cgp_rows import read_rows
from solver._formats.gcg_lines import (
    MAX_BYTES,
    MAX_DIGITS,
    MAX_EVENTS,
    OURS,
    OWN_PRAGMA,
    QUOTED_NOTE,
    RULES_PRAGMA,
    UNKNOWN_EXCHANGE,
    UNKNOWN_RACK,
    Entry,
    on_line,
    read_entries,
    unpack,
)
from solver._model import scoring
from solver._model.board import Board, with_tiles
from solver._model.move import Exchange, Pass, Play
from solver._model.position import Position
from solver._model.rack import Rack, read_rack
from solver._model.record import MAX_PLAYERS, Record, first_edition, withdraws
from solver._model.rules import Rules, codes_of
from solver._model.squares import read_square
from solver._model.tiles import in_nfc
from solver._model.turns import TURN_KINDS, Event
from solver._support.errors import NotationError, check_type, quoted

_EVENT = re.compile(r">\s*(\S+)\s*:(.*)")
_NUMBER = f"[0-9]{{1,{MAX_DIGITS}}}"
# The move, its points, and perhaps a total and a remark. A slip in a number is not a remark.
_BODY = re.compile(
    rf"(.+?) (\+-|\+|-|)({_NUMBER})(?: (-?{_NUMBER}))?"
    r"(?: (?!(?(4)[-+0-9 ]+$|[-+]?[0-9]))(.+))?"
)
_DASHES = str.maketrans("\N{MINUS SIGN}\N{EN DASH}", "--")  # as word processors type them
_LONGEST_EVENT = 2000


def read_record(text: str, rules: Rules | None) -> Record:
    if not isinstance(text, str):
        raise NotationError(f"a GCG record is text, not {quoted(text)}")
    if rules is not None:
        check_type(rules, Rules, "rules", ": use Rules.named(...)")
    if len(text) > MAX_BYTES:
        raise NotationError(f"a GCG record may be at most {MAX_BYTES:,} characters long")
    entries = read_entries(in_nfc(text.removeprefix("\ufeff")))
    saved = next((each for each in entries if each.name.lower() == RULES_PRAGMA), None)
    if saved:
        rules = _saved_rules(saved, rules)
    if rules is None:
        keys = ("tile-distribution", "board-layout", "lexicon")
        given = {each.name.lower(): each.text for each in reversed(entries)}
        rules, unknown = names.implied_rules(*(given.get(key, "") for key in keys))
        names.warn_of(unknown, rules, stacklevel=3)
    if saved and saved.is_carried:  # Then these only repeat the rules for other programs.
        entries = [
            each for each in entries if each.name not in ("tile-distribution", "board-layout")
        ]
    reader = _Reader(rules, *_players(entries))
    for entry in entries:
        with on_line(entry.number):
            reader.read(entry)
    return reader.record()


def _saved_rules(entry: Entry, given: Rules | None) -> Rules:
    with on_line(entry.number):
        if entry.text.startswith('"'):
            return given or Rules.loads(*unpack(entry.text, 1))
        rules = given or Rules.named(entry.text)
    # Only the first release wrote the name as a pragma of its own.
    return rules if entry.is_carried or rules.name != entry.text else first_edition(rules)


def _players(entries: list[Entry]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The nicks and the full names."""
    seats: dict[int, list[str]] = {}
    for entry in entries:
        match = OWN_PRAGMA.fullmatch(entry.name.lower())
        if match and match[1] == "player":
            with on_line(entry.number):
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
    words = [seats[seat] for seat in sorted(seats)]
    return tuple(n[0] for n in words), tuple(" ".join(n[1:] or n) for n in words)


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
        self.true_names = (*nicks, *players)
        self.start: Position | None = None
        self.waiting: dict[str, list[Rack]] = {}

    def record(self) -> Record:
        noted, count = zip(self.events, self.notes, strict=True), len(self.nicks)
        # Saved racks are out of date if another program has added turns.
        waiting = self.waiting.get(str(len(self.events)), self.racks)
        return Record(
            rules=self.rules,
            players=self.true_names[count:],
            nicks=self.true_names[:count],
            events=tuple(replace(event, notes=tuple(notes)) for event, notes in noted),
            pragmas=tuple(self.pragmas),
            start=self.start,
            racks=tuple(rack or saved for rack, saved in zip(self.racks, waiting, strict=True)),
        )

    def read(self, entry: Entry) -> None:
        name, text = entry.name.lower(), entry.text
        if name == ">":
            self._add(self._event(text))
        elif entry.is_carried:
            self._read_carried(name.removeprefix(OURS), text)
        elif name == "note" and self.events:
            self._read_note(text)
        elif name == "incomplete" and text:
            self.racks[self.mover] = Rack.parse(text, self.rules)
            self.pragmas.append((entry.name, ""))
        elif not (match := OWN_PRAGMA.fullmatch(name)):
            self.pragmas.append((entry.name, text))
        elif match[1] == "rack":
            if not 1 <= int(match[2]) <= len(self.racks):
                raise NotationError(f"there is no player {match[2]} to hold this rack")
            self.racks[int(match[2]) - 1] = Rack.parse(text, self.rules)

    def _read_note(self, text: str) -> None:
        event = self.events[-1]
        if text == UNKNOWN_RACK:
            self.events[-1] = replace(event, rack=Rack())
        elif text == UNKNOWN_EXCHANGE and isinstance(event.move, Exchange):
            self.events[-1] = replace(event, move=None, count=len(event.move.tiles))
        elif text.startswith(QUOTED_NOTE):
            self.notes[-1] += unpack(text.removeprefix(QUOTED_NOTE), 1)
        else:
            self.notes[-1].append(text)

    def _read_carried(self, name: str, text: str) -> None:
        count = len(self.nicks)
        if name == "seed":
            self.pragmas.append((OURS + name, text))
        elif name == "lexicon":
            self.pragmas.append((name, text))
        elif name == "pragma":
            name, text = unpack(text, 2)
            self.pragmas.append((name, text))
        elif name == "players":
            self.true_names = tuple(unpack(text, 2 * count))
        elif name == "racks":
            events, *racks = unpack(text, 1 + count)
            self.waiting = {events: [Rack.parse(rack, self.rules) for rack in racks]}
        elif name == "start":
            self._read_start(*unpack(text, 4 + 2 * count))

    def _read_start(self, rows: str, zeros: str, passes: str, left: str, *known: str) -> None:
        scores, (rack, *others) = known[: len(self.nicks)], known[len(self.nicks) :]
        numbers = [*scores, zeros, passes, *[left] * (left != "None")]
        if self.events or not all(re.fullmatch(f"-?{_NUMBER}", each) for each in numbers):
            raise NotationError("the starting position is damaged, or comes after a move")
        self.board, self.totals = read_rows(rows, self.rules), list(map(int, scores))
        self.start = Position(
            self.board,
            rack,
            self.totals,
            others,
            int(zeros),
            passes=int(passes),
            turns_left=None if left == "None" else int(left),
        )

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
        self.notes.append(list(event.notes))
        self.totals[event.player] = event.total

    def _event(self, line: str) -> Event:
        line = " ".join(line.split())
        head = _EVENT.fullmatch(line)
        rest = head[2].strip() if head else ""
        body = _BODY.fullmatch(rest.translate(_DASHES)) if len(rest) <= _LONGEST_EVENT else None
        if not head or not body:
            raise NotationError(
                f"cannot read {quoted(line)}: expected the likes of '>nick: RACK 8H WORD +24 24'"
            )
        *before, last = body[1].split()
        is_minus = "-" in body[2]
        points = -int(body[3]) if is_minus else int(body[3])
        event = Event(player=0, kind="pass", move=Pass(), points=points, total=int(body[4] or 0))
        if before and read_square(before[-1]):
            event = replace(event, kind="play", move=self.board.parse(f"{before.pop()} {last}"))
        else:
            event = self._other_than_play(event, last, is_minus)
        if len(before) > 1:
            raise NotationError(f"cannot read {quoted(body[1])} as a rack and a move")
        rack = Rack.parse("".join(before), self.rules)
        player = self._player(head[1], event)
        total = event.total if body[4] else self.totals[player] + points
        remark = rest[body.start(5) :] if body[5] else ""
        notes = (remark,) if remark and not self._lists_words(remark, event) else ()
        return replace(event, rack=rack, player=player, total=total, notes=notes)

    def _lists_words(self, remark: str, event: Event) -> bool:
        """Some programs list a play's cross words after its total."""
        if not isinstance(event.move, Play):
            return False
        made = {each.word for each in scoring.breakdown(self.board, event.move.placements).words}
        listed = set(re.findall(r"\w+", remark.upper()))
        return bool(listed) and listed <= made

    def _other_than_play(self, passed: Event, text: str, is_minus: bool) -> Event:
        if text.lower() in ("-", "-0", "pass"):
            return passed
        event = replace(passed, move=None)
        if text in ("--", "\N{EM DASH}"):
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
        seats = seats or [n for n, each in enumerate(self.nicks) if each.lower() == nick.lower()]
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
