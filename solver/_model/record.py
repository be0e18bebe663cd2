"""What happened in a game, line by line as on a score sheet."""

from collections import Counter
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import zip_longest
from typing import Literal

from lexicon._pickles import public
from solver._model import drawing
from solver._model.board import Board
from solver._model.move import Move, Play
from solver._model.position import Position
from solver._model.rack import Rack
from solver._model.rules import Ending, Rules
from solver._model.scoresheet import Scoresheet, Tiles
from solver._model.turns import ENDING_KINDS, TURN_KINDS, Event
from solver._support.errors import IllegalMoveError, SolverError, check_type, quoted
from solver._support.plain import plain

MAX_PLAYERS = 4
_FIRST_ENDINGS = {
    "scrabble-de": Ending(),
    "scrabble-es": Ending(scoreless_turns=12, passes=4),
    "scrabble-pl": Ending(going_out="transfer"),
}


@public
@dataclass(frozen=True, kw_only=True)
class Mismatch:
    """A number in `record.events[index]` that is not what the rules give."""

    index: int
    field: Literal["points", "total"]
    recorded: int
    expected: int


@public
@dataclass(frozen=True, kw_only=True, repr=False)
class Record:
    """A game, finished or not. It needs no word list.

    `nicks` are one-word names, made from `players` if not given. `racks` holds what is known of
    each rack after the last event, or is empty. `pragmas` are other facts, as (name, text).
    `start` is the first player's position, if the game did not begin on an empty board.
    """

    rules: Rules
    players: tuple[str, ...]
    events: tuple[Event, ...] = ()
    pragmas: tuple[tuple[str, str], ...] = ()
    racks: tuple[Rack, ...] = ()
    nicks: tuple[str, ...] = ()
    start: Position | None = None

    def __post_init__(self) -> None:
        count = len(self.players)
        if isinstance(self.players, str) or not 2 <= count <= MAX_PLAYERS:
            raise SolverError(f"players must be two to four names, not {quoted(self.players)}")
        if len(self.racks) not in (0, count) or len(self.nicks) not in (0, count):
            raise SolverError(f"racks and nicks need an entry for each of {count} players, or none")
        if any(nick.split() != [nick] for nick in self.nicks):
            raise SolverError(f"a nick is one word, unlike some of {quoted(self.nicks)}")
        if self.start is not None:
            check_type(self.start, Position, "start")
            if (self.start.rules, len(self.start.scores)) != (self.rules, count):
                raise SolverError("start must have the record's rules and number of players")
        for name in ("players", "events", "pragmas", "nicks"):
            object.__setattr__(self, name, plain(tuple(getattr(self, name))))
        object.__setattr__(self, "racks", tuple(self.racks) if any(self.racks) else ())
        object.__setattr__(self, "nicks", self.nicks or _nicks(self.players))
        for index, event in enumerate(self.events):
            if not 0 <= event.player < count:
                raise SolverError(f"event {index} is for player {event.player}, who does not exist")
            if event.kind == "withdrawn" and not (
                index and withdraws(event, self.events[index - 1])
            ):
                raise SolverError(f"event {index} withdraws a play, but does not follow one")

    @property
    def lexicon(self) -> str | None:
        """The name of the word list that the game was played with, if the record gives it."""
        return next((text for name, text in self.pragmas if name.lower() == "lexicon"), "") or None

    @cached_property
    def turns(self) -> tuple[Event, ...]:
        """The plays, exchanges and passes, with plays that were later withdrawn."""
        return tuple(event for event in self.events if event.kind in TURN_KINDS)

    @cached_property
    def boards(self) -> tuple[Board, ...]:
        """The board after each event."""
        return tuple(standing.board for standing in self._sheet.standings[1:])

    @property
    def board(self) -> Board:
        """The board after the last event."""
        return self.boards[-1] if self.events else self._opening.board

    @property
    def final_scores(self) -> tuple[int, ...]:
        """Each player's last recorded total."""
        totals = dict(enumerate(self._opening.scores))
        return tuple((totals | {each.player: each.total for each in self.events}).values())

    @property
    def mover(self) -> int:
        """The index of the player who has the next turn."""
        return (self.turns[-1].player + 1) % len(self.players) if self.turns else 0

    @property
    def is_over(self) -> bool:
        """Whether the game has ended, even if the final racks are yet to be counted."""
        return self._sheet.is_over

    @cached_property
    def mismatches(self) -> tuple[Mismatch, ...]:
        """Wrong scores and wrong sums. A slip that is carried forward is reported once."""
        found, totals = [], list(self._opening.scores)
        for index, event in enumerate(self.events):
            due, before = self._points_due(index), totals[event.player]
            if event.points != due:
                found.append(
                    Mismatch(index=index, field="points", recorded=event.points, expected=due)
                )
            if event.total - before not in (event.points, due):
                found.append(
                    Mismatch(
                        index=index, field="total", recorded=event.total, expected=before + due
                    )
                )
            totals[event.player] = event.total
        return tuple(found)

    def position(self, turn: int) -> Position:
        """What the mover knew before a turn, counted from 1. `len(turns) + 1` is after the last."""
        end, count = self._index_of(turn, len(self.turns) + 1), len(self.players)
        standing = self._sheet.standings[end]
        if end < len(self.events):
            mover, rack = self.events[end].player, self.events[end].rack
        else:
            mover, rack = standing.mover, self.racks[standing.mover] if self.racks else Rack()
        board, totals = standing.board, standing.totals
        seats = [(mover + seat) % count for seat in range(count)]
        others, shown = [], self._shown(end)
        # Racks in a record may be made up, so only tiles that can be unseen count as known.
        pool = Counter(Position(board, rack).unseen if any(shown) else ())
        for seat in seats[1:]:
            others.append(list((shown[seat] & pool).elements())[: self.rules.rack_size])
            pool -= shown[seat]
        scores = [totals[seat] for seat in seats]
        return Position(board, rack, scores, others, **standing.clock._asdict())

    def after(
        self, move: Move | str, *, rack: Tiles | None = None, note: str | None = None
    ) -> "Record":
        """The record with the next move, scored, and the final racks counted if it ends the game.

        Words are not checked, and the mover's `rack` may be left out or partial. Besides a move,
        the text may be "-3" for an exchange of unknown tiles, "--" to withdraw the last play,
        "+5" for its challenge bonus, or "(ABC/DE)" for final racks that cannot be worked out.
        """
        sheet = self._sheet_until(len(self.events))
        sheet.know(self.racks)
        sheet.write(move, rack, _notes(note))
        return self._with(sheet)

    def before(self, turn: int) -> "Record":
        """The record as it stood before a turn, counted from 1."""
        end = self._index_of(turn, len(self.turns))
        sheet, event = self._sheet_until(end), self.events[end]
        sheet.know([event.rack if s == event.player else Rack() for s in range(len(self.players))])
        return self._with(sheet)

    def corrected(
        self,
        turn: int,
        move: Move | str | None = None,
        *,
        rack: Tiles | None = None,
        note: str | None = None,
    ) -> "Record":
        """The record with another move, rack or note on a turn. Later turns are scored again.

        What is not given is kept, and "" takes away a rack or the notes. Racks that were worked
        out from the moves are worked out again.
        """
        index = self._index_of(turn, len(self.turns))
        old, later = self.events[index], self.events[index + 1 :]
        old = old if note is None else replace(old, notes=_notes(note))
        if move is None and rack is None:
            return replace(self, events=(*self.events[:index], old, *later))
        sheet = self._sheet_until(index)
        sheet.give_turn_to(old.player)
        if move is None:
            sheet.copy(replace(old, rack=Rack.parse(rack or "", self.rules)))
        elif rack is not None:
            sheet.write(move, rack, old.notes)
        else:
            is_whole = len(old.rack) == sheet.now.held[old.player]
            try:
                sheet.write(move, old.rack if is_whole else None, old.notes)
            except IllegalMoveError:
                if not self._sheet.may_be_worked_out(index):
                    raise
                sheet.write(move, None, old.notes)  # The rack came from the mistyped move.
        if len(sheet.lines) <= index or sheet.lines[index].kind not in TURN_KINDS:
            raise IllegalMoveError(f"a turn is a play, an exchange or a pass, not {quoted(move)}")
        for at, event in enumerate(later, index + 1):
            turn += event.kind in TURN_KINDS
            try:
                sheet.copy(event, rack_may_be_worked_out=self._sheet.may_be_worked_out(at))
            except IllegalMoveError as error:
                raise IllegalMoveError(f"turn {turn} would no longer fit: {error}") from None
        sheet.copy_ending([event for event in later if event.kind in ENDING_KINDS])
        # The mover's own last rack may follow from the line that has changed.
        is_stale = all(event.player != old.player for event in later)
        sheet.know(
            [Rack() if is_stale and s == old.player else r for s, r in enumerate(self.racks)]
        )
        return self._with(sheet)

    def _index_of(self, turn: int, last: int) -> int:
        """Of the turn's event, or one past the events for the turn after the last."""
        if type(turn := plain(turn)) is not int or not 1 <= turn <= last:
            span = f"the turn must be from 1 to {last} in this game" if last else "no turn was made"
            raise SolverError(f"{span}, not {quoted(turn)}" if last else span)
        indexes = [index for index, each in enumerate(self.events) if each.kind in TURN_KINDS]
        return [*indexes, len(self.events)][turn - 1]

    def _with(self, sheet: Scoresheet) -> "Record":
        return replace(
            self, events=tuple(sheet.lines), racks=() if sheet.is_over else sheet.now.kept
        )

    @cached_property
    def _sheet(self) -> Scoresheet:
        return self._sheet_until(len(self.events))

    def _sheet_until(self, end: int) -> Scoresheet:
        count = len(self.players)
        held = [self.rules.rack_size] * count
        if self.start and not self.start.bag_size:  # Then the first rack recorded is a whole one.
            first = dict(enumerate(self.racks)) | {e.player: e.rack for e in reversed(self.turns)}
            likely = [self.start.rack, *[self.start.unseen[: self.rules.rack_size]] * (count - 1)]
            held = [len(first.get(seat) or likely[seat]) for seat in range(count)]
        return Scoresheet(self._opening, held, self.events[:end])

    @cached_property
    def _opening(self) -> Position:
        return opening(self.rules, len(self.players), self.start)

    def _shown(self, end: int) -> list[Counter[str]]:
        """The tiles that each player took back after a challenge, and must still hold."""
        shown: list[Counter[str]] = [Counter() for _ in self.players]
        for event, following in zip_longest(self.events[:end], self.events[1:end]):
            if event.kind == "exchange":
                # Nobody else sees which tiles go, so only spare copies are sure to stay.
                gone = len(event.move.spent) if event.move else event.count
                shown[event.player] -= Counter(dict.fromkeys(shown[event.player], gone))
            elif event.move and following and following.kind == "withdrawn":
                shown[event.player] |= Counter(event.move.spent)
            elif event.move:
                shown[event.player] -= Counter(event.move.spent)
        return shown

    def _points_due(self, index: int) -> int:
        event = self.events[index]
        value = sum(self.rules.values[tile] for tile in event.tiles)
        match event.kind:
            case "play" | "exchange" | "pass":
                return event.move.score if event.move else 0
            case "withdrawn":
                return -self.events[index - 1].points
            case "going_out":
                # Records do not say which ending was agreed, but a penalty line shows it.
                return value if self._racks_are_charged else 2 * value
            case "rack_penalty":
                return -value
        return event.points  # Challenge bonuses and time penalties vary by tournament.

    @cached_property
    def _racks_are_charged(self) -> bool:
        return any(event.kind == "rack_penalty" for event in self.events)

    def __getstate__(self) -> dict[str, object]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def _repr_svg_(self) -> str:
        return drawing.draw(record_scene(self))

    def __repr__(self) -> str:
        scores = zip(self.players, self.final_scores, strict=True)
        return f"<Record of {len(self.turns)} turns: {', '.join(f'{n} {s}' for n, s in scores)}>"


