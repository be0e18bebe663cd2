"""`tilewright words`: build word lists and ask about them."""

from typing import Any

import click

from solver._cli.shared.output import print_json, printable
from solver._cli.shared.word_lists import lexicon_option
from solver._cli.words.keeping import add, build, list_, remove
from solver._cli.words.reading import chosen_list, definitions_in, describe, list_options
from solver._cli.words.searches import SEARCHES


@click.group(commands=[add, build, list_, remove, *SEARCHES], invoke_without_command=True)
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
    found = chosen.verdicts(asked, definitions_in(reading["lexicon_path"], chosen.words, **reading))
    verdicts, wide_only, defined = found["words"], found["wide_only"], found["definitions"]
    if as_json:
        print_json(found)
    for word, valid in () if as_json else verdicts.items():
        where = f"the wide list only, and missing from {chosen}" if word in wide_only else chosen
        click.echo(printable(f"{word} is {'valid' if valid else 'not valid'} in {where}"))
        if word in defined:
            click.echo(printable(f"  {defined[word]}"))
    if not all(verdicts.values()):
        click.get_current_context().exit(1)
