"""Guesses and their replies, in a line that was typed or a grid that was pasted."""

import re
from collections.abc import Iterator

from lexicon import FormatError
from lexicon.files import composed
from solver._support.errors import SolverError
from solver.guessing._assistant.replies import AS_TYPED, LEGEND, MARKS

MOST_CHARACTERS = 100_000
SQUARES = "".join(mark for mark in MARKS if not mark.isascii())
# What a shared result has besides its rows: its title, and counts of the words left.
TITLE = re.compile(r"(?i)\bwordle\s+#?\d[\d,.\s]*(?:🎉\s*)?[\dX]/\d+\*?|\(\d[\d,]*\)")
# Chat programs copy each square as its name.
NAMED_SQUARE = re.compile(r":(?:large_)?(green|orange|yellow|blue|black|white)_(?:large_)?square:")
COLOURS = {
    "green": "🟩",
    "orange": "🟩",
    "yellow": "🟨",
    "blue": "🟨",
    "black": "⬛",
    "white": "⬛",
}


def wordle_turns(text: str, length: int, boards: int) -> Iterator[tuple[str, list[str]]]:
    """Each guess with its replies. Coloured squares may also stand before the words, or after."""
    text = NAMED_SQUARE.sub(lambda found: COLOURS[found[1]], TITLE.sub(" ", _cleaned(text)))
    words = _joined(re.findall(rf"[{SQUARES}]+|[^\s,:=;|{SQUARES}]+", text), length)
    rows = [word for word in words if word[0] in SQUARES]
    if boards == 1 and 2 * len(rows) == len(words):
        guesses = [word for word in words if word[0] not in SQUARES]
        words = [word for pair in zip(guesses, rows, strict=True) for word in pair]
    elif rows and len(rows) == len(words):
        raise SolverError("squares alone do not tell the guesses: type the words too")
    while words:
        count = 1
        while count < min(boards, len(words) - 1) and _is_marks(words[count + 1]):
            count += 1
        if len(words) == 1:
            raise SolverError(f"{words[0].upper()!r:.50} needs its reply after it, with {LEGEND}")
        yield words[0], words[1 : count + 1]
        del words[: count + 1]


def counted_turns(text: str, example: str) -> Iterator[tuple[str, list[str]]]:
    """For replies that are counts. One runs on until something that could be a guess."""
    words = [word.strip(",") for word in re.findall(r"[^\s:=;|]+", _cleaned(text))]
    words = list(filter(None, words))
    while words:
        count = 1
        while count + 1 < len(words) and not _is_like(words[count + 1], example):
            count += 1
        if len(words) == 1:
            raise SolverError(f"{words[0].upper()!r:.50} needs its reply after it")
        yield words[0], [" ".join(words[1 : count + 1])]
        del words[: count + 1]


def _cleaned(text: str) -> str:
    if len(text) > MOST_CHARACTERS:
        raise SolverError(f"that is too much text: the limit is {MOST_CHARACTERS:,} characters")
    try:
        return composed(text).translate(AS_TYPED)
    except FormatError as error:
        raise SolverError(str(error)) from None


def _is_marks(word: str) -> bool:
    return set(word.upper()) <= MARKS.keys()


def _is_like(word: str, example: str) -> bool:
    is_unit = word.upper().removesuffix("S") in ("BULL", "COW", "BLACK", "WHITE")
    return len(word) == len(example) and word.isalnum() and (example.isalpha() or not is_unit)


def _joined(words: list[str], length: int) -> list[str]:
    """Marks that stand apart, as in G . . Y ., are one reply."""
    joined: list[str] = []
    is_open = False
    for word in words:
        is_single = len(word) == 1 and _is_marks(word)
        if is_single and is_open and len(joined[-1]) < length:
            joined[-1] += word
        else:
            joined.append(word)
        is_open = is_single
    return joined
