"""`tilewright simulate`: how the best moves fare over the next turns."""

from __future__ import annotations

import time
from math import isfinite
from typing import Any

import click

from solver import _json_forms as forms
from solver._cli.shared import options, positions
from solver._cli.shared.errors import INTERRUPTED
from solver._cli.shared.output import counted, note, print_json
from solver._cli.shared.progress import progress_line

DEFAULT_ITERATIONS = 1000


@click.command()
@positions.position_options
@positions.move_option
@positions.other_rack_option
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
@options.lexicon_option
@options.leaves_option
@options.json_option
def simulate(
    *,
    moves: tuple[str, ...],
    other_rack: str | None,
    iterations: int | None,
    seconds: float | None,
    plies: int,
    candidates: int,
    seed: int | None,
    jobs: int | None,
    lexicon_path: str | None,
    leaves_path: str | None,
    as_json: bool,
    **where: Any,
) -> None:
    """Rank the best moves by their chance of winning.

    Each is played out on the same random deals of the unseen tiles. The scores come from --cgp or
    --gcg, and are otherwise level. Ctrl-C shows the results so far.
    """
    given = positions.load_position(**where)
    position = positions.as_the_mover_sees(given, other_rack)
    solver = options.load_solver(position.rules, lexicon_path, leaves_path, uses_equity=True)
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
            progress=lambda so_far: show(
                so_far.iterations if iterations else min(int(time.monotonic() - started), limit)
            ),
        )
    positions.note_oddities(position)
    positions.note_hidden_rack(given, position)
    if not position.bag_size:
        note("the bag is empty, so `tilewright endgame` can give the exact answer")
    if result.was_interrupted:
        note(f"stopped after {counted(result.iterations, 'iteration')}")
    if as_json:
        print_json(forms.of_simulation(position, result) | {"plies": plies})
    else:
        from solver._cli.shared.findings import draw_findings

        draw_findings(position, result, plies)
    if result.was_interrupted:
        click.get_current_context().exit(INTERRUPTED)
