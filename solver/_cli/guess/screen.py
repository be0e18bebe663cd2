"""Guesses and histograms for a terminal. Import this only when about to draw: it loads Rich."""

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


class Screen(Terminal):
    """A terminal that also draws the guessing games."""

    def clue(self, number: int, guess: str, reply: str) -> None:
        """One row of Wordle. The reply is spelled out too, for those who see no colour."""
        row = Text(f"{number}  ")
        for letter, mark in zip(guess, reply, strict=True):
            row.append(f" {printable(letter)} " if self._has_colour else letter, SQUARES[mark])
        self._console.print(row.append(f"  {reply}"))

    def ratings(self, ratings: Iterable[guessing.Rating]) -> None:
        figures = ("Bits", "Expected left", "Most left", "Parts")
        rows = [
            (
                *(r.guess, f"{r.entropy:.2f}", f"{r.expected:,.1f}", f"{r.largest:,}"),
                *(f"{r.parts:,}", "yes" if r.is_target else "no"),
            )
            for r in ratings
        ]
        self.table(("Guess", *figures, "May win"), rows, right=figures)

    def histogram(self, counts: Mapping[int, int]) -> None:
        """How many targets take each number of guesses."""
        rows, so_far = [], 0
        for guesses in range(1, max(counts) + 1):
            count = counts.get(guesses, 0)
            so_far += count
            # Bars round up and shares round down, so that a rare case never disappears.
            bar = "#" * -(-LONGEST_BAR * count // max(counts.values()))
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
