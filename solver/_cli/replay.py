"""`tilewright replay`: a recorded game, with its scores checked."""

import click

from lexicon.files import write_atomically
from solver import Record, _json_forms as forms
from solver._cli.shared import new_files, options
from solver._cli.shared.output import counted, note, print_json


@click.command()
@click.argument("path", metavar="FILE")
@click.option(
    "--html", "html_path", metavar="OUT", help="Write a page that steps through the game."
)
@options.rules_option
@new_files.force_option
@options.json_option
def replay(*, path: str, html_path: str | None, rules_name: str, as_json: bool) -> None:
    """Replay a GCG file and check its scores.

    No word list is needed. Without --rules, a file that Tilewright wrote keeps its own rules.
    """
    record = options.load_record(path, rules_name)
    if html_path is not None:
        from solver import render

        inputs = options.input_files(rules_name) | {"the game record": path}
        new_files.check_output("--html", html_path, "a page of a game", inputs)
        write_atomically(html_path, render.html(record))
        note(f"wrote {html_path}")
    if as_json:
        print_json(forms.of_record(record))
    else:
        _draw(record)


def _draw(record: Record) -> None:
    from solver._cli.shared.terminal import Terminal

    terminal, turns = Terminal(), forms.turn_numbers(record)
    plays = sum(event.kind == "play" for event in record.events)
    rows = (
        (
            str(turn) if event.kind in ("play", "exchange", "pass") else "",
            record.players[event.player],
            str(event.rack),
            forms.described(event),
            f"{event.points:+}",
            str(event.total),
        )
        for turn, event in zip(turns, record.events, strict=True)
    )
    headings = ("Turn", "Player", "Rack", "Move", "Points", "Total")
    terminal.table(headings, rows, right=("Turn", "Points", "Total"))
    terminal.line()
    terminal.board(record.board)
    terminal.line()
    scores = zip(record.players, record.final_scores, strict=True)
    terminal.line(", ".join(f"{name} {score}" for name, score in scores), style="bold")
    wrong = len(record.mismatches)
    verdict = counted(wrong, "wrong number") if wrong else "every score is right"
    terminal.line(f"{counted(plays, 'play')} under {record.rules.name} rules: {verdict}.")
    for each in record.mismatches:
        terminal.line(
            f"Turn {turns[each.index]}, {forms.described(record.events[each.index])}: "
            f"the {each.field} should be {each.expected}, not {each.recorded}."
        )
