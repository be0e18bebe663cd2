"""The words or codes that an assistant has in play, and those that it may suggest."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from solver._support.errors import SolverError, check_count, quoted
from solver.guessing._feedback import Feedback, codes, game_of, items, tidy
from solver.guessing._puzzle import Puzzle
from solver.guessing._weights import Weights

USUAL_LENGTH = 5
LONGEST_WORD = 64


@dataclass(frozen=True)
class Words:
    """`probes` are worth guessing even if they cannot win. A game may refuse the `doubtful`.

    The `hidden` are slurs. They are counted when they fit, but not shown.
    """

    puzzle: Puzzle
    probes: Sequence[Any]
    doubtful: frozenset[Any]
    hidden: frozenset[Any]

    @classmethod
    def of(
        cls,
        targets: list[Any] | None,
        guesses: list[Any] | None,
        exclude: list[Any],
        feedback: Feedback,
        mode: str,
        weights: Weights | None,
        length: int | None,
        show_slurs: bool,
    ) -> "Words":
        game, doubtful, hidden = game_of(feedback), frozenset[Any](), frozenset[Any]()
        if length is not None and (targets is not None or game not in ("wordle", "jotto")):
            raise SolverError("length is for the bundled words, which are for Wordle and Jotto")
        if targets is None and game in ("wordle", "jotto"):
            from solver.guessing._assistant.english import UNLIKELY, vocabulary

            length = check_count(
                "length", USUAL_LENGTH if length is None else length, 1, LONGEST_WORD
            )
            known, familiar, doubtful, hidden = vocabulary(length, repeats=game == "wordle")
            if not known:
                raise SolverError(f"the bundled lists have no such word of length {length}")
            if show_slurs:
                doubtful, hidden = doubtful | hidden, frozenset()
            probes = familiar if guesses is None else items(guesses, "guesses")
            known |= {word: UNLIKELY for word in probes if word not in known}
            weights = known if weights is None else weights
            targets, guesses = list(known), probes
            doubtful, hidden = doubtful.difference(probes), hidden.difference(probes)
        else:
            if targets is None and game is None:
                raise SolverError("give the targets for your own feedback function")
            if targets is None:
                targets = codes(4, 6) if game == "mastermind" else codes(4, 10, repeats=False)
            probes = None
        targets, guesses = _without(exclude, targets, guesses or [])
        puzzle = Puzzle.of(targets, guesses, feedback, mode, weights)
        return cls(puzzle, puzzle.guesses if probes is None else guesses, doubtful, hidden)

    def checked(self, typed: Any) -> Any:
        """A guess need not be listed, since the game has taken it."""
        if not isinstance(typed, Hashable):
            raise SolverError(f"a guess must be hashable, as a tuple is, not {quoted(typed)}")
        puzzle = self.puzzle
        guess, example = tidy(typed, puzzle.allowed), puzzle.targets[0]
        if guess in puzzle.allowed or not game_of(puzzle.feedback):
            return guess
        is_word = isinstance(example, str) and example.isalpha()
        if not isinstance(guess, type(example)) or (is_word and not guess.isalpha()):
            kind = "word" if is_word else "code"
            raise SolverError(f"{quoted(typed)} is not a {kind}: give a guess, then its reply")
        if len(guess) != len(example):
            name, unit = (guess[:50], "letter") if is_word else (quoted(guess), "place")
            count = f"{len(guess)} {unit}{'s' * (len(guess) != 1)}"
            raise SolverError(f"{name} has {count}, but the targets have {len(example)}")
        if puzzle.kind == "pegs" and not is_word:
            colours = "".join(sorted(set("".join(puzzle.guesses))))
            if not set(guess) <= set(colours):
                raise SolverError(f"{quoted(guess)} is not made of {colours}, as the codes are")
        return guess


def _without(exclude: list[Any], targets: list[Any], guesses: list[Any]) -> list[list[Any]]:
    if not exclude:
        return [targets, guesses]
    struck = set(items(exclude, "words to exclude", beside=targets))
    lists = items(targets, "targets", beside=guesses), items(guesses, "guesses", beside=targets)
    return [[word for word in words if word not in struck] for words in lists]
