"""`tilewright words`: build word lists and ask about them."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

import click

import lexicon
from solver import Rules
from solver._cli.shared.options import load_rules, rules_option
from solver._cli.shared.output import note, print_json, printable
from solver._cli.shared.word_lists import lexicon_option
from solver._cli.words.keeping import add, build, list_, remove
from solver._cli.words.reading import chosen_list, definitions_in, describe, list_options


@click.group(commands=[add, build, list_, remove], invoke_without_command=True)
@click.pass_context
def words(context: click.Context) -> None:
    """Build word lists, check words and find them."""
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


@words.command()
@lexicon_option
@list_options
def info(as_json: bool, **reading: Any) -> None:
    """Describe a lexicon, and what was skipped in reading it."""
    chosen = chosen_list(**reading)
    describe(chosen.words, as_json, lexicon=chosen.label)


@words.command()
@click.argument("asked", metavar="WORD...", nargs=-1, required=True)
@lexicon_option
@list_options
def check(asked: tuple[str, ...], as_json: bool, **reading: Any) -> None:
    """Tell whether words are valid. The status is 1 if any is not.

    A definition is shown if the list has one.
    """
    chosen = chosen_list(**reading)
    spelled = {chosen.words.alphabet.normalize(word.strip()): word.strip() for word in asked}
    wide_only = [word for word in spelled if chosen.is_wide_only(word)]
    verdicts = {word: typed in chosen.words or word in wide_only for word, typed in spelled.items()}
    known = definitions_in(reading["lexicon_path"], chosen.words, **reading)
    defined = {word: known[word] for word, valid in verdicts.items() if valid and word in known}
    if as_json:
        judge = {"lexicon": chosen.label, "wide_only": wide_only, "definitions": defined}
        print_json({"valid": all(verdicts.values()), "words": verdicts} | judge)
    for word, valid in () if as_json else verdicts.items():
        where = f"the wide list only, and missing from {chosen}" if word in wide_only else chosen
        click.echo(printable(f"{word} is {'valid' if valid else 'not valid'} in {where}"))
        if word in defined:
            click.echo(printable(f"  {defined[word]}"))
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
    _list(chosen_list(**reading).words.matching(pattern), as_json)


@words.command()
@click.argument("tiles")
@lexicon_option
@list_options
def anagram(tiles: str, as_json: bool, **reading: Any) -> None:
    """List the words that use all the tiles. ? is a blank."""
    _list(chosen_list(**reading).words.anagrams(tiles), as_json)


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
    is_scored = sort == "score" or rules_name != "scrabble"
    found = chosen_list(tiles=rules.alphabet if is_scored else None, **reading).words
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
    _list(chosen_list(**reading).words.similar(word, distance=distance), as_json)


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