def opening(rules: Rules, players: int, start: Position | None) -> Position:
    """Where a record begins."""
    return start or Position(Board(rules), (), [0] * players, [()] * (players - 1))


def rack_sizes(record: Record) -> list[tuple[int, ...]]:
    """How many tiles each player really held, before each turn and after the last."""
    standings = record._sheet.standings
    before = (standings[i] for i, event in enumerate(record.events) if event.kind in TURN_KINDS)
    return [standing.held for standing in (*before, standings[-1])]


def record_scene(record: Record) -> drawing.Scene:
    """The last board, with the latest play that was not withdrawn marked."""
    tiles, scores = record.board.placements, zip(record.players, record.final_scores, strict=True)
    first = opening(record.rules, len(record.players), record.start).board.placements
    earlier = (board.placements for board in reversed(record.boards))
    before = next((each for each in earlier if len(each) < len(tiles)), first)
    marked = {each[:2] for each in set(tiles) - set(before)}
    return drawing.Scene(record.rules, tiles, scores=tuple(scores), marked=marked)


def first_edition(rules: Rules) -> Rules:
    """Built-in rules with the ending that the first release gave them. Its games keep that."""
    if rules.name in _FIRST_ENDINGS and rules == Rules.named(rules.name):
        return replace(rules, ending=_FIRST_ENDINGS[rules.name])
    return rules


def withdraws(event: Event, before: Event) -> bool:
    """Whether `before` is a play that `event` may take back."""
    return isinstance(before.move, Play) and before.player == event.player


def _notes(note: str | None) -> tuple[str, ...]:
    check_type("" if note is None else note, str, "a note")
    return (note.strip(),) if note and note.strip() else ()


def _nicks(players: tuple[str, ...]) -> tuple[str, ...]:
    nicks = tuple("_".join(name.split()) or "player" for name in players)
    if len(set(nicks)) == len(nicks):
        return nicks
    return tuple(f"{nick}_{seat}" for seat, nick in enumerate(nicks, 1))
