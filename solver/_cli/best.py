"""`tilewright best`: the highest-scoring plays on a board."""

from collections.abc import Sequence

import click

from solver import Play, Position, Solver, cgp
from solver._cli import options
from solver._cli.output import counted, play_json, print_json


@click.command()
@options.rack_option
@options.cgp_option
@options.board_option
@options.gcg_option
@options.turn_option
@options.rules_option
@options.lexicon_option
@click.option(
    "--top",
    type=click.IntRange(min=0),
    default=10,
    show_default=True,
    metavar="N",
    help="How many plays to list. 0 lists them all.",
)
@options.json_option
def best(
    *,
    rack_text: str | None,
    cgp_text: str | None,
    board_path: str | None,
    gcg_path: str | None,
    turn: int | None,
    rules_name: str,
    lexicon_path: str | None,
    top: int,
    as_json: bool,
) -> None:
    """List the highest-scoring plays for a rack.

    The board is empty unless --cgp, --board or --gcg gives one. On a board and in a play, a
    lower-case letter is a blank. 8D starts in row 8, column D and reads across; D8 reads down.
    """
    position = options.load_position(
        options.load_rules(rules_name),
        rack_text=rack_text,
        cgp_text=cgp_text,
        board_path=board_path,
        gcg_path=gcg_path,
        turn=turn,
    )
    solver = Solver(options.load_words(lexicon_path, position.rules), position.rules)
    plays = solver.plays(position.board, position.rack)
    shown = plays[:top] if top else plays
    options.note_oddities(position)
    if as_json:
        print_json(
            {
                "rules": position.rules.name,
                "cgp": cgp.dumps(position),
                "rack": str(position.rack),
                "count": len(plays),
                "plays": [play_json(play, position.rack) for play in shown],
            }
        )
    else:
        _draw(position, shown, len(plays))


def _draw(position: Position, shown: Sequence[Play], count: int) -> None:
    from solver._cli.terminal import Terminal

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
