"""Guesses and histograms for a terminal. Import this only when about to draw: it loads Rich."""

import math
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping

from rich.text import Text

from solver import SolverError, guessing
from solver._cli.shared.output import printable
from solver._cli.shared.terminal import Terminal

SQUARES = {
    "G": "bold color(16) on color(71)",
    "Y": "bold color(16) on color(221)",
    ".": "bold color(231) on color(240)",
}
LONGEST_BAR = 40
FIGURES = ("Bits", "Expected left", "Most left", "Parts")


class Screen(Terminal):
    """A terminal that also draws the guessing games."""

    def clue(self, number: int, guess: str, reply: str) -> None:
        """One row of Wordle. The reply is spelled out too, for those who see no colour."""
        row = Text(f"{number}  ")
        for letter, mark in zip(guess, reply, strict=True):
            row.append(f" {printable(letter)} " if self._has_colour else letter, SQUARES[mark])
        self._console.print(row.append(f"  {reply}"))

    def replies(self, number: int, guess: str, replies: Iterable[str | None]) -> None:
        """One guess on several boards, of which some may be solved."""
        row = Text(f"{number:>2}  {printable(guess)} ")
        for reply in replies:
            row.append(" ")
            for mark in reply or " " * len(guess):
                row.append(mark, SQUARES.get(mark, ""))
        self._console.print(row)

    def ratings(self, ratings: Iterable[guessing.Rating]) -> None:
        rows = [(*_figures(r), "yes" if r.is_target else "no") for r in ratings]
        self.table(("Guess", *FIGURES, "May win"), rows, right=FIGURES)

    def suggestions(self, best: Iterable[guessing.Suggestion]) -> None:
        rows = [(*_figures(s), percent(s.chance) if s.is_target else "no") for s in best]
        self.table(("Guess", *FIGURES, "May win"), rows, right=(*FIGURES, "May win"))

    def histogram(self, counts: Mapping[int, float]) -> None:
        """How many targets take each number of guesses."""
        rows, so_far = [], 0.0
        for guesses in range(1, max(counts) + 1):
            count = counts.get(guesses, 0)
            so_far += count
            # Bars round up and shares round down, so that a rare case never disappears.
            bar = "#" * math.ceil(LONGEST_BAR * count / max(counts.values()))
            share = 1000 * so_far // sum(counts.values()) / 10
            rows.append((str(guesses), f"{count:,}", f"{share:.1f}%", bar))
        headings = ("Guesses", "Targets", "Solved", "")
        self.table(headings, rows, right=headings[:3])

    def typed_lines(self, *, words: Collection[str] = ()) -> Iterator[str]:
        """What is typed at a prompt, until it is quit. QUIT and EXIT may be `words` to guess."""
        if sys.stdin is None:
            raise SolverError("standard input is closed, so nothing can be typed")
        endings = {"QUIT", "EXIT", "Q"}.difference(words)
        try:
            while (text := input("> ").lstrip("\ufeff").strip()).upper() not in endings:
                if text:
                    yield text
        except (EOFError, KeyboardInterrupt):
            self.line()
        except UnicodeDecodeError as error:
            raise SolverError(f"the input is not valid {error.encoding}") from None


def percent(chance: float) -> str:
    """Never rounded to a certainty."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def _figures(rating: guessing.Rating) -> tuple[str, ...]:
    sizes = f"{rating.expected:,.1f}", f"{rating.largest:,}", f"{rating.parts:,}"
    return rating.guess, f"{rating.entropy:.2f}", *sizes
