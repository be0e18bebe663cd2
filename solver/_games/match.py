"""Matches: many games between two strategies, in pairs that share a bag."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from threading import Event

from lexicon import Lexicon
from lexicon._pickles import public
from solver import gcg, strategies
from solver._games.game import Game, checked_names
from solver._games.match_result import Log, MatchResult, Outcome, Tally, derived_seed
from solver._model.move import Play
from solver._model.record import Record
from solver._model.rules import Rules
from solver._solver import Solver, player_of
from solver._support.budget import Budget
from solver._support.errors import SolverError, check_count, check_function, check_seed, quoted
from solver._support.plain import plain
from solver._support.workers import run_chunks
from solver.strategies import Strategy

_MOST_GAMES = 10**12
_MOST_PAIRS_A_CHUNK = 50
_FEWEST_CHUNKS = 100


@public
def play_match(
    words: Lexicon | Solver,
    rules: Rules | None,
    players: Iterable[str | Strategy] | Mapping[str, str | Strategy],
    *,
    games: int,
    seed: int,
    seconds: float | None = None,
    executor: Executor | None = None,
    gcg_dir: str | os.PathLike[str] | None = None,
    progress: Callable[[MatchResult], object] | None = None,
    stop: Event | None = None,
    on_game: Callable[[Record], object] | None = None,
) -> MatchResult:
    """Play two strategies against each other, each bag twice with the seats swapped.

    A player is a strategy, a built-in one's name or "module:function"; a dict gives them names.
    The result is the same on any `executor`, unless "expert" plays: it thinks on one thread for up
    to `seconds` a move. `on_game` gets each game's `Record`, in order and on the calling thread.
    `progress` gets the result so far after each chunk of games. Once `stop` is set, the result
    is that of the games that were finished.
    """
    games = check_count("games", games, 1, _MOST_GAMES)
    seed, seconds = check_seed(seed), plain(seconds)
    if isinstance(players, Mapping) and any(players.values()):
        both, names = _checked_players(list(players.values())), _given_names(players)
    else:
        names = _names(both := _checked_players(players))
    if on_game is not None:
        check_function("on_game", on_game)
    solver = Game(words, rules, seed=seed).solver
    budget = Budget(stop=stop, progress=progress)
    keeps_records = gcg_dir is not None or on_game is not None
    match = _Match(solver, both, names, seed, seconds, os.getcwd(), keeps_records, stop)
    match.load_players()
    if gcg_dir is not None:
        os.makedirs(gcg_dir, exist_ok=True)
        _check_names_are_free(gcg_dir, games)

    size = 2 * min(max(games // (2 * _FEWEST_CHUNKS), 1), _MOST_PAIRS_A_CHUNK)
    chunks = (range(start, min(start + size, games)) for start in range(0, games, size))
    tallies = [Tally(player, name) for player, name in enumerate(match.names)]
    played, log = 0, Log()

    def so_far() -> MatchResult:
        results = tuple(tally.result() for tally in tallies)
        ties = played - sum(each.wins for each in results)
        return log.attached(MatchResult(games=played, seed=seed, ties=ties, players=results))

    with closing(run_chunks(match.play_chunk, chunks, executor, budget)) as finished:
        for outcomes, records in finished:
            for number, record in enumerate(records, played + 1):
                if gcg_dir is not None:
                    gcg.dump(record, os.path.join(gcg_dir, _file_name(number, games)))
                if on_game is not None:
                    on_game(record)
            log.add(outcomes)
            for start in range(0, len(outcomes), 2):
                for tally in tallies:
                    tally.add(outcomes[start : start + 2])
            played += len(outcomes)
            budget.report(so_far)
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
    stop: Event | None

    def __getstate__(self) -> dict[str, object]:
        """Another process cannot see the flag, so it finishes its chunk."""
        return vars(self) | {"stop": None}

    def load_players(self) -> None:
        """Import the user's modules, or say why not."""
        for player in self.players:
            if isinstance(player, str):
                if ":" in player and self.folder not in sys.path:
                    # Last, so that a stray file in the folder cannot hide an installed module.
                    sys.path.append(self.folder)
                self._strategy(player, 0)

    def play_chunk(self, numbers: range) -> tuple[list[Outcome], list[Record]]:
        """The outcomes of those games, and their records if those are wanted."""
        self.load_players()
        outcomes: list[Outcome] = []
        records: list[Record] = []
        for number in numbers:
            pair, is_swapped = divmod(number, 2)
            seats = slice(None, None, -1 if is_swapped else 1)
            if not (played := self._play_game(seats, derived_seed(self.seed, pair))):
                whole_pairs = len(outcomes) // 2 * 2
                return outcomes[:whole_pairs], records[:whole_pairs]
            (scores, bingos), game = played
            outcomes.append(Outcome(scores[seats], bingos[seats]))
            if game is not None and self.keeps_records:
                records.append(game.record)
        return outcomes, records

    def _play_game(self, seats: slice, seed: int) -> tuple[Outcome, Game | None] | None:
        """The outcome by seat, and the game unless the kernel played it. None if stopped."""
        solver, player = self.solver, player_of(self.solver)
        seated = [
            self._strategy(each, derived_seed(seed, seat)) if isinstance(each, str) else each
            for seat, each in enumerate(self.players[seats])
        ]
        first, second = (strategies.kernel_twin(each, solver) for each in seated)
        if player.is_compiled and first and second and not self.keeps_records:
            scores, counts = zip(*player.compiled.play_game(*first, *second, seed), strict=True)
            return None if self._is_stopped else (Outcome(scores, counts), None)
        game, bingos = Game(solver, players=self.names[seats], seed=seed), [0, 0]
        while not (game.is_over or self._is_stopped):
            seat = game.turn
            move = _take_turn(game, seated[seat])
            bingos[seat] += isinstance(move, Play) and move.is_bingo
        return None if self._is_stopped else (Outcome(game.scores, tuple(bingos)), game)

    def _strategy(self, name: str, seed: int) -> Strategy:
        return strategies.named(
            name, self.solver, seed=seed, seconds=self.seconds, jobs=1, stop=self.stop
        )

    @property
    def _is_stopped(self) -> bool:
        return self.stop is not None and self.stop.is_set()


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


def _checked_players(players: Iterable[str | Strategy]) -> tuple[str | Strategy, ...]:
    both = () if isinstance(players, str) or not isinstance(players, Iterable) else tuple(players)
    both = tuple(map(plain, both))
    if len(both) != 2 or not all(isinstance(p, str) or callable(p) for p in both):
        raise SolverError(f"a match needs two strategies or their names, not {quoted(players)}")
    return both


def _given_names(players: Iterable[str]) -> tuple[str, ...]:
    names = checked_names(players)
    if len(set(names)) < len(names):
        raise SolverError(f"the players need different names, not {quoted(names)}")
    return names


def _names(players: Sequence[str | Strategy]) -> tuple[str, ...]:
    first, second = (
        p if isinstance(p, str) else getattr(p, "__name__", type(p).__name__) for p in players
    )
    return (f"{first} 1", f"{second} 2") if first == second else (first, second)
