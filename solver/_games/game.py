"""A whole game: its players, its history and undo."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import Any

from lexicon import Lexicon
from lexicon._pickles import public
from solver._model import drawing
from solver._model.board import Board, checked
from solver._model.move import Exchange, Move
from solver._model.position import Position
from solver._model.rack import Rack
from solver._model.record import MAX_PLAYERS, Record, first_edition, record_scene
from solver._model.rules import Rules
from solver._model.turns import Event, State, after, deal, deal_from
from solver._solver import Solver
from solver._support.errors import IllegalMoveError, SolverError, check_seed, check_type, quoted
from solver._support.plain import plain

SEED_PRAGMA = "tilewright-seed"


@public
class Game:
    """A game for two to four players. The same seed and moves give the same draws.

    `words` may be a `Solver`, to share one between games.
    """

    _start: Position | None = None

    def __init__(
        self,
        words: Lexicon | Solver,
        rules: Rules | None = None,
        *,
        players: Iterable[str] = ("Player 1", "Player 2"),
        seed: int | None = None,
    ) -> None:
        self._solver = words if isinstance(words, Solver) else Solver(words, rules)
        if rules is not None and rules != self.rules:
            raise SolverError("the solver has other rules than the game")
        self._players = checked_names(players)
        self._seed = int.from_bytes(os.urandom(4)) if seed is None else check_seed(seed)
        self._history = [self._dealt()]
        self._pragmas: tuple[tuple[str, str], ...] = ((SEED_PRAGMA, str(self.seed)),)
        if self._solver.words.name:
            self._pragmas += (("lexicon", self._solver.words.name),)

    @classmethod
    def from_position(
        cls,
        words: Lexicon | Solver,
        position: Position,
        *,
        players: Iterable[str] | None = None,
        seed: int | None = None,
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
        Game.__init__(game, words, position.rules, players=names, seed=seed)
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
        if record.start is None:
            game = cls(words, record.rules, players=record.players, seed=seed)
        else:
            game = cls.from_position(words, record.start, players=record.players, seed=seed)
        game._pragmas = record.pragmas
        for number, event in enumerate(record.turns, 1):
            if event.move is None or (event.player, event.rack) != (game.turn, game._rack):
                raise SolverError(f"turn {number} does not follow from the record's seed")
            # The words were checked when they were played, perhaps against another list.
            game._make(checked(game.board, event.move))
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
        return tuple(event.move for event in self._events() if event.move is not None)

    @property
    def position(self) -> Position:
        """What the player to move can know."""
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
        return self._make(self._solver.check(self.board, move))

    def undo(self) -> Move:
        """Take back the last move, and give it."""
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
        """The moves stand for the history, which follows from them and the seed."""
        return vars(self) | {"_history": self.moves}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._pragmas = ((SEED_PRAGMA, str(state["_seed"])),)  # An older pickle has none.
        vars(self).update(state, _history=[])
        self._history.append(self._dealt())
        for step in state["_history"]:
            if isinstance(step, Move):
                self._make(step)
            elif step.events:  # an older pickle holds every state
                self._make(step.events[0].move)

    @property
    def _now(self) -> State:
        return self._history[-1]

    @property
    def _rack(self) -> Rack:
        return self._now.racks[self._now.turn]

    def _dealt(self) -> State:
        if self._start is None:
            return deal(self.rules, len(self.players), self.seed)
        return deal_from(self._start, self.seed)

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
        self._history.append(after(self._now, move))
        return move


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
