"""What a move does to a game, and how a game ends. `ahead/playout.py` is its compiled twin."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from lexicon._pickles import public
from solver._model.bag import MASK, Bag
from solver._model.board import Board, with_tiles
from solver._model.move import Exchange, Move, Pass, Play
from solver._model.position import Position, trusted_position
from solver._model.rack import Rack, in_order
from solver._model.rules import STALEMATE, Rules
from solver._support.errors import SolverError

_NO_TILES = Rack()
FAILED_CHALLENGE = "#unsuccessful-challenge"  # Macondo's note on the turn that one costs

ChallengeRule = Literal["void", "single", "double", "five", "ten"]
CHALLENGE_BONUS = {"void": 0, "single": 0, "double": 0, "five": 5, "ten": 10}

Kind = Literal[
    "play", "exchange", "pass", "withdrawn", "challenge", "going_out", "rack_penalty", "time"
]
TURN_KINDS = ("play", "exchange", "pass")
ENDING_KINDS = ("going_out", "rack_penalty")


@public
@dataclass(frozen=True, kw_only=True)
class Event:
    """A turn or an adjustment for the player of that index. `points` and `total` are as recorded.

    `rack` holds the tiles that are known, and `tiles` those counted at the end of the game.
    An exchange of unknown tiles has no `move`, only a `count`.
    """

    player: int
    kind: Kind
    rack: Rack = _NO_TILES
    move: Move | None = None
    tiles: Rack = _NO_TILES
    count: int = 0
    points: int
    total: int
    notes: tuple[str, ...] = ()


class Clock(NamedTuple):
    """The counts that can end a game while tiles remain, as `Position` describes them."""

    scoreless_turns: int = 0
    passes: int = 0
    turns_left: int | None = None

    @staticmethod
    def of(position: Position) -> "Clock":
        return Clock(position.scoreless_turns, position.passes, position.turns_left)

    def noting_bag(self, rules: Rules, bag_size: int, players: int) -> "Clock":
        """Under some rules, an empty bag leaves each player one last turn."""
        is_due = rules.ending.last_turns and bag_size <= 0 and self.turns_left is None
        return self._replace(turns_left=players) if is_due else self

    def after(self, move: Move | None, rules: Rules, bag_size: int, players: int) -> "Clock":
        """None is a turn that was neither a play that stood nor a pass."""
        scores = isinstance(move, Play) and (move.score or not rules.ending.zero_play_is_scoreless)
        return Clock(
            0 if scores else self.scoreless_turns + 1,
            self.passes + 1 if isinstance(move, Pass) else 0,
            self.turns_left and self.turns_left - 1,
        ).noting_bag(rules, bag_size, players)

    def has_run_out(self, rules: Rules, scores: Sequence[int]) -> bool:
        ending = rules.ending
        limit = ending.scoreless_turns if ending.scoreless_at_zero or any(scores) else 0
        return (
            self.turns_left == 0
            or self.scoreless_turns >= (limit or STALEMATE)
            or 0 < ending.passes <= self.passes
        )


class State(NamedTuple):
    """A game with nothing hidden, and the events that led here from the state before."""

    board: Board
    bag: Bag
    racks: tuple[Rack, ...]
    scores: tuple[int, ...]
    clock: Clock
    turn: int = 0
    is_over: bool = False
    events: tuple[Event, ...] = ()

    @property
    def position(self) -> Position:
        """What the player to move can know."""
        scores = self.scores[self.turn :] + self.scores[: self.turn]
        return trusted_position(
            scoreless_turns=self.clock.scoreless_turns,
            passes=self.clock.passes,
            turns_left=self.clock.turns_left,
            board=self.board,
            rack=self.racks[self.turn],
            scores=scores,
            other_racks=(_NO_TILES,) * (len(scores) - 1),
        )

    @property
    def lead(self) -> int:
        """The first player's score less the second's."""
        return self.scores[0] - self.scores[1]


def deal(rules: Rules, players: int, seed: int) -> State:
    bag, racks = Bag.full(rules, seed), []
    if len(bag.tiles) < players * rules.rack_size:
        raise SolverError(f"{len(bag.tiles)} tiles are too few to fill {players} racks")
    for _ in range(players):
        drawn, bag = bag.draw(rules.rack_size)
        racks.append(Rack.parse(drawn, rules))
    clock = Clock().noting_bag(rules, len(bag.tiles), players)
    return State(Board(rules), bag, tuple(racks), (0,) * players, clock)


def deal_from(position: Position, seed: int) -> State:
    """The mover sits first. Racks are filled from the unseen tiles, the others' first."""
    rules, held = position.rules, [position.rack, *position.other_racks]
    if position.surplus:
        raise SolverError(f"the position holds more tiles than the game has: {position.surplus}")
    pool = Counter(position.unseen) - Counter(tile for rack in held[1:] for tile in rack)
    bag = Bag((), seed & MASK).with_tiles(Rack(pool.elements()))
    seats = [*range(1, len(held)), 0]
    # Once the bag is empty, tiles are shared out evenly, and a short rack may be a whole one.
    for size in range(rules.rack_size):
        for seat in seats if position.bag_size or not position.rack else seats[:-1]:
            if len(held[seat]) <= size:
                drawn, bag = bag.draw(1)
                held[seat] = in_order(held[seat] + drawn, rules)
    drawn, bag = bag.draw(len(bag.tiles) - position.bag_size)
    racks = in_order(held[0] + drawn, rules), *held[1:]
    clock = Clock.of(position).noting_bag(rules, len(bag.tiles), len(racks))
    has_gone_out = not (all(racks) or rules.ending.last_turns)
    if has_gone_out or clock.has_run_out(rules, position.scores):
        raise SolverError("the game is already over in this position")
    return State(position.board, bag, racks, position.scores, clock)


