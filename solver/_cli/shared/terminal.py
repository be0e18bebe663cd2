"""Boards and tables for a terminal. Import this only when about to draw: it loads Rich."""

import io
import os
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from string import ascii_uppercase

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from solver import Board, Move, Placement, Play, Rules
from solver._cli.shared.output import printable

TILE = "bold color(16) on color(223)"
BLANK = "bold color(124) on color(223)"
NEW_TILE = "bold color(16) on color(118)"
EMPTY = "color(244) on color(236)"
BLOCKED = "color(240) on color(16)"
LETTER_PREMIUMS = {
    2: "color(16) on color(110)",
    3: "color(231) on color(26)",
    4: "color(231) on color(55)",
}
WORD_PREMIUMS = {
    2: "color(16) on color(174)",
    3: "color(231) on color(124)",
    4: "color(231) on color(89)",
}


class Terminal:
    """Standard output. It prints strings as they are, never as Rich markup."""

    def __init__(self) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            # A legacy code page may lack some tiles of the alphabet.
            sys.stdout.reconfigure(errors="backslashreplace")
        # Rich would keep bold under NO_COLOR; without a colour system it writes no escapes at all.
        plain = bool(os.environ.get("NO_COLOR"))
        self._console = Console(color_system=None if plain else "auto", soft_wrap=True)
        self._has_colour = self._console.color_system is not None

    def line(self, text: str = "", *, style: str = "") -> None:
        """Print one line."""
        self._console.print(Text(printable(text), style))

    def table(
        self, headings: Sequence[str], rows: Iterable[Sequence[str]], *, right: Collection[str] = ()
    ) -> None:
        """Print aligned columns. Those whose headings are in `right` align right."""
        lines = [headings, *([printable(cell) for cell in row] for row in rows)]
        widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]

        def aligned(cells: Sequence[str]) -> str:
            padded = []
            for heading, width, cell in zip(headings, widths, cells, strict=True):
                padding = " " * (width - cell_len(cell))
                padded.append(padding + cell if heading in right else cell + padding)
            return "  ".join(padded).rstrip()

        self.line(aligned(headings), style="bold")
        self._console.out("\n".join(map(aligned, lines[1:])), highlight=False)

    def board(self, board: Board, *, marked: Move | None = None) -> None:
        """Draw a board, with the new tiles of `marked` in parentheses."""
        rules = board.rules
        new = {(p.row, p.col): p for p in marked.placements} if isinstance(marked, Play) else {}
        width = max(cell_len(printable(tile)) for tile in rules.alphabet) + 2
        labels = "".join(_centred(label, width) for label in ascii_uppercase[: rules.cols])
        self.line(f"   {labels}".rstrip(), style="dim")
        for row in range(rules.rows):
            line = Text()
            line.append(f"{row + 1:>2} ", "dim")
            for col in range(rules.cols):
                if (row, col) in new:
                    face, style = f"({_face(new[row, col])})", NEW_TILE
                elif (placement := board[row, col]) is not None:
                    face, style = _face(placement), BLANK if placement.is_blank else TILE
                else:
                    face, style = self._empty_square(rules, row, col)
                line.append(_centred(face, width), style)
            if not self._has_colour:
                line.rstrip()
            self._console.print(line)

    def _empty_square(self, rules: Rules, row: int, col: int) -> tuple[str, str]:
        if rules.is_blocked(row, col):
            return "#", BLOCKED
        # Without colour, labels on premium squares would be hard to tell from tiles.
        if self._has_colour:
            if (times := rules.word_multiplier(row, col)) > 1:
                return f"{times}W", WORD_PREMIUMS[times]
            if (times := rules.letter_multiplier(row, col)) > 1:
                return f"{times}L", LETTER_PREMIUMS[times]
        return "*" if (row, col) == rules.start else ".", EMPTY


def typed_lines() -> Iterator[str]:
    """What a person types at a prompt, until they quit."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        with suppress(io.UnsupportedOperation):
            sys.stdin.reconfigure(errors="replace")
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  (gives `input` arrow keys and history)
    try:
        while (text := input("> ").lstrip("\ufeff").strip()).lower() not in ("quit", "exit", "q"):
            yield text
    except EOFError:
        print()


def _face(placement: Placement) -> str:
    return printable(placement.tile.lower() if placement.is_blank else placement.tile)


def _centred(text: str, width: int) -> str:
    spare = width - cell_len(text)
    return " " * (spare // 2) + text + " " * (spare - spare // 2)
