"""Reviewing a game: each move beside the best one, and what it cost."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf

from lexicon._pickles import public
from solver._analysis.analysis import Method
from solver._analysis.candidates import pool
from solver._analysis.inference import Belief, infer
from solver._engine.player import Player
from solver._model.move import Exchange, Move, Pass, Play
from solver._model.position import Position
from solver._model.record import Record, rack_sizes
from solver._model.table import Columns, Tabular, columns_of
from solver._model.turns import TURN_KINDS, Event
from solver._reviews.weighing import weigh
from solver._solver import Solver, player_of
from solver._support.budget import Budget
from solver._support.errors import SolverError, check_count, check_seed
from solver._support.plain import plain

MOST_ITERATIONS = 10**6
SIGNATURE = "Tilewright review: "
BINGOS_SHOWN = 3
INFERRED_LEAVES = 4000
INFERENCE_SHARE = 0.25  # of a turn's time, at most
STOPPED = "the review was stopped"


@public
@dataclass(frozen=True, kw_only=True)
class TurnReview:
    """Turn `number`, counted from 1, which is `record.events[index]`.

    A turn that could not be weighed has no `method` or `best`, and `skipped` says why.
    `win_chance` is the mover's after the move. A measure that the method lacks is None.
    `reasons` compare the best move with the move made, where they differ.
    """

    number: int
    index: int
    player: int
    move: Move | None
    is_withdrawn: bool
    unknown_words: tuple[str, ...]
    skipped: str | None = None
    method: Method | None = None
    best: Move | None = None
    is_mistake: bool = False
    is_exact: bool = False
    points_lost: float | None = None
    chance_lost: float | None = None
    win_chance: float | None = None
    missed_bingos: tuple[Play, ...] = ()
    reasons: tuple[str, ...] = ()

    @property
    def is_best(self) -> bool:
        """Whether nothing better than the move made was found."""
        return self.best is not None and self.best == (Pass() if self.is_withdrawn else self.move)

    @property
    def notes(self) -> tuple[str, ...]:
        """The findings as sentences."""
        notes = [self._verdict]
        if self.unknown_words:
            notes.append(f"Not in the lexicon: {', '.join(self.unknown_words)}.")
        if self.is_withdrawn and self.method:
            notes.append("The play was withdrawn, so it counts as a pass.")
        if self.missed_bingos:
            shown = ", ".join(
                f"{play} ({play.score})" for play in self.missed_bingos[:BINGOS_SHOWN]
            )
            more = len(self.missed_bingos) - BINGOS_SHOWN
            notes.append(f"Missed bingo: {shown}{f' and {more} more' if more > 0 else ''}.")
        return (*notes, *self.reasons)

    @property
    def _verdict(self) -> str:
        if self.best is None:
            return f"Not weighed: {self.skipped}."
        if self.is_best:
            return "No better move was found."
        best = f"{self.best} ({self.best.score})"
        if self.is_mistake:
            about = "about " if self.method == "pre_endgame" and not self.is_exact else ""
            return f"Mistake: lost {about}{cost_of(self)}. Best was {best}."
        if self.method in ("endgame", "pre_endgame"):
            return f"{best} may be better, but that is not proven."
        return f"Too close to call against {best}."


@public
@dataclass(frozen=True, kw_only=True)
class PlayerReview:
    """Counts of one player's turns. The losses are summed over the mistakes alone."""

    name: str
    turns: int
    weighed: int
    best_moves: int
    mistakes: int
    points_lost: float
    chance_lost: float
    missed_bingos: int
    phonies: int
    games: int = 1


@public
@dataclass(frozen=True, repr=False)
class Review(Tabular):
    """A game with a finding for each turn. `render.html` makes a page of it.

    `lexicon` is the name of the list that judged the words, if it has one.
    """

    record: Record
    turns: tuple[TurnReview, ...]
    lexicon: str | None = None

    @property
    def was_interrupted(self) -> bool:
        """Whether a stop left some turns unweighed."""
        return any(turn.skipped == STOPPED for turn in self.turns)

    @cached_property
    def mistakes(self) -> tuple[TurnReview, ...]:
        """Largest first: by chance of winning lost, in whole percents, and then by points."""
        found = (turn for turn in self.turns if turn.is_mistake)
        return tuple(
            sorted(found, key=lambda t: (-round(100 * (t.chance_lost or 0)), -(t.points_lost or 0)))
        )

    @cached_property
    def players(self) -> tuple[PlayerReview, ...]:
        """A summary for each of `record.players`."""
        return tuple(
            _summary(name, [turn for turn in self.turns if turn.player == seat])
            for seat, name in enumerate(self.record.players)
        )

    @cached_property
    def annotated(self) -> Record:
        """The record with a note added to each turn, in place of any from an earlier review."""
        events = list(self.record.events)
        for turn in self.turns:
            notes = (*own_notes(events[turn.index]), SIGNATURE + " ".join(notes_of(self, turn)))
            events[turn.index] = replace(events[turn.index], notes=notes)
        return replace(self.record, events=tuple(events))

    def _columns(self) -> Columns:
        names = [self.record.players[turn.player] for turn in self.turns]
        columns = dict(columns_of(self.turns, TurnReview))
        return {"number": columns.pop("number"), "name": names.copy} | columns

    def __repr__(self) -> str:
        return f"<Review of {len(self.turns)} turns, mistakes: {len(self.mistakes)}>"


