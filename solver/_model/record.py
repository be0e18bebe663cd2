"""What happened in a game, line by line as on a score sheet."""

from collections import Counter
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import zip_longest
from typing import Literal

from lexicon._pickles import public
from solver._model import drawing
from solver._model.board import Board
from solver._model.move import Pass, Play
from solver._model.position import Position
from solver._model.rack import Rack
from solver._model.rules import Ending, Rules
from solver._model.turns import Clock, Event
from solver._support.errors import SolverError, check_type, quoted
from solver._support.plain import plain

MAX_PLAYERS = 4
TURN_KINDS = ("play", "exchange", "pass")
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
        boards = [self._opening.board]
        for event in self.events:
            if isinstance(event.move, Play):
                boards.append(boards[-1].after(event.move))
            else:
                boards.append(boards[-2 if event.kind == "withdrawn" else -1])
        return tuple(boards[1:])

    @property
    def board(self) -> Board:
        """The board after the last event."""
        return self.boards[-1] if self.events else self._opening.board

    @property
    def final_scores(self) -> tuple[int, ...]:
        """Each player's last recorded total."""
        return self._totals(len(self.events))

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
        last, count = len(self.turns) + 1, len(self.players)
        turn = plain(turn)
        if type(turn) is not int or not 1 <= turn <= last:
            raise SolverError(f"the turn must be from 1 to {last} in this game, not {quoted(turn)}")
        if turn < last:
            end = [i for i, each in enumerate(self.events) if each.kind in TURN_KINDS][turn - 1]
            mover, rack = self.events[end].player, self.events[end].rack
        else:
            end, mover = len(self.events), (self.turns[-1].player + 1) % count if self.turns else 0
            rack = self.racks[mover] if self.racks else Rack()
        totals = self._totals(end)
        board = self.boards[end - 1] if end else self._opening.board
        seats = [(mover + seat) % count for seat in range(count)]
        others, shown = [], self._shown(end)
        # Racks in a record may be made up, so only tiles that can be unseen count as known.
        pool = Counter(Position(board, rack).unseen if any(shown) else ())
        for seat in seats[1:]:
            others.append(list((shown[seat] & pool).elements())[: self.rules.rack_size])
            pool -= shown[seat]
        scores = [totals[seat] for seat in seats]
        return Position(board, rack, scores, others, **self._clocks[turn - 1]._asdict())

    @cached_property
    def _opening(self) -> Position:
        return opening(self.rules, len(self.players), self.start)

    def _totals(self, end: int) -> tuple[int, ...]:
        """Before the event of this index."""
        totals = dict(enumerate(self._opening.scores))
        return tuple((totals | {each.player: each.total for each in self.events[:end]}).values())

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

    @cached_property
    def _clocks(self) -> list[Clock]:
        """Before each turn, and after the last."""
        rules, count = self.rules, len(self.players)
        in_bag = sum(rules.counts.values()) - count * rules.rack_size
        in_bag -= len(self._opening.board.placements)
        clocks = [Clock.of(self._opening).noting_bag(rules, in_bag, count)]
        for event, following in zip_longest(self.events, self.events[1:]):
            if event.kind in TURN_KINDS:
                move = None if following and following.kind == "withdrawn" else event.move
                in_bag -= len(move.placements) if isinstance(move, Play) else 0
                move = Pass() if event.kind == "pass" else move
                clocks.append(clocks[-1].after(move, rules, in_bag, count))
        return clocks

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
    rules, events, count = record.rules, record.events, len(record.players)
    held, in_bag = [rules.rack_size] * count, opening(rules, count, record.start).bag_size
    if record.start and not in_bag:  # Then the first rack recorded is a whole one.
        first = dict(enumerate(record.racks)) | {e.player: e.rack for e in reversed(record.turns)}
        held = [len(first.get(seat, ())) for seat in range(count)]
    sizes = [tuple(held)]
    for event, following in zip_longest(events, events[1:]):
        if isinstance(event.move, Play) and not (following and following.kind == "withdrawn"):
            drawn = min(len(event.move.placements), in_bag)
            held[event.player] -= len(event.move.placements) - drawn
            in_bag -= drawn
        if event.kind in TURN_KINDS:
            sizes.append(tuple(held))
    return sizes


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


def _nicks(players: tuple[str, ...]) -> tuple[str, ...]:
    nicks = tuple("_".join(name.split()) or "player" for name in players)
    if len(set(nicks)) == len(nicks):
        return nicks
    return tuple(f"{nick}_{seat}" for seat, nick in enumerate(nicks, 1))
