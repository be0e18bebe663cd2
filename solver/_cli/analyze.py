"""`tilewright analyze`: the best moves, by whichever method suits the position."""

from typing import Any

import click

from solver import Analysis, Position, _json_forms as forms
from solver._cli.shared import options, positions
from solver._cli.shared.errors import INTERRUPTED
from solver._cli.shared.findings import draw_findings
from solver._cli.shared.output import note

METHODS = {
    "simulation": "By simulation, as the bag holds seven tiles or more.",
    "pre_endgame": "By searching the end of the game for each draw, as the bag is nearly empty.",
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
    help="How many moves to list. An endgame lists only the best.",
)
@positions.move_option
@positions.other_rack_option
@positions.infer_option
@positions.seed_option
@positions.threads_option
@options.json_option
def analyze(
    *,
    moves: tuple[str, ...],
    as_json: bool,
    **where: Any,
) -> None:
    """Find the best move, by the method that suits the position.

    It simulates while the bag has seven tiles or more, and searches after that. The scores come
    from the position, and are otherwise level. Ctrl-C shows the results so far.
    """
    how = {name: where.pop(name) for name in ("seconds", "candidates", "seed", "jobs")}
    study = positions.load_study(moves=moves, jobs=how["jobs"], **where)
    analysis = study.solver.analyze(study.position, moves=moves, inference=study.inference, **how)
    form = forms.of_analysis(study.position, analysis) if as_json else None
    study.answer(form, lambda: _draw(study.position, analysis))
    if analysis.was_interrupted:
        note("stopped early: these are the results so far")
        click.get_current_context().exit(INTERRUPTED)


def _draw(position: Position, analysis: Analysis) -> None:
    from solver._cli.shared.terminal import Terminal

    terminal = Terminal()
    if analysis.details is None:
        rows = ((str(each), str(each.move.score), f"{each.equity:.1f}") for each in analysis)
        terminal.table(("Move", "Score", "Equity"), rows, right=("Score", "Equity"))
    else:
        draw_findings(position, analysis.details)
    terminal.line()
    terminal.line(METHODS[analysis.method])
