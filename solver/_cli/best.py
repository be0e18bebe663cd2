"""`tilewright best`: the best plays on a board, by score or by equity."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from solver import Play, Position, _json_forms as forms
from solver._cli.shared import options, positions
from solver._cli.shared.output import counted

if TYPE_CHECKING:
    from solver import Choice


@click.command()
@positions.position_options
@click.option(
    "--by",
    type=click.Choice(["score", "equity"], case_sensitive=False),
    default="score",
    help="Equity adds the value of the tiles kept, and also ranks exchanges and the pass.",
)
@click.option(
    "--top",
    type=click.IntRange(min=0),
    default=10,
    metavar="N",
    help="How many plays to list. 0 lists them all.",
)
@options.json_option
def best(
    *,
    by: str,
    top: int,
    as_json: bool,
    **where: Any,
) -> None:
    """List the best plays for a rack, by score or by equity.

    The board is empty unless --cgp, --board or --gcg gives one. On a board and in a play, a
    lower-case letter is a blank. 8D starts in row 8, column D and reads across; D8 reads down.
    """
    by_equity = by == "equity"
    if where["leaves_path"] is not None and not by_equity:
        raise click.UsageError("--leaves does not change scores: add --by equity")
    study = positions.load_study(uses_equity=by_equity, looks_ahead=False, **where)
    position, solver = study.position, study.solver
    plays = solver.plays(position.board, position.rack)
    if by_equity:
        choices = solver.rank(position, limit=top or None)
        form = forms.of_ranking(position, choices, len(plays)) if as_json else None
        study.answer(form, lambda: _draw_choices(position, choices, len(plays)))
    else:
        shown = plays[:top] if top else plays
        form = forms.of_plays(position, shown, len(plays)) if as_json else None
        study.answer(form, lambda: _draw(position, shown, len(plays)))


def _draw_choices(position: Position, choices: Sequence[Choice], count: int) -> None:
    from solver._cli.shared.terminal import Terminal

    terminal, first = Terminal(), choices[0].move
    terminal.board(position.board, marked=first)
    terminal.line()
    terminal.line(
        f"Rack {position.rack}, {position.rules.name} rules: {counted(count, 'play')}, "
        f"{counted(position.bag_size, 'tile')} in the bag."
    )
    terminal.line()
    rows = (
        (str(rank), str(each), str(each.score), str(each.leave) or "-", f"{each.equity:.1f}")
        for rank, each in enumerate(choices, 1)
    )
    terminal.table(("#", "Move", "Score", "Leave", "Equity"), rows, right=("#", "Score", "Equity"))


def _draw(position: Position, shown: Sequence[Play], count: int) -> None:
    from solver._cli.shared.terminal import Terminal

    terminal = Terminal()
    terminal.board(position.board, marked=shown[0] if shown else None)
    terminal.line()
    heading = f"Rack {position.rack}, {position.rules.name} rules"
    if not shown:
        terminal.line(f"{heading}: no play is possible.")
        return
    terminal.line(f"{heading}: {counted(count, 'play')}. The best is shown in parentheses.")
    terminal.line()
    rows = (
        (
            str(rank),
            str(play),
            str(play.score),
            str(position.rack.without(play)) or "-",
            " ".join(cross.word for cross in position.board.breakdown(play).words[1:]),
        )
        for rank, play in enumerate(shown, 1)
    )
    terminal.table(("#", "Play", "Score", "Leave", "Cross words"), rows, right=("#", "Score"))
