"""The rules of each game, in plain Python. The kernels are tested against these."""

import math
import string
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from itertools import islice, permutations, product
from numbers import Integral
from typing import Any, NamedTuple

from lexicon import Alphabet, FormatError, Lexicon
from lexicon._tables import listable
from lexicon.files import composed
from solver._support.errors import SolverError, check_count, quoted

Feedback = Callable[[Any, Any], Hashable]
History = Sequence[tuple[Any, Any]]
"""Each guess so far, with its reply."""

COLOURS = "1234567890" + string.ascii_uppercase
MAX_CODES = 1_000_000
MAX_PEGS = 32
SAMPLE = 10_000  # words, to tell a list's language by


class Pegs(NamedTuple):
    """A reply of black and white pegs, or of bulls and cows. Its str() is such as "1,2"."""

    exact: int
    misplaced: int

    def __str__(self) -> str:
        return f"{self.exact},{self.misplaced}"


def wordle(guess: Sequence[Hashable], target: Sequence[Hashable]) -> str:
    """A mark for each letter: G in the right place, Y in the wrong place, and a dot for neither."""
    guess, target = _same_length(guess, target)
    unmatched = [t for g, t in zip(guess, target, strict=True) if g != t]
    marks = ""
    for letter, wanted in zip(guess, target, strict=True):
        if letter == wanted:
            marks += "G"
        elif letter in unmatched:
            unmatched.remove(letter)
            marks += "Y"
        else:
            marks += "."
    return marks


def jotto(guess: Sequence[Hashable], target: Sequence[Hashable]) -> int:
    """The number of letters in common. A letter that both words have twice counts twice."""
    return _in_common(*_same_length(guess, target))


def mastermind(guess: Sequence[Hashable], target: Sequence[Hashable]) -> Pegs:
    """How many pegs are in the right place, and how many more are of a right colour."""
    guess, target = _same_length(guess, target)
    exact = sum([g == t for g, t in zip(guess, target, strict=True)])
    return Pegs(exact, _in_common(guess, target) - exact)


def bulls_and_cows(guess: Sequence[Hashable], target: Sequence[Hashable]) -> Pegs:
    """Bulls are in the right place and cows in the wrong one, on digits or on words."""
    return mastermind(guess, target)


BUILT_IN: dict[str, Feedback] = {
    "wordle": wordle,
    "jotto": jotto,
    "mastermind": mastermind,
    "bulls_and_cows": bulls_and_cows,
}


def game_of(feedback: Feedback) -> str | None:
    return next((name for name, known in BUILT_IN.items() if known is feedback), None)


def allowed_in_hard_mode(guess: Sequence[Hashable], history: History) -> bool:
    """Whether a Wordle guess keeps every green in place and uses every letter shown so far."""
    for earlier, reply in history:
        guess, earlier = _same_length(guess, earlier)
        marks = str(reply).upper()
        if len(marks) != len(earlier) or marks.strip("GY."):
            raise SolverError(f"{quoted(reply)} is not {len(earlier)} marks of G, Y or a dot")
        if any(mark == "G" and guess[i] != earlier[i] for i, mark in enumerate(marks)):
            return False
        shown = [earlier[i] for i, mark in enumerate(marks) if mark != "."]
        if _in_common(shown, guess) < len(shown):
            return False
    return True


def jotto_words(words: Iterable[str], *, length: int = 5) -> list[str]:
    """The words with no repeated letter. Of anagrams, the last takes the place of the first."""
    fitting = (word for word in items(words, "words") if len(word) == length == len(set(word)))
    return list({frozenset(word): word for word in fitting}.values())


def codes(pegs: int = 4, colours: int = 6, *, repeats: bool = True) -> list[str]:
    """Every code, in order. The colours are 1 to 9, then 0, then A to Z."""
    pegs = check_count("pegs", pegs, 1, MAX_PEGS)
    colours = check_count("colours", colours, 1, len(COLOURS))
    count = colours**pegs if repeats else math.perm(colours, pegs)
    if not count:
        raise SolverError(f"{colours} colours cannot fill {pegs} pegs without repeats")
    if count > MAX_CODES:
        raise SolverError(
            f"{pegs} pegs of {colours} colours make too many codes: the limit is {MAX_CODES:,}"
        )
    used = sorted(COLOURS[:colours])
    rows = product(used, repeat=pegs) if repeats else permutations(used, pegs)
    return ["".join(row) for row in rows]


def tidy(item: Any, among: Collection[Any] = ()) -> Any:
    """A word in upper case, as `lexicon` has it. Anything but text is kept.

    `among` is the tidied words that it is typed for: kir is KİR if they are Turkish.
    """
    if not isinstance(item, str):
        return item
    if item.isascii() and not (among and "i" in item):
        return item.upper()
    word = _upper(item, "" if item in among else _sample(among))
    if among and word not in among and (spelled_out := composed(item.upper())) in among:
        # A list may have STRASSE for straße, but the Turkish KIR is not kir.
        return word if "İ" in word else spelled_out
    return word


def _upper(item: Any, like: str) -> Any:
    try:
        return Alphabet.upper(item, like=like) if isinstance(item, str) else item
    except FormatError as error:
        raise SolverError(str(error)) from None


def _sample(words: Iterable[Any]) -> str:
    """The shortest text that has the case rules of these words."""
    text = " ".join(word for word in islice(words, SAMPLE) if isinstance(word, str))
    return "" if text.isascii() or _upper("i", text) == "I" else "İ"


def listed(source: Iterable[Any], what: str) -> list[Any]:
    if isinstance(source, str | bytes) or not isinstance(source, Iterable):
        raise SolverError(f"the {what} must be a lexicon or a sequence, not {quoted(source)}")
    return list(listable(source) if isinstance(source, Lexicon) else map(_with_ints, source))


def _with_ints(item: Any) -> Any:
    """NumPy's integers as Python's, which a tree's file can hold. An enum stays as it is."""
    if isinstance(item, str | int):
        return item
    if type(item) is tuple:
        return tuple(map(_with_ints, item))
    return int(item) if isinstance(item, Integral) else item


def items(source: Iterable[Any], what: str, *, beside: Sequence[Any] = ()) -> list[Any]:
    """Tidied and in order, with no repeats. The words `beside` them are of the same language."""
    given = listed(source, what)
    like = _sample([*given[: SAMPLE // 2], *beside[: SAMPLE // 2]])
    try:
        return list(dict.fromkeys((_upper(w, like) for w in given) if like else map(tidy, given)))
    except TypeError as error:
        raise SolverError(
            f"the {what} must be hashable, as strings and tuples are: {error}"
        ) from None


def _same_length(guess: Any, target: Any) -> tuple[Sequence[Hashable], Sequence[Hashable]]:
    guess, target = tidy(guess), tidy(target)
    try:
        if len(guess) == len(target):
            return guess, target
    except TypeError:
        raise SolverError(f"{quoted(guess)} and {quoted(target)} must be words or tuples") from None
    raise SolverError(f"{quoted(guess)} and {quoted(target)} differ in length")


def _in_common(guess: Sequence[Hashable], target: Sequence[Hashable]) -> int:
    unmatched = list(target)
    for letter in guess:
        if letter in unmatched:
            unmatched.remove(letter)
    return len(target) - len(unmatched)
