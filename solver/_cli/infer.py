"""`tilewright infer`: what the other player kept."""

from __future__ import annotations

from typing import Any

import click

from solver import Rack, _json_forms as forms
from solver._cli.shared import options, positions, word_lists
from solver._cli.shared.output import counted, print_json, printable


@click.command()
@click.argument("path", metavar="FILE", required=False)
@click.option("--gcg", "gcg_path", metavar="FILE", help="Another way to give the record.")
@click.option(
    "--turn",
    type=int,
    metavar="N",
    help="Judge as the player of turn N, counted from 1. Default: the one after the last.",
)
@click.option("--top", default=10, metavar="N", help="How many whole leaves to list.")
@click.option(
    "--tiles",
    "asked",
    multiple=True,
    metavar="TILES",
    help="Also give the chance that they kept all of these. Repeat it for more.",
)
@click.option("--seed", default=0, metavar="N", help="Picks the sample, where leaves are many.")
@positions.threads_option
@options.rules_option
@word_lists.lexicon_option
@options.leaves_option
@options.json_option
def infer(
    *,
    path: str | None,
    gcg_path: str | None,
    turn: int | None,
    top: int,
    asked: tuple[str, ...],
    seed: int,
    jobs: int | None,
    rules_name: str,
    lexicon_path: str | None,
    leaves_path: str | None,
    as_json: bool,
) -> None:
    """Weigh what the other player kept, from their last move in a GCG file.

    Only what the player to move could see is used, even if the record has both racks.
    """
    if (path is None) == (gcg_path is None):
        raise click.UsageError("give one game record")
    record = options.load_record(path or gcg_path or "", rules_name)
    racks = [Rack.parse(tiles, record.rules) for tiles in asked]
    word_list = word_lists.for_rules(lexicon_path, record.rules, hint=record.lexicon)
    solver = options.load_solver(word_list.words, record.rules, leaves_path, uses_equity=True)
    found = solver.infer(record, turn, seed=seed, jobs=jobs)
    form = forms.of_inference(found, top) | {"lexicon": word_list.label}
    form["asked"] = [
        {"tiles": str(each), "chance": found.chance(each), "prior": found.prior(each)}
        for each in racks
    ]
    if as_json:
        print_json(form)
    else:
        _draw(form, tells_more=bool(found.leaves(1)))
        click.echo(f"\nWords are from {printable(str(word_list))}.")


def _draw(form: dict[str, Any], *, tells_more: bool) -> None:
    from solver._cli.shared.terminal import Terminal

    terminal = Terminal()
    known = f", among them {form['known']}" if form["known"] else ""
    kept = f"kept {counted(form['size'], 'tile')}" if form["size"] else "has only fresh tiles"
    terminal.line(f"The other player {kept}{known}.")
    if not tells_more:
        terminal.line("The record tells nothing more.")
    elif not form["is_complete"]:
        terminal.line("A sample of the possible leaves was weighed.")
    by_chance = sorted(form["tiles"], key=lambda each: -each["chance"]) if tells_more else []
    for heading, key, rows in (
        ("Holding", "tile", by_chance),
        ("Whole leave", "leave", form["leaves"]),
        ("Holding all of", "tiles", form["asked"]),
    ):
        if rows:
            terminal.line()
            cells = ((each[key], f"{each['chance']:.1%}", f"{each['prior']:.1%}") for each in rows)
            terminal.table(
                (heading, "Chance", "By luck alone"), cells, right=("Chance", "By luck alone")
            )
