"""`tilewright endgame`: the best line with an empty bag, or the odds with a few tiles in it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from solver import _json_forms as forms
from solver._cli.shared import options, positions
from solver._cli.shared.findings import draw_findings

if TYPE_CHECKING:
    from solver import EndgameResult, PreEndgame

DEFAULT_CANDIDATES = 10
MOST_LISTED = 1000
LARGEST_BAG = 6


@click.command()
@positions.position_options
@click.option(
    "--seconds",
    type=click.FloatRange(min=0),
    metavar="S",
    help="Stop after this long, with the best so far. Default: search until it is proven, unless "
    "a tile is stuck or the bag holds several.",
)
@click.option(
    "--candidates",
    type=int,
    metavar="N",
    help=f"With tiles in the bag: how many moves to list. Default: {DEFAULT_CANDIDATES}.",
)
@click.option(
    "--top",
    type=click.IntRange(1, MOST_LISTED),
    metavar="N",
    help="Give the value of this many first moves.",
)
@positions.move_option
@positions.other_rack_option
@positions.infer_option
@positions.threads_option
@options.json_option
def endgame(
    *,
    seconds: float | None,
    candidates: int | None,
    top: int | None,
    moves: tuple[str, ...],
    jobs: int | None,
    as_json: bool,
    **where: Any,
) -> None:
    """Find the best line of play once the bag is empty.

    The other rack is the unseen tiles. With one to six tiles in the bag, count the wins, draws and
    losses of each move instead. Ctrl-C gives the results so far.
    """
    if not (where["cgp_text"] or where["board_path"] or where["gcg_path"]):
        raise click.UsageError("give the position with --cgp, --gcg or --board")
    if None not in (top, candidates):
        raise click.UsageError("--top and --candidates mean the same: give only one")
    study = positions.load_study(moves=moves, trusts_cgp=True, jobs=jobs, **where)
    position, solver = study.position, study.solver
    if position.bag_size > LARGEST_BAG:
        raise click.UsageError(
            f"the bag holds {position.bag_size} tiles, and an endgame has at most {LARGEST_BAG}: "
            "try `tilewright analyze`"
        )
    count = candidates if top is None else top
    how: dict[str, Any] = {"moves": moves, "seconds": seconds, "jobs": jobs}
    result: EndgameResult | PreEndgame
    if position.bag_size:
        count = DEFAULT_CANDIDATES if count is None else count
        result = solver.pre_endgame(position, candidates=count, inference=study.inference, **how)
        form = forms.of_pre_endgame(position, result)
    else:
        result = solver.endgame(position, top=1 if count is None else count, **how)
        form = forms.of_endgame(position, result)
    study.answer(form if as_json else None, lambda: draw_findings(position, result, named=moves))
