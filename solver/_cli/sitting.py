"""The dialogue of `tilewright play`."""

import io
import os
import re
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from solver import Exchange, Game, Move, Pass, Play, Rack, Solver, SolverError
from solver._cli.game_file import GameFile
from solver._cli.shared.output import counted
from solver._cli.shared.terminal import Terminal
from solver._cli.shared.word_lists import WordList
from solver.strategies import Strategy

HINTS = 3
HELP = (
    ("8H WORD", "Play across from row 8, column H. Spell the whole word."),
    ("H8 WORD", "Play down from there."),
    ("8h word", "Use a blank only for a letter that you lack."),
    ("8H WoRD", "Use a blank for the O."),
    ("exchange ABC", "Swap those tiles. ? is a blank."),
    ("pass", "Give up this turn."),
    ("hint", "List the best moves, counting the tiles kept."),
    ("undo", "Take back your last move and the reply."),
    ("board", "Draw the board again."),
    ("save [FILE]", "Save now, or under a new name."),
    ("quit", "Save and stop. So does Ctrl-C."),
)
_SQUARE = re.compile(r"\b(?:\d+[A-Z]|[A-Z]\d+)\b")


class Sitting:
    """The person has the first seat, and `strategy` the second. Hints come from `adviser`."""

    def __init__(
        self, game: Game, strategy: Strategy, file: GameFile, adviser: Solver, word_list: WordList
    ) -> None:
        self._game, self._strategy, self._file = game, strategy, file
        self._adviser, self._word_list = adviser, word_list
        self._terminal = Terminal()

    def run(self) -> None:
        """Play until the game ends or the person leaves."""
        if isinstance(sys.stdin, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):
                sys.stdin.reconfigure(errors="replace")
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  (gives `input` arrow keys and history)
        try:
            self._reply()
            self._show()
            self._terminal.line(f"Words are judged by {self._word_list}.")
            self._terminal.line("Type 8H WORD to play across, H8 WORD to play down, or help.")
            while not self._game.is_over:
                text = input("> ").lstrip("\ufeff").strip()
                if text.lower() in ("quit", "exit", "q"):
                    break
                if self._obey(text):
                    self._reply()
                    self._file.keep()
                    self._show()
        except (EOFError, KeyboardInterrupt):
            self._terminal.line()

    def _obey(self, text: str) -> bool:
        """Do what was typed, and tell whether the game changed."""
        try:
            match text.lower().split():
                case []:
                    pass
                case ["help" | "?"]:
                    self._terminal.table(("Type", "To"), HELP)
                case ["hint"]:
                    self._hint()
                case ["board"]:
                    self._show()
                case ["exchange"]:
                    self._terminal.line("Say which tiles, as in: exchange ABC")
                case ["save", *_]:
                    self._save(text[len("save") :].strip().strip("'\""))
                case ["undo"]:
                    self._undo()
                    return True
                case _:
                    self._play(text)
                    return True
        except SolverError as error:
            judge = f" ({self._word_list})" if getattr(error, "unknown_words", ()) else ""
            self._terminal.line(f"{error}{judge}. It is still your turn.")
        return False

    def _play(self, text: str) -> None:
        board = self._game.board
        words = board.breakdown(self._game.play(as_meant(text, self._game))).words
        if sentence := self._word_list.tell_wide_only(each.word for each in words):
            self._terminal.line(f"{sentence}.")

    def _reply(self) -> None:
        game = self._game
        if game.turn == 1 and not game.is_over:
            try:
                game.play(self._strategy(game.position))
            except Exception as error:  # a user's strategy may fail in any way
                raise SolverError(
                    f"{game.players[1]} failed to move: {type(error).__name__}: {error}"
                ) from error

    def _undo(self) -> None:
        move = self._game.undo()
        if self._game.turn == 1:
            move = self._game.undo()
        self._terminal.line(f"Took back {move}.")

    def _hint(self) -> None:
        choices = self._adviser.rank(self._game.position, limit=HINTS)
        rows = ((str(c), str(c.score), f"{c.equity:.1f}", str(c.leave) or "-") for c in choices)
        self._terminal.table(("Move", "Score", "Equity", "Leave"), rows, right=("Score", "Equity"))

    def _save(self, name: str) -> None:
        try:
            if name:
                self._file.save_as(Path(os.path.expanduser(name)))
            else:
                self._file.keep()
        except FileExistsError:
            self._terminal.line(f"Not saved: {name} already exists. Choose another name.")
        except (OSError, ValueError) as error:
            self._terminal.line(f"Not saved: {name}: {getattr(error, 'strerror', error)}.")
        else:
            self._terminal.line(f"Saved in {self._file.path}.")

    def _show(self) -> None:
        game, line = self._game, self._terminal.line
        moves = game.moves
        line()
        last = moves[-1] if moves else None
        self._terminal.board(game.board, marked=last if isinstance(last, Play) else None)
        line()
        for number, move in list(enumerate(moves))[-2:]:
            line(f"{game.players[number % 2]} {_told(move, is_own=number % 2 == 0)}.")
        for event in game.record.events:
            if event.move is None:
                line(f"{game.players[event.player]}: {event.points:+} for {event.tiles} unplayed.")
        standing = ", ".join(f"{n} {s}" for n, s in zip(game.players, game.scores, strict=True))
        if game.is_over:
            result = f"{game.winners[0]} won" if len(game.winners) == 1 else "a tie"
            line(f"Game over: {result}. {standing}.", style="bold")
            return
        line(f"{standing}. {counted(game.bag_size, 'tile')} in the bag.")
        tiles, values = game.racks[0], game.rules.values
        line(f"Rack   {' '.join(f'{Rack([tile])!s:>2}' for tile in tiles)}", style="bold")
        points = (str(values[tile]).rjust(max(2, len(str(Rack([tile]))))) for tile in tiles)
        line(f"Points {' '.join(points)}", style="dim")


def _told(move: Move, *, is_own: bool) -> str:
    if isinstance(move, Pass):
        return "passed"
    if isinstance(move, Exchange):
        return f"exchanged {move.tiles if is_own else counted(len(move.tiles), 'tile')}"
    return f"played {move} for {move.score}"


def as_meant(text: str, game: Game) -> Move:
    """Read a move. A word with no capital spends the fewest blanks, where they cost least."""
    board, move = game.board, game.board.parse(text)
    if not isinstance(move, Play) or not _SQUARE.sub("", text).islower():
        return move
    real = [each._replace(is_blank=False) for each in move.placements]
    rack = Counter(game.position.rack)
    lacking = Counter(each.tile for each in real) - rack
    if lacking.total() > rack["?"]:
        return replace(move, placements=tuple(real))  # Game.play names the missing tiles.
    choices = (
        replace(move, placements=tuple(p._replace(is_blank=p in blanks) for p in real))
        for blanks in combinations(real, lacking.total())
        if Counter(each.tile for each in blanks) == lacking
    )
    return max(choices, key=board.score)
