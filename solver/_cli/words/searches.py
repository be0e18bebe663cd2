"""The commands that find words."""

import re
import sys
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

import click

import solver
from solver._cli.shared.options import load_rules, rules_option
from solver._cli.shared.output import note, print_json, printable
from solver._cli.shared.word_lists import lexicon_option
from solver._cli.words.reading import chosen_list, list_options

Command = Callable[..., None]
COUNT = click.IntRange(min=0)


def min_length_option(default: int) -> Callable[[Command], Command]:
    told = f"The fewest tiles in a word. Default: {default}."
    return click.option("--min-length", type=COUNT, default=default, metavar="N", help=told)


@click.command()
@click.argument("pattern")
@min_length_option(1)
@click.option("--max-length", type=COUNT, metavar="N", help="The most tiles in a word.")
@lexicon_option
@list_options
def match(
    pattern: str, min_length: int, max_length: int | None, as_json: bool, **reading: Any
) -> None:
    """List the words that fit a pattern, such as 'C?T*'.

    ? is one tile, * any run of tiles, [AEI] one of those and [^AEI] any other.
    """
    words = chosen_list(**reading).words
    _list(words.matching(pattern, min_length=min_length, max_length=max_length), as_json)


@click.command()
@click.argument("tiles")
@lexicon_option
@list_options
def anagram(tiles: str, as_json: bool, **reading: Any) -> None:
    """List the words that use all the tiles. ? is a blank."""
    _list(chosen_list(**reading).words.anagrams(tiles), as_json)


@click.command("from")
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
    if sort == "length":
        made = found.words_from(tiles, through=through)
        ranked = sorted(made, key=lambda word: -len(found.alphabet.split(word)))
        _list(ranked[: top or None], as_json, count=len(ranked))
        return
    scored = solver.top_words(found, tiles, rules, through=through, limit=None)
    best = dict(scored[: top or None])
    if as_json:
        print_json({"count": len(scored), "words": list(best), "scores": list(best.values())})
    else:
        width = max(map(len, best), default=0)
        _list((f"{word:{width}} {score:3}" for word, score in best.items()), as_json)


@click.command()
@click.argument("word")
@click.option(
    "--distance", type=click.IntRange(min=0), default=1, metavar="N", help="How many edits."
)
@lexicon_option
@list_options
def similar(word: str, distance: int, as_json: bool, **reading: Any) -> None:
    """List the words a few insertions, deletions or changes away."""
    _list(chosen_list(**reading).words.similar(word, distance=distance), as_json)


@click.command()
@click.argument("word")
@lexicon_option
@list_options
def hooks(word: str, as_json: bool, **reading: Any) -> None:
    """List the tiles that make a word in front of this one, and behind it."""
    chosen = chosen_list(**reading)
    word = chosen.words.alphabet.normalize(word.strip())
    front, back = chosen.words.hooks(word)
    if word not in chosen.words:
        note(f"{word} itself is not in {chosen}")
    if as_json:
        print_json({"word": word, "front": front, "back": back})
    else:
        click.echo(printable(f"Front: {' '.join(front) or 'none'}"))
        click.echo(printable(f"Back:  {' '.join(back) or 'none'}"))


@click.command()
@click.argument("rows", metavar="ROW...", nargs=-1, required=True)
@min_length_option(3)
@lexicon_option
@list_options
def grid(rows: tuple[str, ...], min_length: int, as_json: bool, **reading: Any) -> None:
    """List the words in a Boggle grid, such as TAPE RSIN OELD MUNA.

    '[QU]' is one square, ? any tile and . a hole.
    """
    words = chosen_list(**reading).words
    _list(words.in_grid(rows[0] if len(rows) == 1 else rows, min_length=min_length), as_json)


@click.command()
@click.argument("letters")
@click.option("--required", metavar="TILES", help="What every word has. Default: the first letter.")
@min_length_option(4)
@lexicon_option
@list_options
def bee(letters: str, required: str | None, min_length: int, as_json: bool, **reading: Any) -> None:
    """Solve a Spelling Bee. Give the centre letter first.

    Letters may repeat in a word. * marks a pangram, which has them all.
    """
    words = chosen_list(**reading).words
    letters = words.alphabet.normalize(letters.strip())
    if required is None:
        required = letters[: letters.find("]") + 1] if letters.startswith("[") else letters[:1]
    rack = f"{letters} {words.alphabet.normalize(required)}"
    found = list(words.words_from(rack, reuse=True, required=required, min_length=min_length))
    tiles = {word: set(words.alphabet.split(word)) for word in found}
    asked = {tile.strip("[]") for tile in re.findall(r"\[[^]]+\]|[^\W_]", rack)}
    pangrams = [word for word in found if asked <= tiles[word]]
    if as_json:
        print_json({"count": len(found), "words": found, "pangrams": pangrams})
    else:
        marks = dict.fromkeys(pangrams, " *")
        _list((word + marks.get(word, "") for word in found), as_json)


@click.command()
@click.argument("text", nargs=-1, required=True)
@click.option("--max-words", type=COUNT, metavar="N", help="The most words in a phrase.")
@min_length_option(3)
@click.option(
    "--top", type=COUNT, default=1000, metavar="N", help="Stop after N. 0 lists all. Default: 1000."
)
@lexicon_option
@list_options
def phrases(
    *,
    text: tuple[str, ...],
    max_words: int | None,
    min_length: int,
    top: int,
    as_json: bool,
    **reading: Any,
) -> None:
    """List the phrases that use all the letters of a text, as they are found."""
    words = chosen_list(**reading).words
    found = words.phrases(" ".join(text), max_words=max_words, min_length=min_length)
    shown = islice(found, min(top, sys.maxsize) or None)
    if as_json:
        listed = list(shown)
        print_json({"count": len(listed), "phrases": listed, "complete": not next(found, None)})
        return
    phrase = None
    for phrase in shown:
        click.echo(" ".join(phrase))
    if phrase is None:
        note("no phrases found")
    elif next(found, None):
        note("there are more: --top 0 lists all, and --max-words or --min-length leaves fewer")


SEARCHES = match, anagram, from_, similar, hooks, grid, bee, phrases


def _list(found: Iterable[str], as_json: bool, count: int | None = None) -> None:
    lines = list(found)
    if as_json:
        print_json({"count": len(lines) if count is None else count, "words": lines})
    elif lines:
        click.echo("\n".join(lines))
    else:
        note("no words found")
