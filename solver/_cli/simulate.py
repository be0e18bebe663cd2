"""`tilewright simulate`: how the best moves fare over the next turns."""

from __future__ import annotations

import dataclasses
import time
from math import isfinite
from typing import TYPE_CHECKING

import click

from solver import Position, Rack, cgp
from solver._cli.shared import options
from solver._cli.shared.errors import INTERRUPTED
from solver._cli.shared.output import counted, move_json, note, print_json
from solver._cli.shared.progress import progress_line

if TYPE_CHECKING:
    from solver import Candidate, Simulation

DEFAULT_ITERATIONS = 1000
Z_95 = 1.96


@click.command()
@options.position_options
@click.option(
    "--move",
    "moves",
    multiple=True,
    metavar="MOVE",
    help="Also try this move, such as '8D WORD', -QV or pass. Repeat it for more.",
)
@click.option(
    "--other-rack",
    metavar="TILES",
    help="Tiles known to be on the other rack. A CGP's second rack is not used.",
)
@click.option(
    "--iterations",
    type=int,
    metavar="N",
    help=f"How many deals to try. Default: {DEFAULT_ITERATIONS:,}, or no limit with --seconds.",
)
@click.option("--seconds", type=float, metavar="S", help="Stop after this long.")
@click.option(
    "--plies", default=2, show_default=True, metavar="N", help="Turns to play after each move."
)
@click.option(
    "--candidates",
    default=10,
    show_default=True,
    metavar="N",
    help="How many of the top moves by equity to try. The best exchange is added.",
)
@click.option("--seed", type=int, metavar="N", help="The same seed makes the same deals.")
@click.option("--jobs", type=int, metavar="J", help="How many threads to use. Default: all cores.")
@options.rules_option
@options.lexicon_option
@options.leaves_option
@options.json_option
def simulate(
    *,
    rack_text: str | None,
    cgp_text: str | None,
    board_path: str | None,
    gcg_path: str | None,
    turn: int | None,
    moves: tuple[str, ...],
    other_rack: str | None,
    iterations: int | None,
    seconds: float | None,
    plies: int,
    candidates: int,
    seed: int | None,
    jobs: int | None,
    rules_name: str,
    lexicon_path: str | None,
    leaves_path: str | None,
    as_json: bool,
) -> None:
    """Rank the best moves by their chance of winning.

    Each is played out on the same random deals of the unseen tiles. The scores come from --cgp or
    --gcg, and are otherwise level. Ctrl-C shows the results so far.
    """
    given = options.load_position(
        options.load_rules(rules_name),
        rack_text=rack_text,
        cgp_text=cgp_text,
        board_path=board_path,
        gcg_path=gcg_path,
        turn=turn,
    )
    if len(given.scores) != 2:
        raise click.UsageError(f"simulation needs two players, not {len(given.scores)}")
    known = Rack.parse(other_rack or "", given.rules)
    position = dataclasses.replace(given, other_racks=(known,))
    solver = options.load_solver(position.rules, lexicon_path, leaves_path, uses_equity=True)
    if iterations is None and seconds is None:
        iterations = DEFAULT_ITERATIONS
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
    options.note_oddities(position)
    if other_rack is None and position.bag_size and (hidden := given.other_racks[0]):
        note(f"the other rack is dealt at random: to use {hidden}, give --other-rack '{hidden}'")
    if not position.bag_size:
        note("the bag is empty, so `tilewright endgame` can give the exact answer")
    if result.was_interrupted:
        note(f"stopped after {counted(result.iterations, 'iteration')}")
    if as_json:
        print_json(_document(position, result, plies))
    else:
        _draw(position, result, plies)
    if result.was_interrupted:
        click.get_current_context().exit(INTERRUPTED)


def _document(position: Position, result: Simulation, plies: int) -> dict[str, object]:
    return {
        "rules": position.rules.name,
        "cgp": cgp.dumps(position),
        "rack": str(position.rack),
        "plies": plies,
        "iterations": result.iterations,
        "interrupted": result.was_interrupted,
        "candidates": [_candidate_json(each, position.rack) for each in result],
    }


def _candidate_json(candidate: Candidate, rack: Rack) -> dict[str, object]:
    heading = move_json(candidate.move, rack)
    names = [field.name for field in dataclasses.fields(candidate) if field.name != "move"]
    figures = {name: getattr(candidate, name) for name in names}
    # One iteration has no error to show, and JSON has no infinity.
    return heading | {name: value if isfinite(value) else None for name, value in figures.items()}


def _draw(position: Position, result: Simulation, plies: int) -> None:
    from solver._cli.shared.terminal import Terminal

    terminal, first = Terminal(), result[0].move
    terminal.board(position.board, marked=first)
    terminal.line()
    ours, theirs = position.scores
    terminal.line(
        f"Rack {position.rack}, score {ours} to {theirs}, "
        f"{counted(position.bag_size, 'tile')} in the bag."
    )
    terminal.line(
        f"{counted(result.iterations, 'iteration')}, {counted(plies, 'turn')} ahead. "
        "Margins are at 95%."
    )
    terminal.line()
    headings = ("#", "Move", "Leave", "Score", "Equity", "Win %", "Spread", "Iterations")
    rows = (
        (
            str(rank),
            str(each),
            str(position.rack.without(each.move)) or "-",
            str(each.move.score),
            f"{each.equity:.1f}",
            f"{100 * each.win_chance:.1f}{_margin(100 * each.win_chance_error)}",
            f"{each.spread:+.1f}{_margin(each.spread_error)}",
            f"{each.iterations:,}",
        )
        for rank, each in enumerate(result, 1)
    )
    terminal.table(headings, rows, right=("#", *headings[3:]))
    if any(each.iterations < result.iterations for each in result):
        terminal.line()
        terminal.line("Moves with fewer iterations were dropped early, as clearly behind.")


def _margin(error: float) -> str:
    return f" ±{Z_95 * error:.1f}" if isfinite(error) else ""