@public
def review(
    solver: Solver,
    record: Record,
    *,
    iterations: int = 500,
    seconds: float = 2.0,
    seed: int = 0,
    progress: Callable[[TurnReview], object] | None = None,
    stop: threading.Event | None = None,
    jobs: int | None = None,
) -> Review:
    """Weigh every turn of a game, within `iterations` deals and `seconds` for each turn.

    `progress` gets each turn as it is weighed. Once `stop` is set, the rest are skipped.
    """
    iterations, seconds, seed = check_arguments(solver, record, iterations, seconds, seed)
    player, budget = player_of(solver), Budget(stop=stop, progress=progress, jobs=jobs)
    turns = []
    for turn, position, rack_size in _turns(player, record):
        move = Pass() if turn.is_withdrawn else turn.move
        skipped = STOPPED if budget.is_stopped else _obstacle(position, turn.move, rack_size)
        found = replace(turn, skipped=skipped or "the tiles exchanged are not recorded")
        if not skipped and move is not None:
            share, deals = budget.limited(seconds), seed + 2 * turn.number
            belief = _belief(player, record, turn.number, share)
            weighing = weigh(player, belief, move, share, iterations=iterations, seed=deals)
            found = replace(turn, **vars(weighing))
            if budget.is_stopped:
                found = replace(turn, skipped=STOPPED)
            elif not (found.is_best or (isinstance(move, Play) and move.is_bingo)):
                found = replace(found, missed_bingos=_bingos(solver, position))
        turns.append(found)
        if found.skipped != STOPPED:
            budget.report(lambda: turns[-1])
    return Review(record, tuple(turns), solver.words.name)


def check_arguments(
    solver: Solver, record: Record, iterations: int, seconds: float, seed: int
) -> tuple[int, float, int]:
    if not isinstance(solver, Solver) or not isinstance(record, Record):
        given = f"a {type(solver).__name__} and a {type(record).__name__}"
        raise SolverError(f"a review takes a Solver and a Record, not {given}")
    player_of(solver).check_board(record.board)
    if Budget(seconds=seconds).seconds_left == inf:
        raise SolverError("seconds must be 0 or more, not None")
    return (
        check_count("iterations", iterations, 1, MOST_ITERATIONS),
        plain(seconds),
        check_seed(seed),
    )


def notes_of(review: Review, turn: TurnReview) -> tuple[str, ...]:
    """A turn's notes, which call no word a phony without saying who judged."""
    if turn.unknown_words and review.lexicon:
        return (*turn.notes, f"Words were judged by this list: {review.lexicon}.")
    return turn.notes


def cost_of(turn: TurnReview) -> str:
    chance, points = round(turn.chance_lost or 0, 3), round(turn.points_lost or 0, 1)
    parts = [f"{chance:.1%} win chance"] if chance else []
    if points:
        parts.append(f"{points:g} point{'' if points == 1 else 's'}")
    return " and ".join(parts)


def own_notes(event: Event) -> tuple[str, ...]:
    return tuple(note for note in event.notes if not note.startswith(SIGNATURE))


def _belief(player: Player, record: Record, turn: int, budget: Budget) -> Belief:
    position = record.position(turn)
    if len(record.players) != 2 or not position.bag_size:
        return Belief(None, position)
    share = budget.limited(INFERENCE_SHARE * budget.seconds_left)
    return Belief(infer(player, record, turn, share, seed=turn, most=INFERRED_LEAVES), position)


def _turns(player: Player, record: Record) -> Iterator[tuple[TurnReview, Position, int]]:
    """Each turn as recorded, its position, and how many tiles the mover really held."""
    events, held = record.events, rack_sizes(record)
    indexes = (index for index, event in enumerate(events) if event.kind in TURN_KINDS)
    for number, index in enumerate(indexes, 1):
        event, position = events[index], record.position(number)
        turn = TurnReview(
            number=number,
            index=index,
            player=event.player,
            move=event.move,
            is_withdrawn=index + 1 < len(events) and events[index + 1].kind == "withdrawn",
            unknown_words=player.unknown_words(event.move) if isinstance(event.move, Play) else (),
        )
        yield turn, position, held[number - 1][event.player]


def _obstacle(position: Position, move: Move | None, rack_size: int) -> str | None:
    """Why the turn cannot be weighed without a guess, if it cannot."""
    if not position.rack:
        return "the rack is not recorded"
    if len(position.rack) < rack_size:
        return "the rack is only partly known"
    if len(position.rack) > rack_size:
        return f"the rack has {len(position.rack)} tiles, where the game left {max(0, rack_size)}"
    if position.surplus:
        return f"the board and rack hold more than the game has of {position.surplus}"
    if isinstance(move, Exchange) and not position.can_exchange(len(move.tiles)):
        return f"the bag held only {position.bag_size}, too few for this exchange"
    try:
        position.rack.without(move or Pass())
        if len(position.scores) == 2 and not position.bag_size:
            pool(position, "an endgame")
    except SolverError as error:
        return str(error)
    return None


def _bingos(solver: Solver, position: Position) -> tuple[Play, ...]:
    """The best place for each word."""
    found: dict[str, Play] = {}
    for play in solver.plays(position.board, position.rack):
        if play.is_bingo:
            found.setdefault(play.word.upper(), play)
    return tuple(found.values())


def _summary(name: str, turns: list[TurnReview]) -> PlayerReview:
    mistakes = [turn for turn in turns if turn.is_mistake]
    return PlayerReview(
        name=name,
        turns=len(turns),
        weighed=sum(turn.method is not None for turn in turns),
        best_moves=sum(turn.is_best for turn in turns),
        mistakes=len(mistakes),
        points_lost=sum((turn.points_lost or 0 for turn in mistakes), 0.0),
        chance_lost=sum((turn.chance_lost or 0 for turn in mistakes), 0.0),
        missed_bingos=sum(bool(turn.missed_bingos) for turn in turns),
        phonies=sum(bool(turn.unknown_words) for turn in turns),
    )
