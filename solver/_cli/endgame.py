"""`tilewright endgame`: the best line with an empty bag, or the odds with one tile in it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from solver import _json_forms as forms
from solver._cli.shared import options, positions
from solver._cli.shared.findings import draw_findings

if TYPE_CHECKING:
    from solver import EndgameResult, PreEndgame

DEFAULT_CANDIDATES = 10


@click.command()
@positions.position_options
@click.option(
    "--seconds",
    type=click.FloatRange(min=0),
    metavar="S",
    help="Stop after this long, with the best so far. Default: search until it is proven.",
)
@click.option(
    "--candidates",
    type=int,
    metavar="N",
    help=f"With one tile in the bag: how many top plays to try. Default: {DEFAULT_CANDIDATES}.",
)
@positions.move_option
@positions.other_rack_option
@options.json_option
def endgame(
    *,
    seconds: float | None,
    candidates: int | None,
    moves: tuple[str, ...],
    as_json: bool,
    **where: Any,
) -> None:
    """Find the best line of play once the bag is empty.

    The other rack is the unseen tiles. With one tile in the bag, count the wins, draws and losses
    of each candidate instead. Ctrl-C gives the results so far.
    """
    if not (where["cgp_text"] or where["board_path"] or where["gcg_path"]):
        raise click.UsageError("give the position with --cgp, --gcg or --board")
    study = positions.load_study(moves=moves, trusts_cgp=True, **where)
    position, solver = study.position, study.solver
    if position.bag_size > 1:
        raise click.UsageError(
            f"the bag holds {position.bag_size} tiles, and an endgame has at most 1: "
            "try `tilewright analyze`"
        )
    if not position.bag_size and (moves or candidates is not None):
        raise click.UsageError("--move and --candidates need one tile in the bag, and it is empty")
    result: EndgameResult | PreEndgame
    if position.bag_size:
        count = DEFAULT_CANDIDATES if candidates is None else candidates
        result = solver.pre_endgame(position, candidates=count, moves=moves, seconds=seconds)
        form = forms.of_pre_endgame(position, result)
    else:
        result = solver.endgame(position, seconds=seconds)
        form = forms.of_endgame(position, result)
    study.answer(form if as_json else None, lambda: draw_findings(position, result))
