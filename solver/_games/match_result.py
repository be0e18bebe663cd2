"""The statistics of a match. They are kept as counts, so the order of games cannot matter."""

from array import array
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from functools import partial
from hashlib import blake2b
from math import sqrt
from operator import sub
from typing import Any, NamedTuple

from lexicon._pickles import public
from solver._model.table import Columns, Tabular, as_html, table
from solver._support.errors import SolverError

MOST_LOGGED = 10_000_000
_LOGGED = 4  # numbers for each game
_Z = 1.959964
# Student's t at 97.5%, for the degrees of freedom where the series in `_student` is poor.
_SMALL_T = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764}

# How many pairs had each (number of games, total over those games). A last "pair" may be one game.
_Pairs = Counter[tuple[int, int]]


class Outcome(NamedTuple):
    """One game's scores and bingos, by player."""

    scores: tuple[int, ...]
    bingos: tuple[int, ...]


@public
@dataclass(frozen=True, kw_only=True)
class PlayerResult:
    """How one player did. A tie is half a win in `win_rate`, and intervals are at 95%.

    The spread is the player's score less the opponent's. One pair of games gives it no interval.
    `score_counts` holds (score, number of games), lowest first.
    """

    name: str
    wins: int
    win_rate: float
    win_rate_interval: tuple[float, float]
    mean_spread: float
    mean_spread_interval: tuple[float, float] | None
    min_score: int
    median_score: float
    mean_score: float
    max_score: int
    bingos_per_game: float
    score_counts: tuple[tuple[int, int], ...] = field(repr=False)


class _Logged(Tabular):
    """The log is in a slot, so that it stays out of comparisons, `vars` and JSON. See `Log`."""

    __slots__ = ("_log",)
    _log: Sequence[int]

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_log": getattr(self, "_log", ())}

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            object.__setattr__(self, name, value)


