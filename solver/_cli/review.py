"""`tilewright review`: what each move of a recorded game cost."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import click

import solver as library
from lexicon.files import write_atomically
from solver import _json_forms as forms
from solver._cli.review_files import GameFile, many_games, one_game
from solver._cli.shared import new_files, options, parallel, word_lists
from solver._cli.shared.output import note, print_json, printable
from solver._cli.shared.progress import progress_line
from solver._cli.shared.reviews import draw_review, draw_reviews

if TYPE_CHECKING:
    from solver import Record, Review, Solver
    from solver._front.word_list import WordList


@click.command()
@click.argument("path", metavar="FILE")
@click.argument("more", metavar="[FILE]...", nargs=-1)
@click.option(
    "--html",
    "html_path",
    metavar="OUT",
    help="Write a page with the game and review. For several games, OUT is a folder.",
)
@click.option(
    "--gcg",
    "gcg_path",
    metavar="OUT",
    help="Write the record with a note on each turn. For several games, OUT is a folder.",
)
@click.option(
    "--iterations",
    type=click.IntRange(min=1),
    default=500,
    metavar="N",
    help="The most deals to simulate for a move.",
)
@click.option(
    "--seconds",
    type=click.FloatRange(min=0),
    default=2.0,
    metavar="S",
    help="The time limit for a turn.",
)
@click.option("--seed", type=int, default=0, metavar="N", help="Picks the deals.")
@click.option(
    "--jobs",
    type=click.IntRange(1, parallel.MOST_JOBS),
    metavar="J",
    help="How many cores to use. Default: all.",
)
@parallel.scheduler_option
@options.rules_option
@word_lists.lexicon_option
@options.leaves_option
@new_files.force_option
@options.json_option
def review(
    *,
    path: str,
    more: tuple[str, ...],
    html_path: str | None,
    gcg_path: str | None,
    jobs: int | None,
    scheduler: str | None,
    rules_name: str,
    lexicon_path: str | None,
    leaves_path: str | None,
    as_json: bool,
    **how: Any,
) -> None:
    """Find the mistakes in recorded games.

    Each move in a GCG file is weighed against the best, by simulation or, at the end, by search.
    Several files, or a folder of them, give each player's sums. Give --lexicon the word list that
    the games were played with.
    """
    outputs = html_path, gcg_path, options.input_files(rules_name, lexicon_path, leaves_path)

    def setting_of(record: Record) -> tuple[WordList, Solver]:
        word_list = word_lists.for_rules(lexicon_path, record.rules, hint=record.lexicon)
        words, rules = word_list.words, record.rules
        return word_list, options.load_solver(words, rules, leaves_path, uses_equity=True)

    if more or os.path.isdir(path):
        games = many_games([path, *more], rules_name, *outputs)
        workers = jobs if jobs or scheduler else min(os.cpu_count() or 1, len(games))
        with parallel.open_executor(workers, scheduler) as executor:
            found = _review_many(games, setting_of, executor=executor, **how)
        players = library.Reviews(tuple(each.result for each in found.values())).players
        each_game = [{"file": name} | each.form for name, each in found.items()]
        form = {"games": each_game, "players": list(map(asdict, players))}
        draw = partial(draw_reviews, {name: each.result for name, each in found.items()}, players)
    else:
        if scheduler is not None:
            raise click.UsageError("--scheduler shares out games, so it needs more than one")
        game = one_game(path, rules_name, *outputs)
        word_list, solver = setting_of(game.record)
        with progress_line(len(game.record.turns), "turns") as show:
            result = library.review(
                solver, game.record, jobs=jobs, progress=lambda turn: show(turn.number), **how
            )
        found = {path: _finished(game, result, word_list, "")}
        form, draw = found[path].form, partial(draw_review, found[path].result)
    if as_json:
        print_json(form)
    else:
        draw()
        judges = " and ".join(dict.fromkeys(str(each.word_list) for each in found.values()))
        click.echo(f"\nWords were judged by {printable(judges)}.")


class _Found(NamedTuple):
    result: Review
    form: dict[str, Any]
    word_list: WordList


def _review_many(
    games: list[GameFile], setting_of: Callable[[Record], tuple[WordList, Solver]], **how: Any
) -> dict[str, _Found]:
    """Games with the same rules and words go together. Each one's files are written at once."""
    groups = defaultdict(list)
    for game in games:
        groups[game.record.rules, game.record.lexicon].append(game)
    found: dict[str, _Found] = {}

    def keep(waiting: Iterator[GameFile], word_list: WordList, result: Review) -> None:
        game = next(waiting)
        found[game.path] = _finished(game, result, word_list, f"{game.path}: ")
        show(len(found))

    with progress_line(len(games), "games") as show:
        for group in groups.values():
            word_list, solver = setting_of(group[0].record)
            progress = partial(keep, iter(group), word_list)
            library.review_games(solver, [each.record for each in group], progress=progress, **how)
    return {game.path: found[game.path] for game in games}


def _finished(game: GameFile, result: Review, word_list: WordList, where: str) -> _Found:
    """Judge the words as the command does, and write the files. `where` begins each note."""
    result, wide_only = word_list.judged(result)
    if game.html_path is not None:
        write_atomically(game.html_path, library.render.html(result))
        note(f"wrote {game.html_path}")
    if game.gcg_path is not None:
        library.gcg.dump(result.annotated, game.gcg_path)
        note(f"wrote {game.gcg_path}")
    if game.record.mismatches:
        note(f"{where}some recorded scores do not fit the rules: `tilewright replay` lists them")
    if sentence := word_list.tell_wide_only(wide_only):
        note(where + sentence)
    if word_list.is_lenient and any(turn.unknown_words for turn in result.turns):
        note(f"{where}the bundled lists are no tournament's: --lexicon gives the game's own")
    return _Found(result, forms.of_review(result) | {"wide_only": wide_only}, word_list)
