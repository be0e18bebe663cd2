"""The options for reading a word list, and the report on what was read."""

import dataclasses
import os
import re
import warnings
from collections.abc import Callable, Mapping
from typing import Any

import click

import lexicon
from solver._cli.shared.options import json_option
from solver._cli.shared.output import counted, print_json, printable
from solver._cli.shared.progress import status_line
from solver._cli.shared.word_lists import choose, is_file, is_name
from solver._front.word_list import WordList, definitions_in_file

LIST_OPTIONS = (
    click.option(
        "--alphabet",
        metavar="NAME",
        help=f"One of: {', '.join(lexicon.Alphabet.names())}. Default: the list's own letters.",
    ),
    click.option("--encoding", metavar="NAME", help="Such as cp1251. Default: detected."),
    click.option("--column", metavar="N|NAME|all", help="Which fields of a line are words."),
    click.option("--drop-capitalized", is_flag=True, help="Skip entries with a capital letter."),
    click.option("--keep-case", is_flag=True, help="Tell a from A."),
    click.option("--stems", is_flag=True, help="Accept a hunspell .dic, which has only stems."),
    json_option,
)


def list_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(LIST_OPTIONS):
        command = option(command)
    return command


def chosen_list(lexicon_path: str | None, *, tiles: Any = None, **reading: Any) -> WordList:
    """`tiles` is the alphabet for a file, if the user names none."""
    if any(reading.values()) and not (lexicon_path and is_file(lexicon_path)):
        raise click.UsageError("the options for reading a word list need --lexicon FILE")
    reading["alphabet"] = reading["alphabet"] or tiles
    return choose(lexicon_path, lambda path: read(path, **reading))


def read(path: str, *, column: str | None, **reading: Any) -> lexicon.Lexicon:
    if is_name(path):
        return lexicon.named(path)

    def progress(share: float) -> None:
        show(f"Reading words: {int(100 * share)}%" if share < 1 else "Building the lexicon...")

    with status_line() as show:
        found = lexicon.load(path, column=_column(column), progress=progress, **reading)
    if not found:
        reasons = "".join(f"; {_skipped(skipped)}" for skipped in found.skipped)
        raise click.UsageError(f"{path} has no words{reasons}")
    return found


def _column(typed: str | None) -> int | str | None:
    return int(typed) if typed and re.fullmatch(r"-?\d{1,9}", typed) else typed


def definitions_in(source: str | None, words: lexicon.Lexicon, **reading: Any) -> Mapping[str, str]:
    """The definitions in the file or the named list that gave these words, if it has any."""
    if source is None or is_name(source):
        return lexicon.lists.definitions(source or lexicon.lists.default())
    if source == "-" or not os.path.isfile(source):  # A pipe cannot be read twice.
        return {}
    # What was skipped is the word list's to report.
    with warnings.catch_warnings(action="ignore", category=lexicon.InputWarning):
        column = _column(reading["column"])
        return definitions_in_file(source, words, encoding=reading["encoding"], column=column)


def _skipped(skipped: lexicon.Skipped) -> str:
    return f"skipped {skipped.count:,}: {skipped.reason}, such as {skipped.example!r}"


def describe(found: lexicon.Lexicon, as_json: bool, **saved: Any) -> None:
    if as_json:
        skipped = [dataclasses.asdict(each) for each in found.skipped]
        print_json({"count": len(found), "tiles": found.alphabet.tiles, "skipped": skipped} | saved)
        return
    where = (
        f" saved in {saved['output']} ({counted(saved['bytes'], 'byte')})"
        if "output" in saved
        else ""
    )
    tiles = found.alphabet.tiles
    click.echo(printable(counted(len(found), "word") + where))
    click.echo(f"{counted(len(tiles), 'tile')}: {' '.join(tiles[:64])}{' ...' * (len(tiles) > 64)}")
    for each in found.skipped:
        click.echo(printable(_skipped(each)))
