"""The dialogue of `tilewright play`."""

import os
from collections.abc import Sequence
from pathlib import Path

from solver import Event, Exchange, Game, Rack, Record, Solver, SolverError
from solver._cli.shared.game_file import GameFile
from solver._cli.shared.output import counted, grouped
from solver._cli.shared.terminal import Terminal, typed_lines
from solver._front import computer
from solver._front.typed_moves import as_meant
from solver._front.word_list import WordList
from solver.strategies import Strategy

HINTS = 3
HELP = (
    ("8H WORD", "Play across from row 8, column H. Spell the whole word."),
    ("H8 WORD", "Play down from there."),
    ("8h word", "Use a blank only for a letter that you lack."),
    ("8H WoRD", "Use a blank for the O."),
    ("exchange ABC", "Swap those tiles. ? is a blank."),
    ("pass", "Give up this turn."),
    ("challenge", "Challenge the last play, if the game has --challenge."),
    ("hint", "List the best moves, counting the tiles kept."),
    ("undo", "Take back your last move and the reply."),
    ("board", "Draw the board again."),
    ("save [FILE]", "Save now, or under a new name."),
    ("quit", "Save and stop. So does Ctrl-C."),
)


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
        lines = typed_lines()
        try:
            self._reply()
            self._show()
            self._terminal.line(f"Words are judged by {self._word_list}.")
            self._terminal.line("Type 8H WORD to play across, H8 WORD to play down, or help.")
            while not self._game.is_over and (text := next(lines, None)) is not None:
                if self._obey(text):
                    self._reply()
                    self._file.keep()
                    self._show()
        except KeyboardInterrupt:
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
                    self._terminal.line(f"Took back {computer.take_back(self._game)}.")
                    return True
                case ["challenge"]:
                    verdict = "a phony" if self._game.challenge() else "valid"
                    self._terminal.line(f"That play is {verdict}, by {self._word_list}.")
                    return True
                case _:
                    self._play(text)
                    return True
        except SolverError as error:
            judge = f" ({self._word_list})" if getattr(error, "unknown_words", ()) else ""
            self._terminal.line(f"{error}{judge}. It is still your turn.")
        return False

    def _play(self, text: str) -> None:
        board, rack = self._game.board, self._game.racks[0]
        words = board.breakdown(self._game.play(as_meant(text, board, rack))).words
        if sentence := self._word_list.tell_wide_only(each.word for each in words):
            self._terminal.line(f"{sentence}.")

    def _reply(self) -> None:
        try:
            computer.respond(self._game, self._strategy)
        except Exception as error:  # a user's strategy may fail in any way
            raise SolverError(
                f"{self._game.players[1]} failed to move: {type(error).__name__}: {error}"
            ) from error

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
        latest = _latest(game.record)
        last = next(
            (event for event in reversed(latest) if event.move or event.kind == "withdrawn"), None
        )
        line()
        self._terminal.board(game.board, marked=last.move if last else None)
        line()
        for event in latest:
            line(f"{game.players[event.player]}{_told(event)}.")
        standing = ", ".join(f"{n} {s}" for n, s in zip(game.players, game.scores, strict=True))
        if game.is_over:
            result = f"{game.winners[0]} won" if len(game.winners) == 1 else "a tie"
            line(f"Game over: {result}. {standing}.", style="bold")
            return
        line(f"{standing}. {counted(game.bag_size, 'tile')} in the bag.")
        line(f"Unseen {grouped(game.position.unseen)}", style="dim")
        tiles, values = game.racks[0], game.rules.values
        line(f"Rack   {' '.join(f'{Rack([tile])!s:>2}' for tile in tiles)}", style="bold")
        points = (str(values[tile]).rjust(max(2, len(str(Rack([tile]))))) for tile in tiles)
        line(f"Points {' '.join(points)}", style="dim")


def _latest(record: Record) -> Sequence[Event]:
    """The person's last turn, and all since."""
    own = (at for at, event in enumerate(record.events) if event.move and not event.player)
    return record.events[max(own, default=0) :]


def _told(event: Event) -> str:
    match event.kind, event.move:
        case "play", move:
            return f" played {move} for {event.points}"
        case "exchange", Exchange(tiles) if not event.player:
            return f" exchanged {tiles}"
        case "exchange", move:
            return f" exchanged {counted(len(move.spent) if move else event.count, 'tile')}"
        case "pass", _:
            return " lost a turn for a wrong challenge" if event.notes else " passed"
        case "withdrawn", _:
            return " lost that play to a challenge"
        case "challenge", _:
            return f": {event.points:+} for a play that stood its challenge"
    return f": {event.points:+} for {event.tiles} unplayed"
