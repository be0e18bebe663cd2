"""`tilewright words`: build word lists and ask about them."""

import dataclasses
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable
from string import ascii_uppercase
from typing import Any

import click

import lexicon
from solver import Rules
from solver._cli.shared.options import json_option, lexicon_option, load_rules, rules_option
from solver._cli.shared.output import counted, note, print_json, printable
from solver._cli.shared.progress import status_line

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


@click.group(invoke_without_command=True)
@click.pass_context
def words(context: click.Context) -> None:
    """Build word lists, check words and find them."""
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


@words.command()
@click.argument("source", metavar="LIST")
@click.argument("output")
@list_options
def build(source: str, output: str, as_json: bool, **reading: Any) -> None:
    """Save a word list as a lexicon that opens at once.

    LIST may be - for standard input. An OUTPUT that ends in .kwg is written as a KWG.
    """
    if os.path.exists(source) and os.path.exists(output) and os.path.samefile(source, output):
        raise click.UsageError(f"{output} is the list itself: choose another name for the output")
    found = _open(source, **reading)
    if output.lower().endswith(".kwg") and found.alphabet.tiles != tuple(ascii_uppercase):
        if found.alphabet.name is None:
            raise click.UsageError(
                "a KWG does not hold its alphabet, and this list's is not A to Z: "
                "name one with --alphabet, or save a .lex file"
            )
        note(f"a KWG does not hold its alphabet: open it with --alphabet {found.alphabet.name}")
    found.save(output)
    _describe(found, as_json, output=output, bytes=os.path.getsize(output))


@words.command()
@lexicon_option
@list_options
def info(as_json: bool, **reading: Any) -> None:
    """Describe a lexicon, and what was skipped in reading it."""
    _describe(_open(**reading), as_json)


@words.command()
@click.argument("asked", metavar="WORD...", nargs=-1, required=True)
@lexicon_option
@list_options
def check(asked: tuple[str, ...], as_json: bool, **reading: Any) -> None:
    """Tell whether words are valid. The status is 1 if any is not."""
    found = _open(**reading)
    verdicts = {found.alphabet.normalize(word.strip()): word.strip() in found for word in asked}
    if as_json:
        print_json({"valid": all(verdicts.values()), "words": verdicts})
    else:
        for word, valid in verdicts.items():
            click.echo(f"{printable(word)} is {'valid' if valid else 'not valid'}")
    if not all(verdicts.values()):
        click.get_current_context().exit(1)


@words.command()
@click.argument("pattern")
@lexicon_option
@list_options
def match(pattern: str, as_json: bool, **reading: Any) -> None:
    """List the words that fit a pattern, such as 'C?T*'.

    ? is one tile, * any run of tiles, [AEI] one of those and [^AEI] any other.
    """
    _list(_open(**reading).matching(pattern), as_json)


@words.command()
@click.argument("tiles")
@lexicon_option
@list_options
def anagram(tiles: str, as_json: bool, **reading: Any) -> None:
    """List the words that use all the tiles. ? is a blank."""
    _list(_open(**reading).anagrams(tiles), as_json)


@words.command("from")
@click.argument("tiles")
@click.option("--through", metavar="TILES", help="Tiles on the board, of which a word uses one.")
@click.option(
    "--sort",
    type=click.Choice(["length", "score"]),
    default="length",
)
@click.option(
    "--top", type=click.IntRange(min=0), default=0, metavar="N", help="List only N. 0 lists all."
)
@rules_option
@lexicon_option
@list_options
def from_(
    *,
    tiles: str,
    through: str | None,
    sort: str,
    top: int,
    rules_name: str,
    as_json: bool,
    **reading: Any,
) -> None:
    """List the words that use some of the tiles. ? is a blank."""
    rules = load_rules(rules_name)
    if reading["lexicon_path"] and (sort == "score" or rules_name != "scrabble"):
        reading["alphabet"] = reading["alphabet"] or rules.alphabet
    found = _open(**reading)
    spelled = {w: found.alphabet.split(w) for w in found.words_from(tiles, through=through)}
    ranked = sorted(spelled, key=lambda word: -len(spelled[word]))
    if sort == "length":
        _list(ranked[: top or None], as_json, count=len(ranked))
        return
    if unvalued := [tile for tile in found.alphabet if tile not in rules.values]:
        raise click.UsageError(f"{rules_name} has no score for {unvalued[0]}: choose other --rules")
    rack, board = _tiles(tiles, found.alphabet), set(_tiles(through or "", found.alphabet))
    scores = {word: _score(Counter(spelled[word]), rack, board, rules) for word in ranked}
    best = sorted(ranked, key=lambda word: -scores[word])[: top or None]
    if as_json:
        print_json({"count": len(ranked), "words": best, "scores": [scores[w] for w in best]})
    else:
        width = max(map(len, best), default=0)
        _list((f"{word:{width}} {scores[word]:3}" for word in best), as_json)


