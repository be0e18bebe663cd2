"""Matches: many games between two strategies, in pairs that share a bag."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexicon import Lexicon
from lexicon._pickles import public
from lexicon.files import write_atomically
from solver._games.game import Game
from solver._games.match_result import MatchResult, Outcome, Tally
from solver._model.move import Play
from solver._model.rules import Rules
from solver._solver import Solver, player_of
from solver._support.errors import SolverError, check_seed, quoted

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from solver.strategies import Strategy

_MOST_GAMES = 10**12
_MOST_PAIRS_A_CHUNK = 50
_FEWEST_CHUNKS = 100


@public
def play_match(
    words: Lexicon | Solver,
    rules: Rules | None,
    players: Iterable[str | Strategy],
    *,
    games: int,
    seed: int,
    seconds: float | None = None,
    executor: Executor | None = None,
    gcg_dir: str | os.PathLike[str] | None = None,
    progress: Callable[[MatchResult], object] | None = None,
) -> MatchResult:
    """Play two strategies against each other, each bag twice with the seats swapped.

    A player is a strategy, a built-in one's name or "module:function". The result is the same on
    any `executor`, unless "expert" plays: it thinks on one thread for up to `seconds` a move.
    `progress` gets the result so far after each chunk of games.
    """
    from solver._support.workers import run_chunks

    if type(games) is not int or not 1 <= games <= _MOST_GAMES:
        raise SolverError(f"games must be from 1 to {_MOST_GAMES:,}, not {quoted(games)}")
    check_seed(seed)
    both = _checked_players(players)
    solver = Game(words, rules, seed=seed).solver
    match = _Match(solver, both, _names(both), seed, seconds, os.getcwd(), gcg_dir is not None)
    match.load_players()
    if gcg_dir is not None:
        os.makedirs(gcg_dir, exist_ok=True)
        _check_names_are_free(gcg_dir, games)

    size = 2 * min(max(games // (2 * _FEWEST_CHUNKS), 1), _MOST_PAIRS_A_CHUNK)
    chunks = (range(start, min(start + size, games)) for start in range(0, games, size))
    tallies = [Tally(player, name) for player, name in enumerate(match.names)]
    played = 0

    def so_far() -> MatchResult:
        results = tuple(tally.result() for tally in tallies)
        ties = played - sum(each.wins for each in results)
        return MatchResult(games=played, seed=seed, ties=ties, players=results)

    with closing(run_chunks(match.play_chunk, chunks, executor)) as finished:
        for outcomes, records in finished:
            for number, text in enumerate(records, played + 1):
                write_atomically(os.path.join(gcg_dir or "", _file_name(number, games)), text)
            for start in range(0, len(outcomes), 2):
                for tally in tallies:
                    tally.add(outcomes[start : start + 2])
            played += len(outcomes)
            if progress is not None:
                progress(so_far())
    return so_far()


def _file_name(number: int, games: int) -> str:
    return f"game-{number:0{len(str(games))}}.gcg"


def _check_names_are_free(folder: str | os.PathLike[str], games: int) -> None:
    """A person's saved games have these names too."""
    for name in sorted(os.listdir(folder)):
        digits = name.removeprefix("game-").removesuffix(".gcg")
        number = int(digits) if digits.isdecimal() else 0
        if 0 < number <= games and name == _file_name(number, games):
            path = os.path.join(folder, name)
            raise SolverError(f"the match would overwrite {path}: choose another folder")


@dataclass(frozen=True)
class _Match:
    """All that a worker needs to play any game of a match."""

    solver: Solver
    players: tuple[str | Strategy, ...]
    names: tuple[str, ...]
    seed: int
    seconds: float | None
    folder: str
    keeps_records: bool

    def load_players(self) -> None:
        """Import the user's modules, or say why not."""
        from solver import strategies

        for player in self.players:
            if isinstance(player, str):
                if ":" in player and self.folder not in sys.path:
                    # Last, so that a stray file in the folder cannot hide an installed module.
                    sys.path.append(self.folder)
                strategies.named(player, self.solver, seconds=self.seconds)

    def play_chunk(self, numbers: range) -> tuple[list[Outcome], list[str]]:
        """The outcomes of those games, and their GCG if it is wanted."""
        self.load_players()
        outcomes, records = [], []
        for number in numbers:
            pair, is_swapped = divmod(number, 2)
            seats = slice(None, None, -1 if is_swapped else 1)
            (scores, bingos), record = _play_game(
                self.solver,
                self.players[seats],
                self.names[seats],
                seed=_derived_seed(self.seed, pair),
                seconds=self.seconds,
                keep_record=self.keeps_records,
            )
            outcomes.append(Outcome(scores[seats], bingos[seats]))
            if record is not None:
                records.append(record)
        return outcomes, records


def _play_game(
    solver: Solver,
    players: Sequence[str | Strategy],
    names: Sequence[str],
    *,
    seed: int,
    keep_record: bool,
    seconds: float | None = None,
) -> tuple[Outcome, str | None]:
    """One game's scores and bingos in seating order, and its GCG if it is wanted."""
    from solver import strategies

    if (
        not keep_record
        and player_of(solver).is_compiled
        and all(p in ("equity", "greedy") for p in players)
    ):
        from solver._kernels.player import play_game

        first, second = (player_of(solver).leaves.table if p == "equity" else None for p in players)
        scores, counts = zip(
            *play_game(player_of(solver).compiled.indexed, first, second, seed), strict=True
        )
        return Outcome(scores, counts), None
    game, bingos = Game(solver, players=names, seed=seed), [0] * len(players)
    seated = [
        strategies.named(p, solver, seed=_derived_seed(seed, seat), seconds=seconds, jobs=1)
        if isinstance(p, str)
        else p
        for seat, p in enumerate(players)
    ]
    while not game.is_over:
        seat = game.turn
        move = _take_turn(game, seated[seat])
        bingos[seat] += isinstance(move, Play) and move.is_bingo
    return Outcome(game.scores, tuple(bingos)), _gcg(game) if keep_record else None


def _take_turn(game: Game, strategy: Strategy) -> object:
    fault = "failed"
    try:
        move = strategy(game.position)
        fault = "made an illegal move"
        return game.play(move)
    except (Exception, SystemExit) as error:  # the user's function may fail in any way
        cause = error if isinstance(error, SolverError) else f"{type(error).__name__}: {error}"
        raise SolverError(
            f"{game.players[game.turn]} {fault} on turn {len(game.moves) + 1} "
            f"of the game with seed {game.seed}: {cause}"
        ) from error


def _gcg(game: Game) -> str:
    from solver import gcg

    return gcg.dumps(game.record)


def _derived_seed(seed: int, index: int) -> int:
    """Hashed, so that matches with neighbouring seeds share no games."""
    from hashlib import blake2b

    return int.from_bytes(blake2b(f"{seed:x} {index:x}".encode(), digest_size=8).digest())


def _checked_players(players: Iterable[str | Strategy]) -> tuple[str | Strategy, ...]:
    both = () if isinstance(players, str) or not isinstance(players, Iterable) else tuple(players)
    if len(both) != 2 or not all(isinstance(p, str) or callable(p) for p in both):
        raise SolverError(f"a match needs two strategies or their names, not {quoted(players)}")
    return both


def _names(players: Sequence[str | Strategy]) -> tuple[str, ...]:
    first, second = (
        p if isinstance(p, str) else getattr(p, "__name__", type(p).__name__) for p in players
    )
    return (f"{first} 1", f"{second} 2") if first == second else (first, second)
