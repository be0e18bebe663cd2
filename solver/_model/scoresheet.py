"""Keeping the score of a game from outside, where racks may be unknown and no bag is dealt."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from solver._model.bag import Bag
from solver._model.board import Board, checked
from solver._model.move import Exchange, Move, Pass, Play
from solver._model.position import Position
from solver._model.rack import Rack, in_order
from solver._model.turns import ENDING_KINDS, TURN_KINDS, Clock, Event, State, ended
from solver._support.errors import IllegalMoveError, NotationError

Tiles = str | Iterable[str]

_WITHDRAWN = re.compile(r"--|withdrawn?", re.IGNORECASE)
_BONUS = re.compile(r"(?:\(?challenge\)? ?\+?|\+)([0-9]{1,4})", re.IGNORECASE)
_COUNT = re.compile(r"(?:-|(?:exchange|exch|ex)[ .] ?)([0-9]{1,4})", re.IGNORECASE)
_LEFT = re.compile(r"\((?!pass\)|exch |challenge\))([^()]+)\)", re.IGNORECASE)


class Standing(NamedTuple):
    """A game between two lines. `held` is each rack's size, and `kept` its known tiles."""

    board: Board
    totals: tuple[int, ...]
    held: tuple[int, ...]
    kept: tuple[Rack, ...]
    bag_size: int
    clock: Clock
    mover: int = 0

    def worked_out(self, seat: int, move: Move) -> Rack:
        """The rack that the tiles kept and this move show. It is empty if they disagree."""
        kept = Counter(self.kept[seat])
        known, unplayed = kept | Counter(move.spent), Counter(Position(self.board, ()).unseen)
        is_possible = kept and known.total() <= self.held[seat] and known <= unplayed
        return in_order(known.elements() if is_possible else (), self.board.rules)