@public
@dataclass(frozen=True, kw_only=True)
class MatchResult(_Logged):
    """The result of `play_match`, with the players in the order given.

    `table` gives a row for each game.
    """

    games: int
    seed: int
    ties: int
    players: tuple[PlayerResult, ...]

    def _columns(self) -> Columns:
        log = getattr(self, "_log", ())
        if len(log) < _LOGGED * self.games:
            raise SolverError(
                f"this result does not hold its games: only play_match keeps them, "
                f"and only up to {MOST_LOGGED:,}"
            )
        games, names = range(self.games), [each.name for each in self.players]

        def logged(place: int) -> list[int]:
            return list(log[place : _LOGGED * self.games : _LOGGED])

        def spreads() -> list[int]:
            return list(map(sub, logged(0), logged(1)))

        return {
            "game": lambda: [game + 1 for game in games],
            "seed": lambda: [derived_seed(self.seed, game // 2) for game in games],
            "first": lambda: [names[game % 2] for game in games],
            "winner": lambda: [names[each < 0] if each else None for each in spreads()],
            "spread": spreads,
            "score_1": partial(logged, 0),
            "score_2": partial(logged, 1),
            "bingos_1": partial(logged, 2),
            "bingos_2": partial(logged, 3),
        }

    def _repr_html_(self) -> str:
        return as_html(table(self.players))


class Log:
    """Each game's scores and bingos. It only grows, so the results so far can all share it."""

    def __init__(self) -> None:
        self._numbers = array("q")

    def add(self, outcomes: Sequence[Outcome]) -> None:
        if len(self._numbers) < _LOGGED * MOST_LOGGED:
            self._numbers.extend(n for each in outcomes for n in (*each.scores, *each.bingos))

    def attached(self, result: MatchResult) -> MatchResult:
        object.__setattr__(result, "_log", self._numbers)
        return result


def derived_seed(seed: int, index: int) -> int:
    """Hashed, so that matches with neighbouring seeds share no games."""
    return int.from_bytes(blake2b(f"{seed:x} {index:x}".encode(), digest_size=8).digest())


class Tally:
    """One player's counts. Its size is bounded by the range of scores, not the number of games."""

    def __init__(self, player: int, name: str) -> None:
        self._player, self._name = player, name
        self._wins = self._bingos = 0
        self._scores: Counter[int] = Counter()
        self._half_wins: _Pairs = Counter()
        self._spreads: _Pairs = Counter()

    def add(self, pair: Sequence[Outcome]) -> None:
        me = self._player
        spreads = [game.scores[me] - game.scores[1 - me] for game in pair]
        wins = sum(spread > 0 for spread in spreads)
        self._wins += wins
        self._bingos += sum(game.bingos[me] for game in pair)
        self._scores.update(game.scores[me] for game in pair)
        self._half_wins[len(pair), 2 * wins + spreads.count(0)] += 1
        self._spreads[len(pair), sum(spreads)] += 1

    def result(self) -> PlayerResult:
        games, counts = self._scores.total(), tuple(sorted(self._scores.items()))
        if not games:  # stopped before the first pair
            zeros: dict[str, Any] = {each.name: 0 for each in fields(PlayerResult)}
            unknown = {
                "win_rate": 0.5,
                "win_rate_interval": (0.0, 1.0),
                "mean_spread_interval": None,
            }
            zeros.update(unknown, name=self._name, score_counts=())
            return PlayerResult(**zeros)
        return PlayerResult(
            name=self._name,
            wins=self._wins,
            win_rate=_mean(self._half_wins) / 2,
            win_rate_interval=_win_rate_interval(self._half_wins),
            mean_spread=_mean(self._spreads),
            mean_spread_interval=_mean_interval(self._spreads),
            min_score=counts[0][0],
            median_score=(_nth(counts, (games - 1) // 2) + _nth(counts, games // 2)) / 2,
            mean_score=sum(score * count for score, count in counts) / games,
            max_score=counts[-1][0],
            bingos_per_game=self._bingos / games,
            score_counts=counts,
        )


def _nth(counts: Sequence[tuple[int, int]], index: int) -> int:
    for score, count in counts:
        index -= count
        if index < 0:
            return score
    raise IndexError(index)


def _sums(pairs: _Pairs) -> tuple[int, int]:
    games = sum(size * count for (size, _), count in pairs.items())
    return games, sum(total * count for (_, total), count in pairs.items())


def _mean(pairs: _Pairs) -> float:
    games, total = _sums(pairs)
    return total / games


def _variance_of_mean(pairs: _Pairs) -> float:
    """The games of a pair share a bag, so only whole pairs are independent."""
    games, whole = _sums(pairs)
    squares = sum(n * (total * games - size * whole) ** 2 for (size, total), n in pairs.items())
    return squares / games**4


def _mean_interval(pairs: _Pairs) -> tuple[float, float] | None:
    count = pairs.total()
    if count < 2:
        return None
    margin = _student(count - 1) * sqrt(_variance_of_mean(pairs) * count / (count - 1))
    return _mean(pairs) - margin, _mean(pairs) + margin


def _student(freedom: int) -> float:
    terms = (
        _Z,
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
    )
    series: float = sum(term / freedom**power for power, term in enumerate(terms))
    return _SMALL_T.get(freedom, series)


def _win_rate_interval(half_wins: _Pairs) -> tuple[float, float]:
    """Wilson's interval, for the number of independent games that the pairs are worth."""
    # With one more pair won and one lost, a run of equal pairs does not pass for certainty.
    padded = half_wins + Counter({(2, 0): 1, (2, 4): 1})
    share = _mean(padded) / 2
    worth = share * (1 - share) / (_variance_of_mean(padded) / 4)
    worth *= half_wins.total() / padded.total()
    rate, pull = _mean(half_wins) / 2, _Z**2 / worth
    centre = (rate + pull / 2) / (1 + pull)
    margin = sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return max(0.0, min(rate, centre - margin)), min(1.0, max(rate, centre + margin))
