"""Tools for authors of lexicon backends. Only `cases` needs Hypothesis, the `testing` extra."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, Literal

from lexicon import Alphabet, Lexicon, build
from lexicon._testing.samples import check_factory, check_strategy, described
from lexicon._testing.shrinking import smallest
from solver._checking.case import Case, brute_force, shrunk
from solver._checking.oracle import Found
from solver._checking.trials import Trial, aimed, default_trials, own_trials
from solver._model.board import Board
from solver._model.move import Placement, Play
from solver._solver import Solver

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

__all__ = ["Case", "cases", "check_same_plays", "move_set"]

_Engine = Literal["compiled", "reference"]
_ENGINES: tuple[_Engine, ...] = ("reference", "compiled")


def cases(alphabet: Alphabet | None = None) -> "SearchStrategy[Case]":
    """A Hypothesis strategy for positions, from one bare row to a crowded board with blanks.

    By default the alphabets vary, and have digraphs and up to 63 letters.
    """
    check_strategy(alphabet)
    from solver._checking.strategies import drawn_cases

    return drawn_cases(
        alphabet, lambda words, rules: Solver(build(words, alphabet=rules.alphabet), rules).plays
    )


def move_set(
    factory: Callable[..., Lexicon], case: Case, *, engine: _Engine = "reference"
) -> frozenset[tuple[str, int]]:
    """Each play that a backend gives, as its notation and its score, such as ("8D WORD", 16).

    The reference engine walks the backend itself. The compiled one reads tables made from it.
    """
    built = factory(list(case.words), alphabet=case.rules.alphabet)
    return frozenset((str(play), play.score) for play in _plays(built, case, engine))


def check_same_plays(
    factory: Callable[..., Lexicon], *, words: Iterable[str] | None = None, seed: int = 0
) -> None:
    """Raise AssertionError, with a smallest case, unless a backend gives brute force's plays.

    `factory(words, alphabet=alphabet)` must return a lexicon of those words, so a backend's class
    will do. Both engines play the same seeded games on it, under random rules, with blanks,
    digraphs and up to 63 letters. `words` takes the place of the default lists; pass a `Lexicon`
    to choose the alphabet too.
    """
    check_factory(factory)
    random = Random(seed)
    for trial in default_trials(random) if words is None else own_trials(words, random):
        try:
            failure = _first_failure(factory, trial)
        except Exception as error:
            raise AssertionError(_explain_error(factory, trial, error)) from error
        if failure:
            raise AssertionError(_explain_plays(factory, *failure))


def _plays(built: Lexicon, case: Case, engine: _Engine) -> Sequence[Play]:
    return Solver(built, case.rules, engine=engine).plays(case.board, case.rack)


def _found(built: Lexicon, case: Case, engine: _Engine) -> list[Found]:
    return sorted(Found(play.placements, play.score) for play in _plays(built, case, engine))


def _first_failure(
    factory: Callable[..., Lexicon], trial: Trial
) -> tuple[Case, _Engine, list[Found]] | None:
    alphabet, words, game = trial
    built = factory(list(words), alphabet=alphabet)
    for positions in aimed(built, words, alphabet), game:
        for case in positions:
            expected = brute_force(case)
            for engine in _ENGINES:
                if (actual := _found(built, case, engine)) != expected:
                    return case, engine, actual
    return None


def _explain_plays(
    factory: Callable[..., Lexicon], case: Case, engine: _Engine, actual: list[Found]
) -> str:
    def found(case: Case) -> list[Found]:
        return _found(factory(list(case.words), alphabet=case.rules.alphabet), case, engine)

    def fails(case: Case) -> bool:
        try:
            return found(case) != brute_force(case)
        except Exception:
            return False  # That is another fault.

    when = ", after other calls on the same lexicon"
    if fails(case):
        case = shrunk(case, fails)
        actual, when = found(case), ""
    expected = brute_force(case)
    return (
        f"the {engine} engine finds other plays than brute force does{when}\n"
        f"missing: {_only_in(expected, actual, case.board)}\n"
        f"extra: {_only_in(actual, expected, case.board)}\n{case}"
    )


def _explain_error(factory: Callable[..., Lexicon], trial: Trial, error: Exception) -> str:
    alphabet, words, game = trial

    def fails(some: list[str]) -> bool:
        fewer = tuple(some)
        try:
            _first_failure(factory, (alphabet, fewer, [replace(c, words=fewer) for c in game]))
        except Exception as again:
            return type(again) is type(error)
        return False

    return f"the backend failed with {error!r}\n{described(smallest(words, fails), alphabet)}"


def _only_in(these: list[Found], those: list[Found], board: Board) -> str:
    """How many plays only `these` has, and the first of them."""
    plays = list((Counter(these) - Counter(those)).elements())
    if not plays:
        return "none"
    tiles, score = plays[0]
    play = Play(tuple(Placement(*tile) for tile in tiles), score, board)
    return f"{len(plays)}, such as {play} for {score}"