@words.command()
@click.argument("word")
@click.option(
    "--distance", type=click.IntRange(min=0), default=1, metavar="N", help="How many edits."
)
@lexicon_option
@list_options
def similar(word: str, distance: int, as_json: bool, **reading: Any) -> None:
    """List the words a few insertions, deletions or changes away."""
    _list(_open(**reading).similar(word, distance=distance), as_json)


def _open(lexicon_path: str | None, *, column: str | None, **reading: Any) -> lexicon.Lexicon:
    if lexicon_path is None:
        if column or any(reading.values()):
            raise click.UsageError("the options for reading a word list need --lexicon FILE")
        return lexicon.english()
    chosen = int(column) if column and re.fullmatch(r"-?\d{1,9}", column) else column

    def progress(share: float) -> None:
        show(f"Reading words: {int(100 * share)}%" if share < 1 else "Building the lexicon...")

    with status_line() as show:
        found = lexicon.load(lexicon_path, column=chosen, progress=progress, **reading)
    if not found:
        reasons = "".join(f"; {_skipped(skipped)}" for skipped in found.skipped)
        raise click.UsageError(f"{lexicon_path} has no words{reasons}")
    return found


def _skipped(skipped: lexicon.Skipped) -> str:
    return f"skipped {skipped.count:,}: {skipped.reason}, such as {skipped.example!r}"


def _describe(found: lexicon.Lexicon, as_json: bool, **saved: Any) -> None:
    if as_json:
        skipped = [dataclasses.asdict(each) for each in found.skipped]
        print_json({"count": len(found), "tiles": found.alphabet.tiles, "skipped": skipped} | saved)
        return
    where = f" saved in {saved['output']} ({counted(saved['bytes'], 'byte')})" if saved else ""
    tiles = found.alphabet.tiles
    click.echo(printable(counted(len(found), "word") + where))
    click.echo(f"{counted(len(tiles), 'tile')}: {' '.join(tiles[:64])}{' ...' * (len(tiles) > 64)}")
    for each in found.skipped:
        click.echo(printable(_skipped(each)))


def _list(found: Iterable[str], as_json: bool, count: int | None = None) -> None:
    lines = list(found)
    if as_json:
        print_json({"count": len(lines) if count is None else count, "words": lines})
    elif lines:
        click.echo("\n".join(lines))
    else:
        note("no words found")


def _tiles(text: str, alphabet: lexicon.Alphabet) -> Counter[str]:
    """The tiles of a rack but its blanks. Letters that are tiles stay apart unless bracketed."""
    several = [t for t in alphabet if len(t) > 1 and not all(char in alphabet for char in t)]
    either = "|".join([r"\[[^]]*\]", *map(re.escape, sorted(several, key=len)[::-1]), "."])
    found = (tile.strip("[]") for tile in re.findall(either, alphabet.normalize(text)))
    return Counter(tile for tile in found if tile in alphabet)


def _score(word: Counter[str], rack: Counter[str], board: set[str], rules: Rules) -> int:
    """The face value of a word, with blanks for the tiles that neither rack nor board has."""
    from_board = max((rules.values.get(tile, 0) for tile in board & set(word - rack)), default=0)
    return from_board + sum(rules.values.get(tile, 0) for tile in (word & rack).elements())
