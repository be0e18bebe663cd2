"""One tile in the bag: how each candidate ends, for every tile that it may be."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from lexicon._pickles import public
from solver._analysis.endgame import deadline_after, reaches
from solver._engine.equity import Choice, choice_of
from solver._engine.player import Player
from solver._model.move import Exchange, Move, Pass, Play
from solver._model.position import Position
from solver._model.rack import Rack
from solver._model.turns import after, ended, supposing
from solver._support.errors import IllegalMoveError, SolverError, quoted

MOST_CANDIDATES = 1000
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
class PreEndgame:
    """The candidates, best first. It can be indexed and iterated as they can."""

    candidates: tuple[PreEndgameCandidate, ...]
    was_interrupted: bool = False

    def __iter__(self) -> Iterator[PreEndgameCandidate]:
        return iter(self.candidates)

    def __len__(self) -> int:
        return len(self.candidates)

    def __getitem__(self, index: int) -> PreEndgameCandidate:
        return self.candidates[index]


@dataclass
class _Branch:
    """What follows one candidate with one kind of tile in the bag."""

    copies: int
    position: Position
    sign: int  # 1 if the candidate's player is to move, else -1
    is_forced: bool  # False if the other player's reply had to be guessed
    result: int = DRAW  # for the player to move
    is_settled: bool = False
    seconds: float = 0.0  # the longest search so far


def pre_endgame(
    player: Player,
    position: Position,
    *,
    candidates: int,
    moves: Iterable[Move | str],
    seconds: float | None,
    may_skip: bool = False,
) -> PreEndgame:
    deadline = deadline_after(seconds)
    pool = _pool(position)
    choices = _chosen(player, position, candidates, moves)
    rows: dict[Choice, list[_Branch]] = {}
    was_interrupted = False
    try:
        # Unless `may_skip`, every candidate gets a first look, however short the time.
        longest = 0.0
        for choice in choices:
            start = time.monotonic()
            if may_skip and rows and start + longest >= deadline:
                break
            rows[choice] = [_branch(player, position, choice.move, *each) for each in pool.items()]
            longest = max(longest, time.monotonic() - start)
        _settle(player, [branch for row in rows.values() for branch in row], deadline)
    except KeyboardInterrupt:
        if not rows:
            raise
        was_interrupted = True
    results = [_result(choice, row) for choice, row in rows.items()]
    results.sort(key=lambda each: (each.losses - each.wins, not each.is_exact, -each.equity))
    return PreEndgame(tuple(results), was_interrupted)


def _pool(position: Position) -> Counter[str]:
    """The tiles that may be in the bag."""
    if len(position.scores) != 2:
        raise SolverError(f"a pre-endgame needs two players, not {len(position.scores)}")
    if position.bag_size != 1:
        raise SolverError(f"a pre-endgame needs one tile in the bag, not {position.bag_size}")
    if len(position.rack) < position.rules.rack_size:
        raise SolverError(f"a pre-endgame needs the whole rack, not just {position.rack}")
    unseen, known = Counter(position.unseen), Counter(position.other_racks[0])
    if strays := known - unseen:
        raise SolverError(f"the other rack has {Rack(strays.elements())}, which cannot be unseen")
    if position.surplus:
        raise SolverError(f"the position holds more tiles than the game has: {position.surplus}")
    return unseen - known


def _chosen(
    player: Player, position: Position, count: int, moves: Iterable[Move | str]
) -> list[Choice]:
    """The top plays, the moves that were named, and the pass if it is final or all there is."""
    if type(count) is not int or not 1 <= count <= MOST_CANDIDATES:
        raise SolverError(f"candidates must be from 1 to {MOST_CANDIDATES:,}, not {quoted(count)}")
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        raise SolverError(f"moves must be a list of moves, not {quoted(moves)}")
    named = list(dict.fromkeys(player.check(position.board, m, position.rack) for m in moves))
    if len(named) > MOST_CANDIDATES:
        raise SolverError(f"at most {MOST_CANDIDATES:,} moves can be named, not {len(named):,}")
    for move in named:
        if isinstance(move, Exchange) and not position.can_exchange(len(move.tiles)):
            raise IllegalMoveError(f"the bag holds only 1, too few for {move}")
    # Room for the pass and each one-tile exchange, which are then left out.
    ranked = player.rank(position, limit=count + len(position.rack) + 1)
    plays = [choice for choice in ranked if isinstance(choice.move, Play)][:count]
    if not plays or after(supposing(position, position.unseen[:1]), Pass()).is_over:
        named.append(Pass())
    choices = {choice.move: choice for choice in plays}
    choices |= {m: choice_of(position, m, player.leaves) for m in named if m not in choices}
    return list(choices.values())


def _branch(player: Player, position: Position, move: Move, tile: str, copies: int) -> _Branch:
    """Follow a move until the bag is empty or the game is over, and take a first look."""
    state = after(supposing(position, [tile]), move)
    is_forced = isinstance(move, Play) or state.is_over
    if not is_forced:
        # The other player cannot see the bag either, so no search can prove their reply.
        reply = player.best_move(state.position)
        state = after(state, reply if isinstance(reply, Play) else Pass())
    branch = _Branch(copies, state.position, -1 if state.turn else 1, is_forced)
    if state.bag.tiles or state.is_over:
        lead = branch.sign * (state if state.is_over else ended(state)).lead
        branch.result, branch.is_settled = (lead > 0) - (lead < 0), True
    else:
        branch.result, branch.is_settled = _search(player, branch.position, 0.0)
    return branch


def _search(player: Player, position: Position, deadline: float) -> tuple[int, bool]:
    """The result of an endgame for the player to move, and whether it is proven."""
    deficit = position.scores[1] - position.scores[0]
    can_draw, is_proven = reaches(player, position, deficit, deadline)
    if not can_draw:
        return LOSS, is_proven
    if not is_proven:
        return WIN, False
    can_win, is_proven = reaches(player, position, deficit + 1, deadline)
    return DRAW if is_proven and not can_win else WIN, is_proven


def _settle(player: Player, branches: Sequence[_Branch], deadline: float) -> None:
    """Share out the time evenly, and give what the easy endgames leave to the hard ones."""
    while waiting := [branch for branch in branches if not branch.is_settled]:
        for done, branch in enumerate(waiting):
            start = time.monotonic()
            if start >= deadline:
                return
            share = max((deadline - start) / (len(waiting) - done), 2 * branch.seconds)
            share = min(share, deadline - start)
            result, is_proven = _search(player, branch.position, start + share)
            if is_proven or share > branch.seconds:
                branch.result, branch.is_settled, branch.seconds = result, is_proven, share


def _result(choice: Choice, branches: Sequence[_Branch]) -> PreEndgameCandidate:
    wins, draws, losses = (
        sum(each.copies for each in branches if each.sign * each.result == result)
        for result in (WIN, DRAW, LOSS)
    )
    is_exact = all(each.is_settled and each.is_forced for each in branches)
    return PreEndgameCandidate(choice.move, choice.equity, wins, draws, losses, is_exact)
