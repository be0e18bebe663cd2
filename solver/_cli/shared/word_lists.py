"""Which word list a command uses, and which other words it lets pass."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

import lexicon
from lexicon import Lexicon, lists
from solver import Rules
from solver._cli.shared.flags import shared_option, shared_value
from solver._cli.shared.output import note
from solver._front.word_list import WordList

Opener = Callable[[str], Lexicon]

_OPTIONS = (
    click.option(
        "--lexicon",
        "lexicon_path",
        envvar="TILEWRIGHT_LEXICON",
        show_envvar=True,
        metavar="NAME|FILE",
        help="A list from `words list`, or a file of words. Default: standard, or your default.",
    ),
    shared_option(
        "--exclude", multiple=True, metavar="WORDS|FILE", help="Leave these words out, as in ZO,QI."
    ),
    shared_option("--allow", multiple=True, metavar="WORDS|FILE", help="Add these words."),
    shared_option("--keep", is_flag=True, help="Keep --exclude and --allow for this list."),
)


def lexicon_option(command: Callable[..., None]) -> Callable[..., None]:
    """The options that `choose` reads."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def is_file(source: str) -> bool:
    """A file comes before a list of the same name."""
    return source == "-" or (os.path.exists(source) and not os.path.isdir(source))


def is_name(source: str) -> bool:
    return not is_file(source) and source.casefold() in map(str.casefold, lexicon.names())


def choose(source: str | None, open_file: Opener, *, hint: str | None = None) -> WordList:
    """The list that --lexicon gives, or else that a record names in `hint`, or else the default."""
    known = {name.casefold(): name for name in lexicon.names()}
    if source is None and hint is not None and hint.casefold() not in known:
        keep = f", or keep yours with `tilewright words add {hint} FILE`" * hint.isalnum()
        note(
            f"the game was played with {hint}, so the {lists.default()} list stands in: "
            f"give --lexicon FILE{keep}"
        )
        hint = None
    if source is None or not (is_file(source) or Path(source).suffix or os.sep in source):
        words = lexicon.named(source or hint)
        name = words.name
    else:
        words, name = open_file(source), None
        if words.name and words.name.casefold() in known:
            words.name = f"./{Path(source).name}"  # or a record would name the other list
    label = name or ("piped" if source == "-" else Path(source or "").name)
    allowed, excluded = (_listed(option, words) for option in ("allow", "exclude"))
    if both := allowed & excluded:
        raise click.UsageError(f"{min(both)} cannot be both allowed and excluded")
    if shared_value("keep"):
        _keep(name, allowed, excluded)
    if allowed or excluded:
        words, name_in_records = (words | allowed) - excluded, words.name
        words.name = name_in_records
    return WordList.of(words, label, is_chosen=source is not None, excluded=excluded)


def for_rules(source: str | None, rules: Rules, *, hint: str | None = None) -> WordList:
    """`choose`, with a file read in the rules' alphabet."""
    chosen = choose(source, lambda path: open_words(path, alphabet=rules.alphabet), hint=hint)
    if not chosen.words:
        raise click.UsageError(f"{chosen} has no word that the tiles of {rules.name} can spell")
    if chosen.is_foreign_to(rules):
        note(f"the bundled word list is English: give --lexicon FILE for {rules.name}")
    return chosen


def open_words(path: str, **options: Any) -> Lexicon:
    """`lexicon.load`, for the commands that lack the options of `words add`."""
    try:
        return lexicon.load(path, **options)
    except lexicon.FormatError as error:
        if error.option is None:
            raise
        command = f"tilewright words build --{error.option}"
        raise click.UsageError(f"{error}; convert it first with `{command}`") from None


def _listed(option: str, words: Lexicon) -> frozenset[str]:
    def read(path: str) -> Lexicon:
        return open_words(path, alphabet=words.alphabet)

    given = typed_or_filed(option, shared_value(option) or (), read)
    return frozenset(lexicon.build(given, alphabet=words.alphabet) if given else ())


def typed_or_filed(
    option: str, values: Iterable[str], read: Callable[[str], Iterable[str]]
) -> list[str]:
    """The words of an option that takes WORDS|FILE."""
    found: list[str] = []
    for value in values:
        # A word may happen to be the name of a file, but a file's name is seldom a word.
        if is_file(value) and not value.isalpha():
            found += read(value)
        elif Path(value).suffix or os.sep in value:
            raise click.UsageError(f"--{option} {value}: there is no such file")
        else:
            if is_file(value):
                note(f"--{option} {value} is taken as a word: write ./{value} for the file")
            found += filter(None, re.split(r"[\s,;]+", value))
    return found


def _keep(name: str | None, allowed: frozenset[str], excluded: frozenset[str]) -> None:
    if name is None:
        raise click.UsageError("--keep needs a named list: see `tilewright words add`")
    if not (allowed or excluded):
        raise click.UsageError("--keep needs --exclude or --allow")
    lists.amend(name, allow=allowed, exclude=excluded)
    note(f"kept for the {name} list, as `tilewright words list` shows")
