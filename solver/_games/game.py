"""A whole game: turns, the bag, undo and the ending."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from lexicon import Lexicon
from lexicon._pickles import public
from solver._model import drawing
from solver._model.bag import Bag
from solver._model.board import Board, checked, with_tiles
from solver._model.move import Exchange, Move, Pass, Play
from solver._model.position import Position
from solver._model.rack import Rack
from solver._model.record import Event, Record, record_scene
from solver._model.rules import STALEMATE, Rules, codes_of
from solver._solver import Solver
from solver._support.errors import IllegalMoveError, SolverError, check_seed, check_type, quoted

SEED_PRAGMA = "tilewright-seed"


@dataclass(frozen=True)
class _State:
    """All that changes in a game, and the events that led here from the state before."""

    board: Board
    bag: Bag
    racks: tuple[Rack, ...]
    scores: tuple[int, ...]
    turn: int = 0
    scoreless_turns: int = 0
    passes: int = 0
    turns_left: int | None = None
    is_over: bool = False
    events: tuple[Event, ...] = ()


@public
class Game:
    """A game for two to four players. The same seed and moves give the same draws.

    `words` may be a `Solver`, to share one between games.
    """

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
        self._players = _checked_players(players)
        if seed is not None:
            check_seed(seed)
        self._seed = int.from_bytes(os.urandom(4)) if seed is None else seed
        self._history = [self._deal()]

    @classmethod
    def resume(cls, words: Lexicon | Solver, record: Record) -> Game:
        """The game that `record` was taken from, with the same tiles still to come."""
        check_type(record, Record, "the record", ": gcg.load reads one")
        try:
            seed = int(dict(record.pragmas)[SEED_PRAGMA])
        except (KeyError, ValueError):
            raise SolverError(
                "only a game saved by Tilewright can be resumed: this record does not hold the bag"
            ) from None
        game = cls(words, record.rules, players=record.players, seed=seed)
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
        now = self._now
        return Position(
            now.board,
            self._rack,
            now.scores[now.turn :] + now.scores[: now.turn],
            [Rack()] * (len(now.racks) - 1),
            now.scoreless_turns,
            passes=now.passes,
            turns_left=now.turns_left,
        )

    @property
    def record(self) -> Record:
        """The game so far, to write as GCG, draw or `resume`."""
        return Record(
            rules=self.rules,
            players=self.players,
            events=tuple(self._events()),
            pragmas=((SEED_PRAGMA, str(self.seed)),),
            racks=() if self.is_over else self.racks,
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
        vars(self).update(state, _history=[])
        self._history.append(self._deal())
        for step in state["_history"]:
            if isinstance(step, Move):
                self._make(step)
            elif step.events:  # an older pickle holds every state
                self._make(step.events[0].move)

    @property
    def _now(self) -> _State:
        return self._history[-1]

    @property
    def _rack(self) -> Rack:
        return self._now.racks[self._now.turn]

    def _events(self) -> Iterator[Event]:
        return (event for state in self._history for event in state.events)

    def _deal(self) -> _State:
        rules, count = self.rules, len(self.players)
        bag, racks = Bag.full(rules, self.seed), []
        if len(bag.tiles) < count * rules.rack_size:
            raise SolverError(f"{len(bag.tiles)} tiles are too few to fill {count} racks")
        for _ in range(count):
            drawn, bag = bag.draw(rules.rack_size)
            racks.append(Rack.parse(drawn, rules))
        turns_left = count if rules.ending.last_turns and not bag.tiles else None
        return _State(Board(rules), bag, tuple(racks), (0,) * count, turns_left=turns_left)

    def _make(self, move: Move) -> Move:
        if self.is_over:
            raise IllegalMoveError("the game is over")
        leave = self._rack.without(move)
        if isinstance(move, Exchange) and not self.position.can_exchange(len(move.tiles)):
            needed = max(self.rules.exchange_minimum, len(move.tiles))
            raise IllegalMoveError(
                f"{move} needs {needed} in the bag, which holds only {self.bag_size}"
            )
        state = _after(self._now, move, leave)
        self._history.append(_ended(state) if _is_finished(state) else state)
        return move


def game_scene(game: Game) -> drawing.Scene:
    scene = record_scene(game.record)
    return scene if game.is_over else scene._replace(rack=game.racks[game.turn], mover=game.turn)


def _checked_players(players: Iterable[str]) -> tuple[str, ...]:
    names = () if isinstance(players, str) or not isinstance(players, Iterable) else tuple(players)
    if not 2 <= len(names) <= 4:
        raise SolverError(f"players must be two to four names, not {quoted(players)}")
    for name in names:
        if not isinstance(name, str) or not name.strip() or not name.isprintable():
            raise SolverError(f"a player's name must be one line of text, not {quoted(name)}")
    return tuple(" ".join(name.split()) for name in names)


def _after(state: _State, move: Move, leave: Rack) -> _State:
    rules, mover = state.board.rules, state.turn
    rack = state.racks[mover]
    drawn, bag = state.bag.draw(len(rack) - len(leave))
    board = state.board
    kind: Literal["play", "exchange", "pass"] = "pass"
    if isinstance(move, Exchange):
        kind, bag = "exchange", bag.with_tiles(Rack.parse(move.tiles, rules))
    elif isinstance(move, Play):
        kind, board = "play", with_tiles(board, move.placements)
    scored = move.score > 0 or (kind == "play" and not rules.ending.zero_play_is_scoreless)
    turns_left = state.turns_left
    if turns_left is not None:
        turns_left -= 1
    elif rules.ending.last_turns and not bag.tiles:
        turns_left = len(state.racks)
    total = state.scores[mover] + move.score
    return _State(
        board,
        bag,
        (*state.racks[:mover], Rack.parse(leave + drawn, rules), *state.racks[mover + 1 :]),
        (*state.scores[:mover], total, *state.scores[mover + 1 :]),
        turn=(mover + 1) % len(state.racks),
        scoreless_turns=0 if scored else state.scoreless_turns + 1,
        passes=state.passes + 1 if isinstance(move, Pass) else 0,
        turns_left=turns_left,
        events=(
            Event(player=mover, kind=kind, rack=rack, move=move, points=move.score, total=total),
        ),
    )


def _is_finished(state: _State) -> bool:
    ending = state.board.rules.ending
    limit = ending.scoreless_turns if ending.scoreless_at_zero or any(state.scores) else 0
    return (
        (state.turns_left == 0 if ending.last_turns else not all(state.racks))
        or state.scoreless_turns >= (limit or STALEMATE)
        or 0 < ending.passes <= state.passes
    )


def _ended(state: _State) -> _State:
    """The final state, with the racks counted."""
    rules, scores, events = state.board.rules, list(state.scores), list(state.events)

    def count(player: int, kind: Literal["going_out", "rack_penalty"], tiles: Rack, n: int) -> None:
        points = n * sum(rules.values[tile] for tile in tiles)
        scores[player] += points
        rack = state.racks[player]
        events.append(
            Event(
                player=player,
                kind=kind,
                rack=rack,
                tiles=tiles,
                points=points,
                total=scores[player],
            )
        )

    finishers = [player for player, rack in enumerate(state.racks) if not rack]
    left = Rack(sorted((t for rack in state.racks for t in rack), key=codes_of(rules).__getitem__))
    going_out = rules.ending.going_out
    if left and going_out != "none":
        for player in finishers:
            count(player, "going_out", left, 2 if going_out == "double" else 1)
    if going_out == "transfer" if finishers else rules.ending.rack_penalty:
        for player, rack in enumerate(state.racks):
            if rack:
                count(player, "rack_penalty", rack, -1)
    return replace(state, scores=tuple(scores), events=tuple(events), is_over=True)
