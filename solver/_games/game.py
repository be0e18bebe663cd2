"""A whole game: its players, its history and undo."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import Any

from lexicon import Lexicon
from lexicon._pickles import public
from solver._model import drawing, turns
from solver._model.board import Board, checked
from solver._model.move import Exchange, Move, Play
from solver._model.position import Position
from solver._model.rack import Rack
from solver._model.record import MAX_PLAYERS, Record, first_edition, record_scene
from solver._model.rules import Rules
from solver._model.turns import CHALLENGE_BONUS, FAILED_CHALLENGE, ChallengeRule, Event, State
from solver._solver import Solver
from solver._support.errors import IllegalMoveError, SolverError, check_seed, check_type, quoted
from solver._support.plain import plain

SEED_PRAGMA = "tilewright-seed"
CHALLENGE_PRAGMA = "tilewright-challenge"


@public
class Game:
    """A game for two to four players. The same seed and moves give the same draws.

    `words` may be a `Solver`, to share one between games. Under the `challenge` rule "void", a
    word that is not in the list is refused. Under the others it stands unless it is challenged.
    """

    _start: Position | None = None
    _challenge_rule: ChallengeRule = "void"

    def __init__(
        self,
        words: Lexicon | Solver,
        rules: Rules | None = None,
        *,
        players: Iterable[str] = ("Player 1", "Player 2"),
        seed: int | None = None,
        challenge: ChallengeRule = "void",
    ) -> None:
        self._solver = words if isinstance(words, Solver) else Solver(words, rules)
        if rules is not None and rules != self.rules:
            raise SolverError("the solver has other rules than the game")
        if not isinstance(challenge, str) or challenge not in CHALLENGE_BONUS:
            known = ", ".join(CHALLENGE_BONUS)
            raise SolverError(f"the challenge rule is one of {known}, not {quoted(challenge)}")
        self._players, self._challenge_rule = checked_names(players), plain(challenge)
        self._seed = int.from_bytes(os.urandom(4)) if seed is None else check_seed(seed)
        self._history = [self._dealt()]
        self._pragmas: tuple[tuple[str, str], ...] = ((SEED_PRAGMA, str(self.seed)),)
        if self._solver.words.name:
            self._pragmas += (("lexicon", self._solver.words.name),)
        if challenge != "void":
            self._pragmas += ((CHALLENGE_PRAGMA, self._challenge_rule),)

    @classmethod
    def from_position(
        cls,
        words: Lexicon | Solver,
        position: Position,
        *,
        players: Iterable[str] | None = None,
        seed: int | None = None,
        challenge: ChallengeRule = "void",
    ) -> Game:
        """A game that goes on from `position`, whose mover is the first of the `players`.

        Each rack keeps its known tiles. The unseen ones fill the racks and the bag at random.
        """
        check_type(position, Position, "the position")
        count = len(position.scores)
        if not 2 <= count <= MAX_PLAYERS:
            raise SolverError(f"a game has two to four players, and this position has {count}")
        names = [f"Player {seat}" for seat in range(1, count + 1)] if players is None else players
        game = cls.__new__(cls)
        game._start = position
        Game.__init__(game, words, position.rules, players=names, seed=seed, challenge=challenge)
        if len(game.players) != count:
            raise SolverError(f"the position has {count} players, not {len(game.players)}")
        return game

    @classmethod
    def resume(cls, words: Lexicon | Solver, record: Record) -> Game:
        """The game that `record` was taken from, with its pragmas and the same tiles to come."""
        check_type(record, Record, "the record", ": gcg.load reads one")
        try:
            seed = int(dict(record.pragmas)[SEED_PRAGMA])
        except (KeyError, ValueError):
            raise SolverError(
                "only a game saved by Tilewright can be resumed: this record does not hold the bag"
            ) from None
        if isinstance(words, Solver) and words.rules != record.rules == first_edition(words.rules):
            words = Solver(words.words, record.rules, leaves=words.leaves)
        rule = dict(record.pragmas).get(CHALLENGE_PRAGMA, "void")
        how: dict[str, Any] = {"players": record.players, "seed": seed, "challenge": rule}
        if record.start is None:
            game = cls(words, record.rules, **how)
        else:
            game = cls.from_position(words, record.start, **how)
        game._pragmas, number = record.pragmas, 0
        for event in record.events:
            number += event.kind in turns.TURN_KINDS
            # The words were judged at the time, perhaps by another list.
            if (verdict := _verdict(event)) is not None and game.can_challenge:
                game._settle_challenge(verdict)
            elif event.move and (event.player, event.rack) == (game.turn, game._rack):
                game._make(checked(game.board, event.move))
            elif event.kind in (*turns.TURN_KINDS, "withdrawn"):
                raise SolverError(f"turn {number} does not follow from the record's seed")
        return game

    @property
    def solver(self) -> Solver:
        return self._solver

    @property
    def rules(self) -> Rules:
        return self._solver.rules

    @property
    def players(self) -> tuple[str, ...]:
        return self._players

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def challenge_rule(self) -> ChallengeRule:
        return self._challenge_rule

    @property
    def can_challenge(self) -> bool:
        """Whether the last move is a play, even one going out, that may be challenged."""
        kinds = [event.kind for event in self._now.events]
        is_open = kinds[:1] == ["play"] and not {"withdrawn", "challenge"}.intersection(kinds)
        return is_open and self._challenge_rule != "void"

    @property
    def board(self) -> Board:
        return self._now.board

    @property
    def racks(self) -> tuple[Rack, ...]:
        """Every player's rack, in seating order. Strategies get `position` instead."""
        return self._now.racks

    @property
    def scores(self) -> tuple[int, ...]:
        """The scores in seating order, with the final adjustments once the game is over."""
        return self._now.scores

    @property
    def turn(self) -> int:
        """The index of the player to move."""
        return self._now.turn

    @property
    def bag_size(self) -> int:
        return len(self._now.bag.tiles)

    @property
    def is_over(self) -> bool:
        return self._now.is_over

    @property
    def winners(self) -> tuple[str, ...]:
        """The players with the top score, or none before the end."""
        top = max(self.scores) if self.is_over else None
        return tuple(name for name, n in zip(self.players, self.scores, strict=True) if n == top)

    @property
    def moves(self) -> tuple[Move, ...]:
        """A move for each turn, with plays that were withdrawn."""
        return tuple(event.move for event in self._events() if event.move is not None)

    @property
    def position(self) -> Position:
        """What the player to move can know, which includes the tiles that a phony showed."""
        if self._challenge_rule != "void" and not self.is_over:
            record = self.record
            return record.position(len(record.turns) + 1)
        return self._now.position

    @property
    def record(self) -> Record:
        """The game so far, to write as GCG, draw or `resume`."""
        return Record(
            rules=self.rules,
            players=self.players,
            events=tuple(self._events()),
            pragmas=self._pragmas,
            racks=() if self.is_over else self.racks,
            start=self._start,
        )

    def play(self, move: Move | str) -> Move:
        """Make a move, and give it with its score. An illegal one raises and changes nothing."""
        if self._challenge_rule != "void":
            return self._make(checked(self.board, move))
        return self._make(self._solver.check(self.board, move))

    def challenge(self) -> bool:
        """Challenge the last play, for the next player. True if it was a phony, and is withdrawn.

        A wrong challenge costs nothing under "single", and the challenger's turn under "double".
        Under "five" and "ten" the play earns that many points more.
        """
        if self._challenge_rule == "void":
            raise IllegalMoveError("this game has no challenges: every word is checked as played")
        if not self.can_challenge:
            raise IllegalMoveError("only a play that was just made can be challenged, and once")
        try:
            self._solver.check(self._history[-2].board, self._last_play)
        except IllegalMoveError:
            return self._settle_challenge(True)
        return self._settle_challenge(False)

    def undo(self) -> Move:
        """Take back the last move, with any challenge of it, and give it."""
        if len(self._history) == 1:
            raise IllegalMoveError("there is no move to take back")
        move = self._history.pop().events[0].move
        assert move is not None
        return move

    def _repr_svg_(self) -> str:
        return drawing.draw(game_scene(self))

    def __repr__(self) -> str:
        standing = ", ".join(f"{n} {s}" for n, s in zip(self.players, self.scores, strict=True))
        return f"<Game{' over' if self.is_over else ''}: {standing}>"

    def __getstate__(self) -> dict[str, Any]:
        """The moves and verdicts stand for the history, which follows from them and the seed."""
        steps = (
            event.move if _verdict(event) is None else _verdict(event) for event in self._events()
        )
        return vars(self) | {"_history": tuple(step for step in steps if step is not None)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._pragmas = ((SEED_PRAGMA, str(state["_seed"])),)  # An older pickle has none.
        vars(self).update(state, _history=[])
        self._history.append(self._dealt())
        for step in state["_history"]:
            if isinstance(step, Move):
                self._make(step)
            elif isinstance(step, bool):
                self._settle_challenge(step)
            elif step.events:  # an older pickle holds every state
                self._make(step.events[0].move)

    @property
    def _now(self) -> State:
        return self._history[-1]

    @property
    def _rack(self) -> Rack:
        return self._now.racks[self._now.turn]

    @property
    def _last_play(self) -> Play:
        play = self._now.events[0].move
        assert isinstance(play, Play)
        return play

    def _settle_challenge(self, is_phony: bool) -> bool:
        before, play, rule = self._history[-2], self._last_play, self._challenge_rule
        if is_phony:
            self._history[-1] = turns.withdrawn(before, play)
        elif rule == "double" and not self.is_over:
            self._history.append(turns.forfeited(self._now))
        else:
            self._history[-1] = turns.upheld(before, play, CHALLENGE_BONUS[rule])
        return is_phony

    def _dealt(self) -> State:
        if self._start is None:
            return turns.deal(self.rules, len(self.players), self.seed)
        return turns.deal_from(self._start, self.seed)

    def _events(self) -> Iterator[Event]:
        return (event for state in self._history for event in state.events)

    def _make(self, move: Move) -> Move:
        if self.is_over:
            raise IllegalMoveError("the game is over")
        if isinstance(move, Exchange) and not self.position.can_exchange(len(move.tiles)):
            self._rack.without(move)  # A missing tile is named before a bag that is too small.
            needed = max(self.rules.exchange_minimum, len(move.tiles))
            raise IllegalMoveError(
                f"{move} needs {needed} in the bag, which holds only {self.bag_size}"
            )
        self._history.append(turns.after(self._now, move))
        return move


def _verdict(event: Event) -> bool | None:
    """Whether the play before was found to be a phony. None if the event is of no challenge."""
    if event.kind == "challenge" or (event.kind == "pass" and FAILED_CHALLENGE in event.notes):
        return False
    return True if event.kind == "withdrawn" else None


def game_scene(game: Game) -> drawing.Scene:
    scene = record_scene(game.record)
    return scene if game.is_over else scene._replace(rack=game.racks[game.turn], mover=game.turn)


def checked_names(players: Iterable[str]) -> tuple[str, ...]:
    names = () if isinstance(players, str) or not isinstance(players, Iterable) else tuple(players)
    names = tuple(map(plain, names))
    if not 2 <= len(names) <= 4:
        raise SolverError(f"players must be two to four names, not {quoted(players)}")
    for name in names:
        if not isinstance(name, str) or not name.strip() or not name.isprintable():
            raise SolverError(f"a player's name must be one line of text, not {quoted(name)}")
    return tuple(" ".join(name.split()) for name in names)
