"""`tilewright record`: keeping the score of a game that is played elsewhere."""

import os
import sys
from contextlib import nullcontext, redirect_stdout
from dataclasses import replace

import click

from solver import Play, Record, SolverError, _json_forms as forms, gcg
from solver._cli.shared import options, word_lists
from solver._cli.shared.output import counted, grouped, note as tell, print_json
from solver._cli.shared.terminal import Terminal, typed_lines
from solver._front import slips
from solver._front.scoring import line_as_meant, undone

_LOOKED_AT = 1 << 22  # more than any record
HELP = (
    ("8H WORD, H8 WORD", "A play across or down. In 8H WoRD, the O is a blank."),
    ("exchange ABC, exchange 3, pass", "A turn without a play."),
    ("withdrawn", "The last play was challenged off."),
    ("+5", "The last play earned a challenge bonus."),
    ("(ABC/DEF)", "The tiles left on the racks, if they cannot be worked out."),
    ("rack TILES", "The rack for the next move."),
    ("note TEXT", "One more note on the last turn."),
    ("undo", "Take back the last turn, or its challenge's result."),
    ("quit", "Stop. Every line is already saved."),
)


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("path", metavar="FILE")
@click.argument("words", metavar="[MOVE]", nargs=-1)
@click.option("--rack", metavar="TILES", help="The mover's tiles, or those that are known.")
@click.option("--note", metavar="TEXT", help="A note on the move, or else on the last turn.")
@click.option("--turn", type=int, metavar="N", help="Correct turn N, and score the rest again.")
@click.option("--undo", is_flag=True, help="Take back the last turn, or its challenge's result.")
@click.option("--players", metavar="A,B", help="The names for a new file, in order of play.")
@options.rules_option
@word_lists.lexicon_option
@options.json_option
def record(
    *,
    path: str,
    words: tuple[str, ...],
    rack: str | None,
    note: str | None,
    turn: int | None,
    undo: bool,
    players: str | None,
    rules_name: str,
    lexicon_path: str | None,
    as_json: bool,
) -> None:
    """Keep the score of a game in a GCG file, move by move.

    It adds MOVE, such as 8D WORD, exchange 3, pass, withdrawn or +5, and works out the score.
    With no move and nothing to change, it asks for one move after another.
    """
    for word in (path, *words):
        if word.startswith("--") and word != "--":
            raise click.NoSuchOption(word)
    move = " ".join(words) or None
    if undo and (move, rack, note, turn) != (None,) * 4:
        raise click.UsageError("give --undo alone")
    scorer = _Scorer(path, players, rules_name, lexicon_path)
    with redirect_stdout(sys.stderr) if as_json else nullcontext():
        if undo:
            scorer.undo()
        elif turn is not None or (move is None and note is not None):
            scorer.correct(turn, move, rack, note)
        elif move is not None:
            scorer.add(move, rack, note)
        else:
            scorer.ask(rack)
    if as_json:
        position = scorer.record.position(len(scorer.record.turns) + 1)
        more = {"events": forms.of_events(scorer.record), "is_over": scorer.record.is_over}
        print_json(forms.of_position(position) | forms.of_record(scorer.record) | more)


class _Scorer:
    """Saves and shows the record at each change."""

    def __init__(self, path: str, players: str | None, rules: str, source: str | None) -> None:
        if path == "-":
            raise click.UsageError("a record is kept in a file: give its name")
        self._path, self._terminal = path, Terminal()
        self._saved = self._on_disk()
        names = tuple(" ".join(name.split()) for name in (players or "").split(","))
        if self._saved:
            self.record = options.load_record(path, rules)
            if players is not None and names != self.record.players:
                raise click.UsageError(f"{path} is a game already: --players is for a new file")
        elif players is not None and not all(names):
            raise click.UsageError("--players takes two to four names, as in Ann,Bob")
        else:
            names = names if players else ("Player 1", "Player 2")
            self.record = Record(rules=options.load_rules(rules), players=names)
        self._word_list = word_lists.for_rules(source, self.record.rules, hint=self.record.lexicon)
        self._referee = self._word_list.referee(self.record.rules)
        if not self._saved and (name := self._word_list.words.name):
            self.record = replace(self.record, pragmas=(("lexicon", name),))

    def add(self, text: str, rack: str | None, note: str | None) -> None:
        before, move = self.record, line_as_meant(text, self.record, rack)
        self._keep(before.after(move, rack=rack, note=note))
        remarks = [*slips.in_rack(before, self.record)] if rack is None else []
        if isinstance(move, Play):
            remarks += slips.in_play(move, self._referee, self._word_list)
        for remark in remarks:
            tell(remark)

    def correct(
        self, turn: int | None, text: str | None, rack: str | None, note: str | None
    ) -> None:
        """With no turn it is the last, and a note joins those that it has."""
        turns = self.record.turns
        if turn is None and note and turns:
            note = "\n".join([*turns[-1].notes, note])
        turn = len(turns) if turn is None else turn
        move = text and line_as_meant(text, self.record.before(turn), rack)
        self._keep(self.record.corrected(turn, move, rack=rack, note=note))

    def undo(self) -> None:
        self._keep(undone(self.record))

    def ask(self, rack: str | None) -> None:
        if sys.stdin is None:
            raise click.UsageError("standard input is closed, so no move can be typed")
        if self._saved:
            self._show()
        else:
            self._keep(self.record)
        self._terminal.line("Type each move as it is made, or help.")
        for text in typed_lines():
            command, _, rest = text.partition(" ")
            try:
                match command.lower():
                    case "":
                        pass
                    case "help" | "?":
                        self._terminal.table(("Type", "For"), HELP)
                    case "rack":
                        rack = rest
                    case "note":
                        self.correct(None, None, None, rest)
                    case "undo":
                        self.undo()
                    case _:
                        self.add(text, rack, None)
                        rack = None
            except SolverError as error:
                if not sys.stdin.isatty():  # The next move would go to the wrong player.
                    raise
                self._terminal.line(f"{error}. Nothing was recorded.")

    def _on_disk(self) -> bytes:
        if not os.path.isfile(self._path):
            return b""
        with open(self._path, "rb") as file:
            return file.read(_LOOKED_AT)

    def _keep(self, changed: Record) -> None:
        if self._on_disk() != self._saved:
            raise click.UsageError(f"{self._path} was changed by another program, so it was left")
        gcg.dump(changed, self._path)
        self.record, self._saved = changed, self._on_disk()
        self._show()

    def _show(self) -> None:
        record, line = self.record, self._terminal.line
        position, events = record.position(len(record.turns) + 1), record.events
        self._terminal.board(record.board, marked=events[-1].move if events else None)
        line()
        for event in events[-2:]:
            line(f"{record.players[event.player]}: {forms.described(event)}, {event.points:+}")
        scores = zip(record.players, record.final_scores, strict=True)
        standing = ", ".join(f"{name} {score}" for name, score in scores)
        if record.is_over:
            line(f"Game over. {standing}.", style="bold")
            for remark in slips.in_ending(record):
                tell(remark)
            return
        bag = counted(position.bag_size, "tile")
        line(f"{standing}. {bag} in the bag. {record.players[record.mover]} to move.", style="bold")
        line(f"Unseen {grouped(position.unseen)}", style="dim")