class Scoresheet:
    """The lines of a game, with the standing before the first and after each."""

    def __init__(self, opening: Position, held: Sequence[int], lines: Iterable[Event]) -> None:
        self.rules = opening.rules
        clock = Clock.of(opening).noting_bag(self.rules, opening.bag_size, len(held))
        kept = (opening.rack, *opening.other_racks)
        self.standings = [
            Standing(opening.board, opening.scores, tuple(held), kept, opening.bag_size, clock)
        ]
        self.lines: list[Event] = []
        for line in lines:
            self._add(line)

    @property
    def now(self) -> Standing:
        return self.standings[-1]

    @property
    def is_over(self) -> bool:
        has_gone_out = not (all(self.now.held) or self.rules.ending.last_turns)
        has_run_out = self.now.clock.has_run_out(self.rules, self.now.totals)
        return has_gone_out or has_run_out or self._is_counted

    def know(self, racks: Sequence[Rack]) -> None:
        """These racks are known better than the lines tell, where they are not empty."""
        kept = (*racks, *self.now.kept[len(racks) :])
        better = tuple(new or old for new, old in zip(kept, self.now.kept, strict=True))
        self.standings[-1] = self.now._replace(kept=better)

    def give_turn_to(self, seat: int) -> None:
        self.standings[-1] = self.now._replace(mover=seat)

    def write(self, move: Move | str, rack: Tiles | None, notes: tuple[str, ...]) -> None:
        """Add a turn, a challenge's result or the final racks, as `Record.after` describes."""
        text = " ".join(move.split()) if isinstance(move, str) else ""
        if _WITHDRAWN.fullmatch(text):
            self._withdraw(notes)
        elif bonus := _BONUS.fullmatch(text):
            self._reward(int(bonus[1]), notes)
        elif left := _LEFT.fullmatch(text):
            self._count_racks([Rack.parse(each, self.rules) for each in left[1].split("/")], notes)
        elif count := _COUNT.fullmatch(text):
            self._take_turn(int(count[1]), rack, notes)
        else:
            self._take_turn(checked(self.now.board, move), rack, notes)

    def may_be_worked_out(self, index: int) -> bool:
        """Whether a line's rack is just what its move and the tiles kept show."""
        line = self.lines[index]
        rack = self.standings[index].worked_out(line.player, line.move or Pass())
        return bool(rack) and Counter(line.rack) == Counter(rack)

    def copy(self, line: Event, *, rack_may_be_worked_out: bool = False) -> None:
        """Add a line from another version of the game, where it may have scored otherwise."""
        if line.kind == "pass" and self.is_over:  # Some programs write one for a wrong challenge.
            for each in (line, *self._reopen("a pass after the end")[1]):
                self._add_scored(each)
        elif line.kind in TURN_KINDS:
            self.give_turn_to(line.player)
            move = checked(self.now.board, line.move) if line.move else line.count
            # A score that was recorded wrongly stands, unless the play now scores another.
            is_rescored = isinstance(move, Play) and line.move and move.score != line.move.score
            is_whole = len(line.rack) == self.now.held[line.player]
            stands = is_whole and Counter(self.now.kept[line.player]) <= Counter(line.rack)
            rack = None if rack_may_be_worked_out and not stands else line.rack
            self._take_turn(move, rack, line.notes, None if is_rescored else line.points)
        elif line.kind == "withdrawn":
            self._withdraw(line.notes)
        elif line.kind == "challenge":
            self._reward(line.points, line.notes)
        elif line.kind == "time":
            self._add_scored(line)

    def copy_ending(self, lines: Sequence[Event]) -> None:
        """Keep another version's count of the racks, unless this one has other racks to count."""
        at = self._ending_at
        ours = {(line.player, line.tiles) for line in self.lines[at:]}
        if lines and ours >= {(line.player, line.tiles) for line in lines}:
            # It may count them in another way.
            lines = [*lines, *(line for line in self.lines[at:] if line.kind == "time")]
            del self.lines[at:], self.standings[at + 1 :]
        if self.is_over and not self._is_counted:
            for line in lines:
                self._add_scored(line)
        elif self._is_counted:
            last = self.lines[-1]
            notes = tuple(note for line in lines for note in line.notes)
            self.lines[-1] = replace(last, notes=last.notes + notes)

    @property
    def _is_counted(self) -> bool:
        return len(self.lines) > self._ending_at

    @property
    def _ending_at(self) -> int:
        """The index of the first line that counts the final racks, or else the number of lines."""
        at = len(self.lines)
        for index in reversed(range(at)):
            if self.lines[index].kind in TURN_KINDS:
                break
            at = index if self.lines[index].kind in ENDING_KINDS else at
        return at

    def _add(self, line: Event) -> None:
        now = self.now
        if line.kind == "withdrawn":
            play = self.lines[-1]
            shown = Counter(play.rack) | Counter(play.move.spent if play.move else ())
            now = self._turned(self.standings[-2], play.player, None, shown)
        elif line.kind in TURN_KINDS:
            known = Counter(line.rack or now.kept[line.player])
            move = Pass() if line.kind == "pass" else line.move
            now = self._turned(
                now, line.player, move, known - Counter(move.spent if move else known)
            )
        totals = (*now.totals[: line.player], line.total, *now.totals[line.player + 1 :])
        self.lines.append(line)
        self.standings.append(now._replace(totals=totals))

    def _turned(self, now: Standing, seat: int, move: Move | None, left: Counter[str]) -> Standing:
        held, kept, count = list(now.held), list(now.kept), len(now.held)
        placed = len(move.placements) if isinstance(move, Play) else 0
        drawn = min(placed, now.bag_size)
        held[seat] -= placed - drawn
        fits = left.total() <= held[seat] - drawn
        kept[seat] = in_order(left.elements() if fits else (), self.rules)
        return Standing(
            now.board.after(move) if isinstance(move, Play) else now.board,
            now.totals,
            tuple(held),
            tuple(kept),
            now.bag_size - drawn,
            now.clock.after(move, self.rules, now.bag_size - drawn, count),
            (seat + 1) % count,
        )

    def _add_scored(self, line: Event) -> None:
        self._add(replace(line, total=self.now.totals[line.player] + line.points))

    def _take_turn(
        self,
        move: Move | int,
        rack: Tiles | None,
        notes: tuple[str, ...],
        points: int | None = None,
    ) -> None:
        """A number is an exchange of that many unknown tiles."""
        if self.is_over:
            raise IllegalMoveError("the game is over")
        now, made = self.now, None if isinstance(move, int) else move
        spent = move if isinstance(move, int) else len(move.spent)
        is_exchange = isinstance(move, int | Exchange)
        if spent > now.held[now.mover] or (is_exchange and not spent):
            raise IllegalMoveError(f"a rack of {now.held[now.mover]} cannot give up {spent} tiles")
        if is_exchange and now.bag_size < (needed := max(spent, self.rules.exchange_minimum)):
            raise IllegalMoveError(
                f"this exchange needs {needed} in the bag, which holds only {now.bag_size}"
            )
        line = Event(
            player=now.mover,
            kind="exchange" if is_exchange else "play" if isinstance(move, Play) else "pass",
            rack=self._rack_for(made or Pass(), rack),
            move=made,
            count=0 if made else spent,
            points=(made.score if made else 0) if points is None else points,
            total=0,
            notes=notes,
        )
        self._add_scored(line)
        self._close()

    def _rack_for(self, move: Move, given: Tiles | None) -> Rack:
        """The rack as given, or else what is known of it. Its tiles must still be in the game."""
        now = self.now
        size, unplayed = now.held[now.mover], Counter(Position(now.board, ()).unseen)
        if given is None:
            rack = now.worked_out(now.mover, move)
        elif rack := Rack.parse(given, self.rules):
            rack.without(move)
        if len(rack) > size:
            raise IllegalMoveError(f"the rack {rack} has {len(rack)} tiles, but {size} are left")
        if extra := (Counter(rack) | Counter(move.spent)) - unplayed:
            hint = "lower case means a blank" if "?" in extra else "write a blank in lower case"
            tiles = in_order(extra.elements(), self.rules)
            raise IllegalMoveError(f"the game has no more of {tiles} ({hint})")
        return rack

    def _reopen(self, what: str) -> tuple[Event, list[Event]]:
        """The play just made, and the lines that counted the racks after it, which are erased."""
        at = self._ending_at
        if not at or self.lines[at - 1].kind != "play":
            raise IllegalMoveError(f"{what} must come straight after a play")
        ending = self.lines[at:]
        del self.lines[at:], self.standings[at + 1 :]
        return self.lines[-1], ending

    def _withdraw(self, notes: tuple[str, ...]) -> None:
        play, _ = self._reopen("a withdrawal")
        self._add_scored(
            replace(play, kind="withdrawn", move=None, points=-play.points, notes=notes)
        )
        self._close()

    def _reward(self, points: int, notes: tuple[str, ...]) -> None:
        play, ending = self._reopen("a challenge bonus")
        bonus = Event(player=play.player, kind="challenge", points=points, total=0, notes=notes)
        for line in (bonus, *ending):
            self._add_scored(line)

    def _close(self) -> None:
        """Count the racks, if the game has ended and they can be worked out."""
        if not self.is_over:
            return
        now, racks = self.now, list(self.now.kept)
        unknown = [seat for seat, rack in enumerate(racks) if len(rack) != now.held[seat]]
        if len(unknown) == 1 and not now.bag_size:
            others = Counter(
                t for seat, rack in enumerate(racks) if seat not in unknown for t in rack
            )
            rest = Counter(Position(now.board, ()).unseen) - others
            racks[unknown[0]] = in_order(rest.elements(), self.rules)
        if tuple(map(len, racks)) == now.held:
            self._count(racks)

    def _count_racks(self, given: list[Rack], notes: tuple[str, ...]) -> None:
        if not self.is_over or self._is_counted:
            raise IllegalMoveError("the racks are counted once, when the game has ended")
        sizes = [size for size in self.now.held if size]
        if list(map(len, given)) != sizes:
            example = "/".join("ABCDEFGHIJ"[:size] for size in sizes)
            raise NotationError(f"give the tiles left on each rack in turn, as in ({example})")
        if extra := Counter(t for r in given for t in r) - Counter(
            Position(self.now.board, ()).unseen
        ):
            raise IllegalMoveError(f"the game has no more of {in_order(extra, self.rules)}")
        self._count([given.pop(0) if size else Rack() for size in self.now.held])
        self.lines[-1] = replace(self.lines[-1], notes=self.lines[-1].notes + notes)

    def _count(self, racks: Sequence[Rack]) -> None:
        now = self.now
        for line in ended(State(now.board, Bag((), 0), tuple(racks), now.totals, now.clock)).events:
            self._add(line)
