"""Options that commands share, and what their values stand for."""

import warnings
from pathlib import Path

import click
from click.core import ParameterSource

import lexicon
from solver import Record, Rules, Solver
from solver._cli.shared.output import note

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of text.")
rules_option = click.option(
    "--rules",
    "rules_name",
    default="scrabble",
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
thinking_option = click.option(
    "--seconds", type=float, metavar="S", help="The most that expert thinks a move. Default: 1."
)


def load_rules(name: str) -> Rules:
    """The built-in rules of that name, or else the rules in that file."""
    if name.lower() in Rules.names():
        return Rules.named(name.lower())
    path = Path(name)
    if path.suffix or path.parent != Path() or path.is_file():
        return Rules.load(path)
    return Rules.named(name)  # Raises the error that lists the names.


def input_files(
    rules_name: str, lexicon_path: str | None = None, leaves_path: str | None = None
) -> dict[str, str | None]:
    """The files that these options name, which no output may replace."""
    rules_path = None if rules_name.lower() in Rules.names() else rules_name
    return {"the rules": rules_path, "the lexicon": lexicon_path, "the leaves": leaves_path}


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


def _is_english(rules: Rules) -> bool:
    if rules.alphabet.tiles != lexicon.Alphabet.named("english").tiles:
        return False
    # French and Dutch use the same letters, so only their values give them away.
    return all(rules.values != Rules.named(name).values for name in ("scrabble-fr", "scrabble-nl"))
