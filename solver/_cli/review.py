"""`tilewright review`: what each move of a recorded game cost."""

from __future__ import annotations

from dataclasses import replace
from itertools import filterfalse
from typing import TYPE_CHECKING

import click

from lexicon.files import write_atomically
from solver import _json_forms as forms
from solver._cli.shared import new_files, options, word_lists
from solver._cli.shared.output import note, print_json, printable
from solver._cli.shared.progress import progress_line

if TYPE_CHECKING:
    from solver import Review, TurnReview

MISTAKES_SHOWN = 5


@click.command()
@click.argument("path", metavar="FILE")
@click.option("--html", "html_path", metavar="OUT", help="Write a page with the game and review.")
@click.option("--gcg", "gcg_path", metavar="OUT", help="Write the record with a note on each turn.")
@click.option(
    "--iterations",
    type=int,
    default=500,
    metavar="N",
    help="The most deals to simulate for a move.",
)
@click.option("--seconds", type=float, default=2.0, metavar="S", help="The time limit for a turn.")
@click.option("--seed", type=int, default=0, metavar="N", help="Picks the deals.")
@options.rules_option
@word_lists.lexicon_option
@options.leaves_option
@new_files.force_option
@options.json_option
def review(
    *,
    path: str,
    html_path: str | None,
    gcg_path: str | None,
    iterations: int,
    seconds: float,
    seed: int,
    rules_name: str,
    lexicon_path: str | None,
    leaves_path: str | None,
    as_json: bool,
) -> None:
    """Find the mistakes in a recorded game.

    Each move in the GCG file is weighed against the best, by simulation or, at the end, by search.
    Give --lexicon the word list that the game was played with.
    """
    from solver import gcg, render, review as review_game

    record = options.load_record(path, rules_name)
    inputs = options.input_files(rules_name, lexicon_path, leaves_path) | {"the game record": path}
    new_files.check_output("--html", html_path, "a page of a game", inputs)
    new_files.check_output("--gcg", gcg_path, "a reviewed game", inputs | {"the page": html_path})
    word_list = word_lists.for_rules(lexicon_path, record.rules, hint=record.lexicon)
    solver = options.load_solver(word_list.words, record.rules, leaves_path, uses_equity=True)
    with progress_line(len(record.turns), "turns") as show:
        result = review_game(
            solver,
            record,
            iterations=iterations,
            seconds=seconds,
            seed=seed,
            progress=lambda turn: show(turn.number),
        )
    outside = [word for turn in result.turns for word in turn.unknown_words]
    turns = (
        replace(turn, unknown_words=tuple(filterfalse(word_list.is_wide_only, turn.unknown_words)))
        for turn in result.turns
    )
    result = replace(result, turns=tuple(turns), lexicon=word_list.label)
    if html_path is not None:
        write_atomically(html_path, render.html(result))
        note(f"wrote {html_path}")
    if gcg_path is not None:
        gcg.dump(result.annotated, gcg_path)
        note(f"wrote {gcg_path}")
    if record.mismatches:
        note("some recorded scores do not fit the rules: `tilewright replay` lists them")
    if sentence := word_list.tell_wide_only(outside):
        note(sentence)
    if word_list.is_lenient and any(turn.unknown_words for turn in result.turns):
        note("the bundled lists are no tournament's: --lexicon gives the game's own")
    if as_json:
        wide_only = sorted(set(filter(word_list.is_wide_only, outside)))
        print_json(forms.of_review(result) | {"wide_only": wide_only})
    else:
        _draw(result)
        click.echo(f"\nWords were judged by {printable(str(word_list))}.")


def _draw(result: Review) -> None:
    from solver._cli.shared.terminal import Terminal

    terminal, record = Terminal(), result.record
    if not result.turns:
        terminal.line("The record has no turns to review.")
        return
    losses = ("Win lost", "Points lost")
    numbers = ("Turn", "Win", *losses)

    def row(turn: TurnReview) -> tuple[str, ...]:
        event = record.events[turn.index]
        move = f"exchange {event.count}" if turn.move is None else str(turn.move)
        best = "" if turn.best is None else "=" if turn.is_best else str(turn.best)
        chance, points = (turn.chance_lost, turn.points_lost) if turn.is_mistake else (None, None)
        lost = _percent(chance), "" if points is None else f"{points:.1f}"
        return str(turn.number), record.players[turn.player], str(event.rack), move, best, *lost

    headings = ("Turn", "Player", "Rack", "Move", "Best", *losses)
    if result.mistakes:
        terminal.line("Largest mistakes", style="bold")
        terminal.table(headings, map(row, result.mistakes[:MISTAKES_SHOWN]), right=numbers)
    else:
        terminal.line("No mistakes were found in the turns that were weighed.")
    terminal.line()
    terminal.line("Turn by turn", style="bold")
    rows = ((*row(turn), _percent(turn.win_chance), _remarks(turn)) for turn in result.turns)
    terminal.table((*headings, "Win", "Notes"), rows, right=numbers)
    terminal.line()
    counts = ("Weighed", "Best moves", "Mistakes", *losses, "Missed bingos", "Phonies")
    summary = (
        (
            each.name,
            f"{each.weighed} of {each.turns}",
            str(each.best_moves),
            str(each.mistakes),
            _percent(each.chance_lost) if len(result.players) == 2 else "",
            f"{each.points_lost:.1f}",
            str(each.missed_bingos),
            str(each.phonies),
        )
        for each in result.players
    )
    terminal.table(("Player", *counts), summary, right=counts)


def _percent(chance: float | None) -> str:
    return "" if chance is None else f"{chance:.1%}"


def _remarks(turn: TurnReview) -> str:
    remarks = [turn.skipped] if turn.skipped else []
    is_searched = turn.method in ("endgame", "pre_endgame")
    if is_searched and not turn.is_exact:
        remarks.append("not proven")
    elif turn.method and not (turn.is_best or turn.is_mistake):
        remarks.append("too close to call")
    if turn.unknown_words:
        remarks.append(f"phony {', '.join(turn.unknown_words)}")
    if turn.is_withdrawn:
        remarks.append("withdrawn")
    if turn.missed_bingos:
        remarks.append(f"missed {turn.missed_bingos[0].word}")
    return "; ".join(remarks)
