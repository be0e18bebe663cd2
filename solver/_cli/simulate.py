"""`tilewright simulate`: how the best moves fare over the next turns."""

from __future__ import annotations

import time
from math import isfinite
from typing import Any

import click

from solver import _json_forms as forms
from solver._cli.shared import options, positions
from solver._cli.shared.errors import INTERRUPTED
from solver._cli.shared.findings import draw_findings
from solver._cli.shared.output import counted, note
from solver._cli.shared.progress import progress_line

DEFAULT_ITERATIONS = 1000


@click.command()
@positions.position_options
@positions.move_option
@positions.other_rack_option
@positions.infer_option
@click.option(
    "--iterations",
    type=int,
    metavar="N",
    help=f"How many deals to try. Default: {DEFAULT_ITERATIONS:,}, or no limit with --seconds.",
)
@click.option("--seconds", type=float, metavar="S", help="Stop after this long.")
@click.option("--plies", default=2, metavar="N", help="Turns to play after each move.")
@click.option(
    "--candidates",
    default=10,
    metavar="N",
    help="How many of the top moves by equity to try. The best exchange is added.",
)
@positions.seed_option
@positions.threads_option
@options.json_option
def simulate(
    *,
    moves: tuple[str, ...],
    iterations: int | None,
    seconds: float | None,
    plies: int,
    candidates: int,
    seed: int | None,
    jobs: int | None,
    as_json: bool,
    **where: Any,
) -> None:
    """Rank the best moves by their chance of winning.

    Each is played out on the same random deals of the unseen tiles. The scores come from the
    position or --scores. Ctrl-C shows the results so far.
    """
    study = positions.load_study(moves=moves, jobs=jobs, **where)
    position, solver = study.position, study.solver
    if iterations is None and seconds is None:
        iterations = DEFAULT_ITERATIONS  # named here so that progress has a total
    started = time.monotonic()
    limit = round(seconds) if seconds is not None and isfinite(seconds) else 0
    with progress_line(iterations or limit, "iterations" if iterations else "seconds") as show:
        result = solver.simulate(
            position,
            iterations=iterations,
            seconds=seconds,
            seed=seed,
            candidates=candidates,
            moves=moves,
            plies=plies,
            jobs=jobs,
            inference=study.inference,
            progress=lambda so_far: show(
                so_far.iterations if iterations else min(int(time.monotonic() - started), limit)
            ),
        )
    if not position.bag_size:
        note("the bag is empty, so `tilewright endgame` can give the exact answer")
    if result.was_interrupted:
        note(f"stopped after {counted(result.iterations, 'iteration')}")
    form = forms.of_simulation(position, result) | {"plies": plies} if as_json else None
    study.answer(form, lambda: draw_findings(position, result, plies))
    if result.was_interrupted:
        click.get_current_context().exit(INTERRUPTED)
