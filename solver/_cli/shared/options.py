"""Options that commands share, and what their values stand for."""

import dataclasses
import sys
import warnings
from collections.abc import Callable
from pathlib import Path

import click
from click.core import ParameterSource

import lexicon
from lexicon.files import decode
from solver import Board, Position, Rack, Record, Rules, Solver, cgp
from solver._cli.shared.output import counted, note

LARGEST_PIPED_BOARD = 100_000

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of text.")
rules_option = click.option(
    "--rules",
    "rules_name",
    default="scrabble",
    show_default=True,
    metavar="NAME|FILE",
    help=f"A TOML file, or one of: {', '.join(Rules.names())}.",
)
lexicon_option = click.option(
    "--lexicon",
    "lexicon_path",
    envvar="TILEWRIGHT_LEXICON",
    show_envvar=True,
    metavar="FILE",
    help="A word list or a saved lexicon. Default: the bundled English list.",
)
leaves_option = click.option(
    "--leaves",
    "leaves_path",
    metavar="FILE",
    help="Leave values: from `tilewright train`, a KLV2 or a leave,value CSV. Default: built in.",
)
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
thinking_option = click.option(
    "--seconds", type=float, metavar="S", help="The most that expert thinks a move. Default: 1."
)


def position_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options that `load_position` reads."""
    return rack_option(cgp_option(board_option(gcg_option(turn_option(command)))))


def load_rules(name: str) -> Rules:
    """The built-in rules of that name, or else the rules in that file."""
    if name.lower() in Rules.names():
        return Rules.named(name.lower())
    path = Path(name)
    if path.suffix or path.parent != Path() or path.is_file():
        return Rules.load(path)
    return Rules.named(name)  # Raises the error that lists the names.


def check_output(option: str, path: str | None, inputs: dict[str, str | None]) -> None:
    """Refuse, before the long work, a file that cannot be written or that is one of `inputs`."""
    if path is None:
        return
    out = Path(path)
    if out.is_dir() or not out.parent.is_dir():
        raise click.UsageError(f"{option} needs a file in a folder that exists, not {path!r}")
    for what, other in inputs.items():
        if other is None:
            continue
        both_exist = out.exists() and Path(other).exists()
        if out.samefile(other) if both_exist else out.resolve() == Path(other).resolve():
            raise click.UsageError(f"{option} would overwrite {what} {other}")


def rules_file(name: str) -> str | None:
    """The file that --rules names, or None for built-in rules."""
    return None if name.lower() in Rules.names() else name


def load_words(path: str | None, rules: Rules) -> lexicon.Lexicon:
    """The user's word list in the rules' alphabet, or else the bundled one."""
    if path is None:
        if not _is_english(rules):
            note(f"the bundled word list is English: give --lexicon FILE for {rules.name}")
        return lexicon.english()
    words = open_words(path, alphabet=rules.alphabet)
    if not words:
        raise click.UsageError(f"{path} has no word that the tiles of {rules.name} can spell")
    return words


def load_solver(
    rules: Rules, lexicon_path: str | None, leaves_path: str | None, *, uses_equity: bool
) -> Solver:
    """The solver that the options describe. Built-in leave values load only for equity."""
    leaves = None
    if leaves_path is not None:
        from solver import Leaves

        leaves = Leaves.load(leaves_path, rules)
    solver = Solver(load_words(lexicon_path, rules), rules, leaves=leaves)
    if uses_equity and solver.leaves.is_fallback:
        note(
            f"{rules.name} has no trained leave values, so equity uses a rule of thumb: run "
            "`tilewright train --out FILE` with the same --rules and --lexicon, "
            "then give --leaves FILE"
        )
    return solver


def open_words(path: str, *, alphabet: lexicon.Alphabet | str | None) -> lexicon.Lexicon:
    """`lexicon.load`, for the commands that lack the options of `words build`."""
    try:
        return lexicon.load(path, alphabet=alphabet)
    except lexicon.FormatError as error:
        if error.option is None:
            raise
        command = f"tilewright words build --{error.option}"
        raise click.UsageError(f"{error}; convert it first with `{command}`") from None


def load_record(path: str, rules: Rules) -> Record:
    """The game in a GCG file. Unless --rules was typed, the file's own rules come first."""
    from solver import gcg

    source = click.get_current_context().get_parameter_source("rules_name")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UnicodeWarning)
        record = gcg.load(path, None if source is ParameterSource.DEFAULT else rules)
    for warning in caught:
        note(str(warning.message))
    return record


def load_position(
    rules: Rules,
    *,
    rack_text: str | None,
    cgp_text: str | None,
    board_path: str | None,
    gcg_path: str | None = None,
    turn: int | None = None,
) -> Position:
    """The position that the options describe. A CGP or a GCG may change the rules."""
    if cgp_text is not None and board_path is not None:
        raise click.UsageError("give --cgp or --board, not both")
    if gcg_path is not None and (cgp_text is not None or board_path is not None):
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


def note_oddities(position: Position) -> None:
    """Point out what is allowed but is more often a slip in typing the position."""
    if position.surplus:
        note(f"the position holds more tiles than the game has (extra: {position.surplus})")
    placements = position.board.placements
    if placements and all(placement.is_blank for placement in placements):
        note("every tile on the board is in lower case, so each counts as a blank")


def _load_board(path: str | None, rules: Rules) -> Board:
    if path is None:
        return Board(rules)
    if path != "-":
        return Board.load(path, rules)
    data = sys.stdin.buffer.read(LARGEST_PIPED_BOARD + 1)
    if len(data) > LARGEST_PIPED_BOARD:
        raise click.UsageError(f"the board is larger than {LARGEST_PIPED_BOARD:,} bytes")
    return Board.from_text(decode(data), rules)


def _is_english(rules: Rules) -> bool:
    if rules.alphabet.tiles != lexicon.Alphabet.named("english").tiles:
        return False
    # French and Dutch use the same letters, so only their values give them away.
    return all(rules.values != Rules.named(name).values for name in ("scrabble-fr", "scrabble-nl"))
