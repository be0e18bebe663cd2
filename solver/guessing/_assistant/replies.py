"""Replies as people type and paste them."""

import re
from collections.abc import Hashable, Sequence
from numbers import Integral
from typing import Any

from solver._support.errors import SolverError, quoted
from solver.guessing._feedback import Feedback, Pegs, game_of, jotto, wordle

# Orange and blue are the squares of Wordle's high-contrast theme.
SPELLINGS = {"G": "G2🟩🟧🟢💚", "Y": "Y1🟨🟦🟡💛", ".": ".-_BX0⬛⬜⚫⚪◼◻🖤🤍"}
MARKS = {spelling: mark for mark, spellings in SPELLINGS.items() for spelling in spellings}
LEGEND = "G for green, Y for yellow and . for grey"
# Phones mend punctuation as it is typed, and add a selector to grey squares.
AS_TYPED = str.maketrans({"…": "...", "—": "--", "–": "--", "\ufe0f": None, "\ufe0e": None})

# Black and white, bulls and cows, or the A and B of Bulls and Cows in much of Asia.
EXACT_FIRST = re.compile(r"\(?(\d\d?)(?:[ ,/+-]+|[AB][A-Z]*[ ,]*)(\d\d?)(?: ?[BCW][A-Z]*)?\)?")
EXACT_LAST = re.compile(r"(\d\d?)[CW][A-Z]*[ ,]*(\d\d?)B[A-Z]*")


def read_reply(reply: Any, guess: Any, feedback: Feedback) -> Hashable:
    """As `feedback` would give it."""
    if not game_of(feedback):
        if not isinstance(reply, Hashable):
            raise SolverError(f"a reply must be hashable, as a tuple is, not {quoted(reply)}")
        return reply
    text = _as_text(reply)
    if feedback is wordle:
        return _marks(text, reply, guess)
    if feedback is jotto:
        if text not in map(str, range(len(guess) + 1)):
            raise _unreadable(reply, guess, f"give the letters in common, from 0 to {len(guess)}")
        return int(text)
    pegs = _pegs(text)
    if pegs is None:
        raise _unreadable(reply, guess, "count those in place, then those misplaced, as in 1,2")
    if sum(pegs) > len(guess):
        raise _unreadable(reply, guess, f"it counts more than {len(guess)} places")
    return pegs


def _as_text(reply: Any) -> str:
    if isinstance(reply, Sequence) and not isinstance(reply, str) and len(reply) < 100:
        return " ".join(_as_text(mark) for mark in reply if isinstance(mark, str | Integral))
    if isinstance(reply, str) or (isinstance(reply, Integral) and 0 <= int(reply) < 100):
        return str(reply).translate(AS_TYPED).strip().upper()
    return "?"


def _marks(text: str, reply: Any, guess: Any) -> str:
    marks = "".join(text.split())
    if not set(marks) <= MARKS.keys():
        raise _unreadable(reply, guess, f"use {LEGEND}")
    if len(marks) != len(guess):
        raise SolverError(f"{guess} needs {len(guess)} marks, but {quoted(reply)} has {len(marks)}")
    return "".join(map(MARKS.__getitem__, marks))


def _pegs(text: str) -> Pegs | None:
    text = re.sub(r"(?<=\d) (?=[A-Z])", "", text)
    if found := EXACT_FIRST.fullmatch(text) or re.fullmatch(r"(\d)(\d)", text):
        return Pegs(int(found[1]), int(found[2]))
    if found := EXACT_LAST.fullmatch(text):
        return Pegs(int(found[2]), int(found[1]))
    if re.fullmatch(r"[BCW⚫⚪. _-]+|0", text):  # A letter for each peg.
        return Pegs(sum(map(text.count, "B⚫")), sum(map(text.count, "CW⚪")))
    return None


def _unreadable(reply: Any, guess: Any, hint: str) -> SolverError:
    return SolverError(f"{quoted(reply)} is not a reply to {guess}: {hint}")