def supposing(position: Position, in_bag: Sequence[str] = ()) -> State:
    """A game for two in which the mover sits first, and the other holds all that the bag lacks."""
    rules = position.rules
    theirs = Rack.parse((Counter(position.unseen) - Counter(in_bag)).elements(), rules)
    clock = Clock.of(position).noting_bag(rules, len(in_bag), 2)
    racks = position.rack, theirs
    return State(position.board, Bag(tuple(in_bag), 0), racks, position.scores, clock)


def after(state: State, move: Move) -> State:
    """The state after a scored move, with the racks counted if it ends the game."""
    return _settled(_moved(state, move))


def withdrawn(before: State, play: Play) -> State:
    """The state once a play has been challenged off. What its player drew is shuffled back."""
    made, mover = _moved(before, play), before.turn
    drawn = Rack(before.bag.tiles[len(made.bag.tiles) :])
    (event,) = made.events
    lifted = replace(
        event, kind="withdrawn", move=None, points=-play.score, total=before.scores[mover]
    )
    clock = before.clock.after(None, play.board.rules, len(before.bag.tiles), len(before.racks))
    bag = made.bag.with_tiles(drawn)
    return _settled(before._replace(bag=bag, clock=clock, turn=made.turn, events=(event, lifted)))


def upheld(before: State, play: Play, bonus: int) -> State:
    """The state once a play has survived a challenge, which earns its player the bonus."""
    made, mover = _moved(before, play), before.turn
    scores = [score + bonus * (seat == mover) for seat, score in enumerate(made.scores)]
    rack = made.racks[mover]
    line = Event(player=mover, kind="challenge", rack=rack, points=bonus, total=scores[mover])
    return _settled(made._replace(scores=tuple(scores), events=(*made.events, line)))


def forfeited(state: State) -> State:
    """The state once the mover has lost their turn for a wrong challenge."""
    passed = _moved(state, Pass())
    return _settled(passed._replace(events=(replace(passed.events[0], notes=(FAILED_CHALLENGE,)),)))


def _settled(state: State) -> State:
    rules = state.board.rules
    has_gone_out = not (all(state.racks) or rules.ending.last_turns)
    return ended(state) if has_gone_out or state.clock.has_run_out(rules, state.scores) else state


def _moved(state: State, move: Move) -> State:
    rules, mover, players = state.board.rules, state.turn, len(state.racks)
    rack, board = state.racks[mover], state.board
    leave = rack.without(move)
    drawn, bag = state.bag.draw(len(rack) - len(leave))
    kind: Kind = "pass"
    if isinstance(move, Exchange):
        kind, bag = "exchange", bag.with_tiles(Rack.parse(move.tiles, rules))
    elif isinstance(move, Play):
        kind, board = "play", with_tiles(board, move.placements)
    total = state.scores[mover] + move.score
    return State(
        board,
        bag,
        (*state.racks[:mover], in_order(leave + drawn, rules), *state.racks[mover + 1 :]),
        (*state.scores[:mover], total, *state.scores[mover + 1 :]),
        state.clock.after(move, rules, len(bag.tiles), players),
        turn=(mover + 1) % players,
        events=(
            Event(player=mover, kind=kind, rack=rack, move=move, points=move.score, total=total),
        ),
    )


def ended(state: State) -> State:
    """The final state, with the racks counted."""
    rules, scores, events = state.board.rules, list(state.scores), list(state.events)

    def count(player: int, kind: Kind, tiles: Rack, n: int) -> None:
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
    left = in_order((tile for rack in state.racks for tile in rack), rules)
    going_out = rules.ending.going_out
    if left and going_out != "none":
        for player in finishers:
            count(player, "going_out", left, 2 if going_out == "double" else 1)
    if going_out == "transfer" if finishers else rules.ending.rack_penalty:
        for player, rack in enumerate(state.racks):
            if rack:
                count(player, "rack_penalty", rack, -1)
    return state._replace(scores=tuple(scores), events=tuple(events), is_over=True)
