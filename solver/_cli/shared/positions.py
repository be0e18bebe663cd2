"""The options that describe a position, and what analyses add to it."""

import dataclasses
from collections.abc import Callable

import click

from lexicon.files import decode, read_bytes
from solver import Board, Position, Rack, Rules, cgp
from solver._cli.shared.options import load_record, load_rules, rules_option
from solver._cli.shared.output import counted, note

LARGEST_PIPED_BOARD = 100_000

rack_option = click.option(
    "--rack",
    "rack_text",
    metavar="TILES",
    help="Your tiles, in either case, with ?, _ or * for a blank. Default: the position's.",
)
cgp_option = click.option("--cgp", "cgp_text", metavar="TEXT", help="The position as a CGP line.")
board_option = click.option(
    "--board",
    "board_path",
    metavar="FILE",
    help="The board as a typed grid with . for an empty square. - reads standard input.",
)
gcg_option = click.option(
    "--gcg", "gcg_path", metavar="FILE", help="The position from a game record. See --turn."
)
turn_option = click.option(
    "--turn",
    type=int,
    metavar="N",
    help="With --gcg: the position before turn N, counted from 1. Default: after the last turn.",
)
move_option = click.option(
    "--move",
    "moves",
    multiple=True,
    metavar="MOVE",
    help="Also try this move, such as '8D WORD', -QV or pass. Repeat it for more.",
)
other_rack_option = click.option(
    "--other-rack", metavar="TILES", help="Tiles known to be on the other rack."
)
seed_option = click.option(
    "--seed", type=int, metavar="N", help="The same seed makes the same deals."
)
threads_option = click.option(
    "--jobs", type=int, metavar="J", help="How many threads to use. Default: all cores."
)


def position_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options that `load_position` takes."""
    return rack_option(cgp_option(board_option(gcg_option(turn_option(rules_option(command))))))


def load_position(
    *,
    rules_name: str,
    rack_text: str | None,
    cgp_text: str | None,
    board_path: str | None,
    gcg_path: str | None,
    turn: int | None,
) -> Position:
    """The position that the options describe. A CGP or a GCG may change the rules."""
    rules = load_rules(rules_name)
    if (cgp_text, board_path, gcg_path).count(None) < 2:
        raise click.UsageError("give only one of --gcg, --cgp and --board")
    if turn is not None and gcg_path is None:
        raise click.UsageError("--turn needs a game: give --gcg FILE")
    if gcg_path is not None:
        record = load_record(gcg_path, rules)
        position = record.position(len(record.turns) + 1 if turn is None else turn)
        if rack_text is None and not position.rack:
            raise click.UsageError(
                "the record has no rack at this point: give --rack TILES, "
                f"or --turn N (it has {counted(len(record.turns), 'turn')})"
            )
        if rack_text is None and position.bag_size and len(position.rack) < record.rules.rack_size:
            note(f"the record shows only {position.rack} of this rack: --rack gives all of it")
    elif cgp_text is not None:
        position = cgp.loads(cgp_text, rules)
    else:
        position = Position(_load_board(board_path, rules), Rack())
    if rack_text is not None:
        position = dataclasses.replace(position, rack=Rack.parse(rack_text, position.rules))
    if not position.rack:
        raise click.UsageError("the rack is empty: give your tiles, as in --rack 'AEINRS?'")
    return position


def as_the_mover_sees(position: Position, other_rack: str | None) -> Position:
    """A CGP's second rack is usually hindsight, so only --other-rack makes tiles known."""
    if len(position.scores) != 2:
        return position
    return dataclasses.replace(
        position, other_racks=(Rack.parse(other_rack or "", position.rules),)
    )


def note_hidden_rack(given: Position, used: Position) -> None:
    if given.bag_size and any(given.other_racks) and not any(used.other_racks):
        hidden = given.other_racks[0]
        note(f"the other rack is taken as unknown: to use {hidden}, give --other-rack '{hidden}'")


def note_oddities(position: Position) -> None:
    """Point out what is allowed but is more often a slip in typing the position."""
    if position.surplus:
        note(f"the position holds more tiles than the game has (extra: {position.surplus})")
    placements = position.board.placements
    if placements and all(placement.is_blank for placement in placements):
        note("every tile on the board is in lower case, so each counts as a blank")
    if position.rules.ending.last_turns and position.turns_left is None and not position.bag_size:
        note("both players are taken to have their last turn to come: --gcg knows for sure")


def _load_board(path: str | None, rules: Rules) -> Board:
    if path is None:
        return Board(rules)
    if path != "-":
        return Board.load(path, rules)
    data = read_bytes("-", limit=LARGEST_PIPED_BOARD, what="a board")
    return Board.from_text(decode(data), rules)
