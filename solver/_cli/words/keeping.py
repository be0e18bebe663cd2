"""The commands that save word lists: as files, or by name in the user's data folder."""

import os
from string import ascii_uppercase
from typing import Any

import click

import lexicon
from lexicon import lists
from solver._cli.shared.new_files import check_output, force_option
from solver._cli.shared.options import json_option
from solver._cli.shared.output import counted, note, print_json, printable
from solver._cli.words.reading import definitions_in, describe, list_options, read
from solver._front.word_list import some


@click.command()
@click.argument("source", metavar="LIST")
@click.argument("output")
@force_option
@list_options
def build(source: str, output: str, as_json: bool, **reading: Any) -> None:
    """Save a word list as a lexicon that opens at once.

    LIST is a file, a named list, or - for standard input. OUTPUT is text if it ends in .txt, and
    a KWG if in .kwg.
    """
    check_output("OUTPUT", output, "a saved lexicon", {"the list itself,": source})
    found = read(source, **reading)
    is_kwg = output.lower().endswith((".kwg", ".kwg.gz"))
    if is_kwg and found.alphabet.tiles != tuple(ascii_uppercase):
        if found.alphabet.name is None:
            raise click.UsageError(
                "a KWG does not hold its alphabet, and this list's is not A to Z: "
                "name one with --alphabet, or save a .lex file"
            )
        note(f"a KWG does not hold its alphabet: open it with --alphabet {found.alphabet.name}")
    found.save(output)
    describe(found, as_json, output=output, bytes=os.path.getsize(output))


@click.command()
@click.argument("name")
@click.argument("source", metavar="FILE")
@click.option(
    "--default", "is_default", is_flag=True, help="Use it unless --lexicon says otherwise."
)
@click.option("--replace", is_flag=True, help="Replace your list of this name.")
@list_options
def add(
    name: str, source: str, is_default: bool, replace: bool, as_json: bool, **reading: Any
) -> None:
    """Keep a word list and its definitions under a name, for --lexicon NAME.

    A record whose #lexicon has that name finds it too.
    """
    found = read(source, **reading)
    definitions = definitions_in(source, found, **reading)
    lists.add(name, found, replace=replace, definitions=definitions)
    if is_default:
        lists.set_default(name)
    describe(found, as_json, name=name, is_default=lists.default().casefold() == name.casefold())
    if not as_json:
        use = "It is now the default." if is_default else f"Use it with --lexicon {name}."
        also = f", with {counted(len(definitions), 'definition')}" * bool(definitions)
        click.echo(f"Kept as {name}{also}. {use}")


@click.command()
@click.argument("name")
@json_option
def remove(name: str, as_json: bool) -> None:
    """Delete a list that you added."""
    lists.remove(name)
    if as_json:
        print_json({"removed": name, "default": lists.default()})
    else:
        click.echo(f"Removed {name}. The default is {lists.default()}.")


@click.command("list")
@click.option("--default", "new_default", metavar="NAME", help="Make this one the default.")
@json_option
def list_(new_default: str | None, as_json: bool) -> None:
    """Show the named lists: the bundled ones and your own."""
    if new_default is not None:
        lists.set_default(new_default)
    rows = [_about(name) for name in lexicon.names()]
    if as_json:
        print_json({"default": lists.default(), "folder": str(lists.folder()), "lists": rows})
        return
    width = max(len(row["name"]) for row in rows)
    for row in rows:
        facts = [row["error"]] if "error" in row else [counted(row["count"], "word")]
        facts += [f"{row['alphabet']} alphabet"] * bool(row.get("alphabet"))
        facts += [f"{how} {some(row[how])}" for how in ("allowed", "excluded") if row.get(how)]
        mark = "*" if row["name"] == lists.default() else " "
        click.echo(printable(f"{mark} {row['name']:{width}}  {'; '.join(facts)}"))
    click.echo(f"\n* is the default. Your own are kept in {printable(str(lists.folder()))}")


def _about(name: str) -> dict[str, Any]:
    try:
        words, (allowed, excluded) = lexicon.named(name), lists.changes(name)
    except lexicon.LexiconError as error:  # One damaged list must not hide the rest.
        return {"name": name, "error": str(error)}
    about = {"name": name, "count": len(words), "alphabet": words.alphabet.name}
    return about | {"allowed": list(allowed), "excluded": list(excluded)}
