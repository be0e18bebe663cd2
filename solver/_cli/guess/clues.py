"""Wordle clues as people type them, and what follows from them."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from lexicon import FormatError
from lexicon.files import composed
from solver import SolverError, guessing

# Orange and blue are the squares of Wordle's high-contrast theme.
SPELLINGS = {"G": "G2🟩🟧", "Y": "Y1🟨🟦", ".": ".-_BX0⬛⬜"}
MARKS = {spelling: mark for mark, spellings in SPELLINGS.items() for spelling in spellings}
SQUARES = "🟩🟧🟨🟦⬛⬜"
LEGEND = "G for green, Y for yellow and . for grey"
MOST_CLUES = 100


class Clue(NamedTuple):
    guess: str
    reply: str

    def __str__(self) -> str:
        return f"{self.guess} {self.reply}"

    def fits(self, word: str) -> bool:
        return str(guessing.wordle(self.guess, word)) == self.reply


def read_clues(text: str, among: Collection[str] = ()) -> list[Clue]:
    """Pairs of a guess and its reply, as in `crane G..Y. ghost 🟩⬛⬛🟨⬛`.

    Each guess is spelled like the words `among` which it is made.
    """
    try:
        text = composed(text)
    except FormatError as error:
        raise SolverError(str(error)) from None
    # Phones add a variation selector to grey squares, and turn three dots into an ellipsis.
    text = text.replace("\ufe0f", "").replace("…", "...")
    words = re.findall(rf"[{SQUARES}]+|[^\s,:=;{SQUARES}]+", text)
    if len(words) > 2 * MOST_CLUES:
        raise SolverError(f"that is too many guesses: the limit is {MOST_CLUES}")
    clues = []
    for place in range(0, len(words), 2):
        guess = guessing.tidy(words[place], among)
        if not guess.isalpha():
            raise SolverError(f"{words[place]!r} is not a word: type a guess, then its reply")
        if place + 1 == len(words):
            raise SolverError(f"{guess} needs its reply after it, with {LEGEND}")
        reply = words[place + 1]
        if not set(reply.upper()) <= MARKS.keys():
            raise SolverError(f"{reply!r} is not a reply to {guess}: use {LEGEND}")
        if len(reply) != len(guess):
            raise SolverError(f"{guess} needs {len(guess)} marks, but {reply!r} has {len(reply)}")
        clues.append(Clue(guess, "".join(MARKS[mark] for mark in reply.upper())))
    return clues


def fitting(words: Iterable[str], clues: Sequence[Clue]) -> list[str]:
    """The words that would have given every reply."""
    return [word for word in words if all(clue.fits(word) for clue in clues)]


def suspects(words: Iterable[str], clues: Sequence[Clue]) -> list[int]:
    """The places of the clues to blame when no word fits.

    These are the clues that some word fits all but. If there are none, two or more are wrong, and
    the first that leaves no word is named.
    """
    lone, furthest = set(), 0
    for word in words:
        misses = (place for place, clue in enumerate(clues) if not clue.fits(word))
        first = next(misses)
        furthest = max(furthest, first)
        if next(misses, None) is None:
            lone.add(first)
    return sorted(lone) or [furthest]
