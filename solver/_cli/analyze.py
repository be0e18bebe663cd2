"""`tilewright analyze`: the best moves, by whichever method suits the position."""

from typing import Any

import click

from solver import Analysis, Position, _json_forms as forms
from solver._cli.shared import options, positions
from solver._cli.shared.errors import INTERRUPTED
from solver._cli.shared.output import note, print_json

METHODS = {
    "simulation": "By simulation, as the bag holds two tiles or more.",
    "pre_endgame": "By searching the endgame after each draw, as the bag holds one tile.",
    "endgame": "By searching to the end of the game, as the bag is empty.",
    "equity": "By equity alone, as looking ahead needs exactly two players.",
}


@click.command()
@positions.position_options
@click.option("--seconds", default=1.0, metavar="S", help="The most time to take.")
@click.option(
    "--candidates",
    default=10,
    metavar="N",
    help="How many of the top moves by equity to try. An endgame tries every move.",
)
@positions.move_option
@positions.other_rack_option
@positions.seed_option
@positions.threads_option
@options.lexicon_option
@options.leaves_option
@options.json_option
def analyze(
    *,
    other_rack: str | None,
    lexicon_path: str | None,
    leaves_path: str | None,
    as_json: bool,
    **where: Any,
) -> None:
    """Find the best move, by the method that suits the position.

    It simulates while the bag has two tiles or more, and searches after that. The scores come
    from the position, and are otherwise level. Ctrl-C shows the results so far.
    """
    how = {name: where.pop(name) for name in ("seconds", "candidates", "moves", "seed", "jobs")}
    given = positions.load_position(**where)
    position = positions.as_the_mover_sees(given, other_rack)
    solver = options.load_solver(position.rules, lexicon_path, leaves_path, uses_equity=True)
    analysis = solver.analyze(position, **how)
    positions.note_oddities(position)
    positions.note_hidden_rack(given, position)
    if as_json:
        print_json(forms.of_analysis(position, analysis))
    else:
        _draw(position, analysis)
    if analysis.was_interrupted:
        note("stopped early: these are the results so far")
        click.get_current_context().exit(INTERRUPTED)


def _draw(position: Position, analysis: Analysis) -> None:
    from solver._cli.shared.findings import draw_findings
    from solver._cli.shared.terminal import Terminal

    terminal = Terminal()
    if analysis.details is None:
        rows = ((str(each), str(each.move.score), f"{each.equity:.1f}") for each in analysis)
        terminal.table(("Move", "Score", "Equity"), rows, right=("Score", "Equity"))
    else:
        draw_findings(position, analysis.details)
    for each in analysis.candidates[1:] if analysis.method == "endgame" else ():
        proof = "proven" if each.is_exact else "not proven"
        terminal.line(f"After {each}, your spread changes by {each.spread:+} ({proof}).")
    terminal.line()
    terminal.line(METHODS[analysis.method])
