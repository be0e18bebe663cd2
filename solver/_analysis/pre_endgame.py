"""One to six tiles in the bag: how each move ends, for every way that they may lie."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from math import inf
from random import Random

from lexicon._pickles import public
from solver._analysis.candidates import MOST_CANDIDATES, Ranked, pool, tiles_of
from solver._analysis.contest import Contest
from solver._analysis.draws import draws_of, ways
from solver._analysis.inference import Belief
from solver._analysis.prospect import UNSEEN, Prospect
from solver._engine.equity import Choice, choice_of
from solver._engine.odds import chance
from solver._engine.player import Player
from solver._kernels.ahead.foresight import LARGEST_BAG, Foresight
from solver._model.move import Move, Pass, Play
from solver._model.position import Position
from solver._model.table import Columns
from solver._model.turns import after, supposing
from solver._support.budget import Budget
from solver._support.errors import SolverError, check_count

USUAL_SECONDS = 10.0
BREADTH = 0.25  # the share of the time for taking a first look at moves
DEALS_A_SECOND = 2000  # With less time, the draws are sampled.
FEWEST_DEALS = 128
FIRST_MOVES = 128


@public
@dataclass(frozen=True, kw_only=True)
class LosingDraw:
    """The tiles in the bag, in the order of drawing, with which a move loses.

    `ways` is its part of the move's `losses`. `reply` is the other player's winning answer, if one
    was searched for, and `is_exact` says that nothing can be done about it.
    """

    tiles: tuple[str, ...]
    ways: float
    reply: Move | None
    is_exact: bool


@public
@dataclass(frozen=True)
class PreEndgameCandidate:
    """How many of the ways to fill the bag win, draw and lose after a move.

    With `is_exact` every one is proven, which needs a move that empties the bag or ends the game.
    The counts have fractions where the order of the bag matters, or under an inference.
    """

    move: Move
    equity: float
    wins: float
    draws: float
    losses: float
    is_exact: bool
    losing_draws: tuple[LosingDraw, ...] = field(default=(), repr=False, compare=False)

    @property
    def win_chance(self) -> float:
        """The share of wins, with a draw as half of one."""
        return (self.wins + self.draws / 2) / (self.wins + self.draws + self.losses)

    def __str__(self) -> str:
        return str(self.move)


@public
@dataclass(frozen=True)
class PreEndgame(Ranked[PreEndgameCandidate]):
    """The candidates, best first. It can be indexed and iterated as they can.

    With `is_best_proven`, the first is exact, and no other move does better. One that leaves tiles
    in the bag is judged as if both players then saw them, unless the first wins every draw.
    `considered` counts the moves that were looked at.
    """

    candidates: tuple[PreEndgameCandidate, ...]
    was_interrupted: bool = False
    is_best_proven: bool = field(default=False, compare=False)
    considered: int = field(default=0, compare=False)

    def _columns(self) -> Columns:
        return {**super()._columns(), "win_chance": lambda: [each.win_chance for each in self]}


def pre_endgame(
    player: Player,
    belief: Belief,
    named: Sequence[Move],
    budget: Budget,
    *,
    candidates: int,
) -> PreEndgame:
    position, is_unlimited = belief.position, budget.seconds_left == inf
    count = check_count("candidates", candidates, 1, MOST_CANDIDATES)
    _check(position)
    timed = budget.within(USUAL_SECONDS) if is_unlimited else budget
    most = max(round(DEALS_A_SECOND * timed.seconds_left), FEWEST_DEALS)
    draws, total = draws_of(belief, most, Random(0)), ways(belief)
    asked = [choice_of(position, move, player.leaves) for move in named]
    top = list(islice(every := _every_move(player, position), count))
    sure = {
        each.move: each for each in (*top[:1], *asked, choice_of(position, Pass(), player.leaves))
    }
    others = (each for each in chain(top, every) if each.move not in sure)
    contest = Contest(position, draws, chain(sure.values(), others), set(named))
    table = player.compiled.transpositions(2 * position.rules.rack_size)
    engine, leaves = player.compiled.indexed, player.leaves.table
    kernels = [Foresight(engine, leaves, table, position) for _ in range(budget.threads)]

    def so_far() -> PreEndgame:
        with contest.lock:
            ranked = contest.ranked()
            listed = [p for at, p in enumerate(ranked) if at < count or p.choice.move in named]
            found = [_result(position, each, total) for each in listed]
            is_best_proven = bool(found) and found[0].is_exact and contest.is_best(ranked[0])
        met = {each.choice.move for each in ranked}
        unmet = [each for each in top if each.move not in met][: max(count - len(ranked), 0)]
        unmet += [each for each in asked if each.move not in met and each not in unmet]
        found += [_guess(position, each, total) for each in unmet]
        return PreEndgame(tuple(_descending(found)), budget.is_stopped, is_best_proven, len(ranked))

    with budget.guard():
        breadth = timed.limited(BREADTH * timed.seconds_left)
        tasks = chain(
            contest.screen(breadth), contest.race(), contest.finish(count, lambda _: True)
        )
        contest.run(tasks, kernels, timed, so_far)
        if is_unlimited and position.bag_size == 1:
            rest = contest.finish(count, lambda each: isinstance(each.choice.move, Play))
            contest.run(rest, kernels, budget, so_far)
    return so_far()


def _check(position: Position) -> None:
    if not 1 <= position.bag_size <= LARGEST_BAG and len(position.scores) == 2:
        needed = f"from one tile in the bag to {LARGEST_BAG}"
        raise SolverError(f"a pre-endgame needs {needed}, not {position.bag_size}")
    pool(position, "a pre-endgame")
    if position.surplus:
        raise SolverError(f"the position holds more tiles than the game has: {position.surplus}")


def _every_move(player: Player, position: Position) -> Iterator[Choice]:
    """By equity. There may be too many to make at once."""
    done, limit = 0, FIRST_MOVES
    while choices := player.rank(position, limit=limit)[done:]:
        yield from choices
        done, limit = done + len(choices), 8 * limit


def _result(position: Position, prospect: Prospect, total: int) -> PreEndgameCandidate:
    move, (deals, shares, is_whole), size = prospect.choice.move, prospect.draws, position.bag_size
    is_final = isinstance(move, Play) and len(move.spent) >= size
    is_final = is_final or after(supposing(position, position.unseen[:size]), move).is_over
    scale = total / prospect.seen
    drawn = scale * sum(
        share for share, n in zip(shares, prospect.chances, strict=True) if n == 0.5
    )
    if prospect.unproven or not is_whole:
        drawn = round(drawn)
        wins: float = min(max(round(total * prospect.chance - drawn / 2), 0), total - drawn)
    else:
        drawn, wins = _tidy(drawn), _tidy(scale * prospect.won - drawn / 2)
    losing = (
        LosingDraw(
            tiles=tuple(tiles_of(reversed(deals[at][-size:]), position.rules)),
            ways=_tidy(scale * shares[at] * (1 - won)),
            reply=prospect.replies.get(at),
            is_exact=is_final and bool(prospect.is_proven[at]),
        )
        for at, won in enumerate(prospect.chances)
        if UNSEEN < won < 0.5
    )
    return PreEndgameCandidate(
        move,
        prospect.choice.equity,
        wins,
        drawn,
        _tidy(total - wins - drawn),
        is_final and is_whole and not prospect.unproven,
        tuple(sorted(losing, key=lambda each: (-each.ways, each.tiles))),
    )


def _tidy(count: float) -> float:
    return round(count) if abs(count - round(count)) < 1e-6 else round(count, 6)


def _guess(position: Position, choice: Choice, total: int) -> PreEndgameCandidate:
    """For a move that there was no time to look at: the draws, shared out by the score alone."""
    behind = position.scores[1] - position.scores[0] - choice.score
    losses = round(total * chance(position.rules, behind, 0))
    return PreEndgameCandidate(choice.move, choice.equity, total - losses, 0, losses, False)


def _descending(found: list[PreEndgameCandidate]) -> Iterator[PreEndgameCandidate]:
    """An estimate from less work is not left looking better than a move that is ranked above it."""
    above = None
    for each in found:
        if above and each.win_chance > above.win_chance and not each.is_exact:
            each = replace(each, wins=above.wins, draws=above.draws, losses=above.losses)
        yield (above := each)
