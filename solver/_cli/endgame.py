"""`tilewright endgame`: the best line with an empty bag, or the odds with one tile in it."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import click

from solver import Move, Position, Rack, cgp
from solver._cli.shared import options
from solver._cli.shared.output import note, print_json

if TYPE_CHECKING:
    from solver import EndgameResult, PreEndgame

DEFAULT_CANDIDATES = 10


@click.command()
@options.position_options
@options.rules_option
@options.lexicon_option
@options.leaves_option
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
@click.option(
    "--move",
    "moves",
    multiple=True,
    metavar="MOVE",
    help="With one tile in the bag: also try this move. Can be repeated.",
)
@click.option(
    "--other-rack",
    metavar="TILES",
    help="With one tile in the bag: tiles known to be on the other rack.",
)
@options.json_option
def endgame(
    *,
    rack_text: str | None,
    cgp_text: str | None,
    board_path: str | None,
    gcg_path: str | None,
    turn: int | None,
    rules_name: str,
    lexicon_path: str | None,
    leaves_path: str | None,
    seconds: float | None,
    candidates: int | None,
    moves: tuple[str, ...],
    other_rack: str | None,
    as_json: bool,
) -> None:
    """Find the best line of play once the bag is empty.

    The other rack is the unseen tiles. With one tile in the bag, count the wins, draws and losses
    of each candidate instead. Ctrl-C gives the results so far.
    """
    if cgp_text is None and board_path is None and gcg_path is None:
        raise click.UsageError("give the position with --cgp, --gcg or --board")
    position = options.load_position(
        options.load_rules(rules_name),
        rack_text=rack_text,
        cgp_text=cgp_text,
        board_path=board_path,
        gcg_path=gcg_path,
        turn=turn,
    )
    if other_rack is not None and len(position.scores) == 2:
        position = replace(position, other_racks=(Rack.parse(other_rack, position.rules),))
    if position.bag_size > 1:
        raise click.UsageError(
            f"the bag holds {position.bag_size} tiles, and an endgame has at most 1: "
            "try `tilewright simulate`"
        )
    if not position.bag_size and (moves or candidates is not None):
        raise click.UsageError("--move and --candidates need one tile in the bag, and it is empty")
    solver = options.load_solver(
        position.rules, lexicon_path, leaves_path, uses_equity=position.bag_size == 1
    )
    if position.bag_size:
        count = DEFAULT_CANDIDATES if candidates is None else candidates
        table = solver.pre_endgame(position, candidates=count, moves=moves, seconds=seconds)
        options.note_oddities(position)
        (_print_table if as_json else _draw_table)(position, table)
    else:
        result = solver.endgame(position, seconds=seconds)
        options.note_oddities(position)
        if position.rules.ending.last_turns and position.turns_left is None:
            note("both players are taken to have their last turn to come: --gcg knows for sure")
        (_print_line if as_json else _draw_line)(position, result)


def _heading_json(position: Position) -> dict[str, object]:
    return {
        "rules": position.rules.name,
        "cgp": cgp.dumps(position),
        "rack": str(position.rack),
        "unseen": str(position.unseen),
        "bag_size": position.bag_size,
    }


def _move_json(move: Move) -> dict[str, object]:
    return {"kind": type(move).__name__.lower(), "move": str(move), "score": move.score}


def _print_line(position: Position, result: EndgameResult) -> None:
    moves = [_move_json(move) for move in result.moves]
    line = {"spread": result.spread, "moves": moves, "is_exact": result.is_exact}
    print_json(_heading_json(position) | line)


def _print_table(position: Position, table: PreEndgame) -> None:
    rows = [
        _move_json(each.move)
        | {"equity": each.equity, "wins": each.wins, "draws": each.draws, "losses": each.losses}
        | {"is_exact": each.is_exact}
        for each in table
    ]
    is_exact = all(each.is_exact for each in table)
    print_json(_heading_json(position) | {"candidates": rows, "is_exact": is_exact})


def _draw_line(position: Position, result: EndgameResult) -> None:
    from solver._cli.shared.terminal import Terminal

    terminal, first = Terminal(), result.moves[0]
    terminal.board(position.board, marked=first)
    terminal.line()
    terminal.line(f"Rack {position.rack} against {position.unseen}, {position.rules.name} rules.")
    terminal.line()
    racks, spread, rows = [position.rack, position.unseen], 0, []
    for number, move in enumerate(result.moves):
        side = number % 2
        racks[side] = racks[side].without(move)
        spread += -move.score if side else move.score
        who, leave = ("You", "Opponent")[side], str(racks[side]) or "-"
        rows.append((who, str(move), str(move.score), leave, f"{spread:+}"))
    if spread != result.spread:
        rows.append(("", "(tiles left)", "", "", f"{result.spread:+}"))
    terminal.table(("Player", "Move", "Score", "Leave", "Spread"), rows, right=("Score", "Spread"))
    terminal.line()
    margin = position.scores[0] - position.scores[1] + result.spread
    outcome = f"{'win' if margin > 0 else 'lose'} by {abs(margin)}" if margin else "draw"
    # A typed board has no scores, so it cannot say who wins.
    ending = f", and you {outcome}" if any(position.scores) else ""
    status = "Proven" if result.is_exact else "Not proven, but the best line so far"
    terminal.line(f"{status}: your spread changes by {result.spread:+}{ending}.")


def _draw_table(position: Position, table: PreEndgame) -> None:
    from solver._cli.shared.terminal import Terminal

    terminal, first = Terminal(), table[0].move
    terminal.board(position.board, marked=first)
    terminal.line()
    terminal.line(
        f"Rack {position.rack}, {position.rules.name} rules, score {position.scores[0]} to "
        f"{position.scores[1]}. Unseen: {position.unseen}, with 1 in the bag."
    )
    terminal.line()
    rows = (
        (
            str(rank),
            str(each),
            *map(str, (each.move.score, each.wins, each.draws, each.losses)),
            "yes" if each.is_exact else "no",
        )
        for rank, each in enumerate(table, 1)
    )
    headings = ("#", "Move", "Score", "Wins", "Draws", "Losses", "Proven")
    terminal.table(headings, rows, right=("#", "Score", "Wins", "Draws", "Losses"))
