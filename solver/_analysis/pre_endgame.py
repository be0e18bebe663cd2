"""One tile in the bag: how each candidate ends, for every tile that it may be."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from lexicon._pickles import public
from solver._analysis.candidates import MOST_CANDIDATES, Ranked, joined, pool
from solver._analysis.endgame import reaches
from solver._engine.equity import Choice
from solver._engine.odds import chance
from solver._engine.player import Player
from solver._model.move import Move, Pass, Play
from solver._model.position import Position
from solver._model.table import Columns
from solver._model.turns import State, after, ended, supposing
from solver._support.budget import Budget
from solver._support.errors import SolverError, check_count

WIN, DRAW, LOSS = 1, 0, -1


@public
@dataclass(frozen=True)
class PreEndgameCandidate:
    """How many of the tiles that may be in the bag win, draw and lose after a move.

    With `is_exact` every one is proven. Otherwise some are estimates.
    """

    move: Move
    equity: float
    wins: int
    draws: int
    losses: int
    is_exact: bool

    @property
    def win_chance(self) -> float:
        """The share of wins, with a draw as half of one."""
        return (self.wins + self.draws / 2) / (self.wins + self.draws + self.losses)

    def __str__(self) -> str:
        return str(self.move)


@public
@dataclass(frozen=True)
class PreEndgame(Ranked[PreEndgameCandidate]):
    """The candidates, best first. It can be indexed and iterated as they can."""

    candidates: tuple[PreEndgameCandidate, ...]
    was_interrupted: bool = False

    def _columns(self) -> Columns:
        return {**super()._columns(), "win_chance": lambda: [each.win_chance for each in self]}


@dataclass
class _Branch:
    """What follows one candidate with one kind of tile in the bag."""

    copies: int
    state: State
    is_forced: bool  # False if the other player's reply had to be guessed
    result: int = DRAW  # for the candidate's player
    is_settled: bool = False
    seconds: float = 0.0  # the longest search so far


def pre_endgame(
    player: Player, position: Position, named: Sequence[Move], budget: Budget, *, candidates: int
) -> PreEndgame:
    tiles = _pool(position)
    choices = _chosen(
        player, position, named, check_count("candidates", candidates, 1, MOST_CANDIDATES)
    )
    rows: dict[Choice, list[_Branch]] = {}

    def so_far() -> PreEndgame:
        searched = [_result(choice, row) for choice, row in rows.items()]
        searched.sort(key=lambda each: (each.losses - each.wins, not each.is_exact, -each.equity))
        guessed = [
            _guess(position, choice, tiles.total()) for choice in choices if choice not in rows
        ]
        return PreEndgame((*searched, *guessed), budget.is_stopped)

    with budget.guard():
        # The favourite and the moves that were asked about come first, in case time runs out.
        for choice in sorted(choices, key=lambda c: c is not choices[0] and c.move not in named):
            in_time = takewhile(lambda _: not budget.is_spent, tiles.items())
            row = [_branch(player, position, choice.move, *each) for each in in_time]
            if len(row) == len(tiles):
                rows[choice] = row
                budget.report(so_far, sparingly=True)
        for _ in _settle(player, [branch for row in rows.values() for branch in row], budget):
            budget.report(so_far, sparingly=True)
    return so_far()


def _pool(position: Position) -> Counter[str]:
    """The tiles that may be in the bag."""
    if position.bag_size != 1 and len(position.scores) == 2:
        raise SolverError(f"a pre-endgame needs one tile in the bag, not {position.bag_size}")
    tiles = pool(position, "a pre-endgame")
    if position.surplus:
        raise SolverError(f"the position holds more tiles than the game has: {position.surplus}")
    return tiles


def _chosen(player: Player, position: Position, named: Sequence[Move], count: int) -> list[Choice]:
    """The top plays, the moves that were named, and the pass if it is final or all there is."""
    # Room for the pass and each one-tile exchange, which are then left out.
    ranked = player.rank(position, limit=count + len(position.rack) + 1)
    plays = [choice for choice in ranked if isinstance(choice.move, Play)][:count]
    must_pass = not plays or after(supposing(position, position.unseen[:1]), Pass()).is_over
    return joined(player, position, plays, [*named, *[Pass()] * must_pass])


def _branch(player: Player, position: Position, move: Move, tile: str, copies: int) -> _Branch:
    """Follow a move until the bag is empty or the game is over, and take a first look."""
    state = after(supposing(position, [tile]), move)
    is_forced = isinstance(move, Play) or state.is_over
    if not is_forced:
        # The other player cannot see the bag either, so no search can prove their reply.
        reply = player.best_move(state.position)
        state = after(state, reply if isinstance(reply, Play) else Pass())
    if state.bag.tiles or state.is_over:
        lead = (state if state.is_over else ended(state)).lead
        return _Branch(copies, state, is_forced, (lead > 0) - (lead < 0), is_settled=True)
    return _Branch(copies, state, is_forced, *_search(player, state, Budget(seconds=0)))


def _search(player: Player, state: State, budget: Budget) -> tuple[int, bool]:
    """The result of an endgame for the first player, and whether it is proven."""
    position, side = state.position, -1 if state.turn else 1
    can_draw, is_proven = reaches(player, position, -side * state.lead, budget)
    if not (can_draw and is_proven):
        return side * (WIN if can_draw else LOSS), is_proven
    can_win, is_proven = reaches(player, position, -side * state.lead + 1, budget)
    return DRAW if is_proven and not can_win else side * WIN, is_proven


def _settle(player: Player, branches: Sequence[_Branch], budget: Budget) -> Iterator[None]:
    """Share out the time evenly, and give what the easy endgames leave to the hard ones."""
    while waiting := [branch for branch in branches if not branch.is_settled]:
        for done, branch in enumerate(waiting):
            if budget.is_spent:
                return
            left = budget.seconds_left
            share = min(left, max(left / (len(waiting) - done), 2 * branch.seconds))
            result, is_proven = _search(player, branch.state, budget.limited(share))
            if is_proven or share > branch.seconds:
                branch.result, branch.is_settled, branch.seconds = result, is_proven, share
            yield


def _result(choice: Choice, branches: Sequence[_Branch]) -> PreEndgameCandidate:
    wins, draws, losses = (
        sum(each.copies for each in branches if each.result == result)
        for result in (WIN, DRAW, LOSS)
    )
    is_exact = all(each.is_settled and each.is_forced for each in branches)
    return PreEndgameCandidate(choice.move, choice.equity, wins, draws, losses, is_exact)


def _guess(position: Position, choice: Choice, tiles: int) -> PreEndgameCandidate:
    """For a move that there was no time to search: the draws, shared out by the score alone."""
    behind = position.scores[1] - position.scores[0] - choice.score
    losses = round(tiles * chance(position.rules, behind, 0))
    return PreEndgameCandidate(choice.move, choice.equity, tiles - losses, 0, losses, False)
