"""`tilewright review`: what each move of a recorded game cost."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from itertools import filterfalse
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

import solver as library
from lexicon.files import write_atomically
from solver import _json_forms as forms
from solver._cli.shared import new_files, options, parallel, word_lists
from solver._cli.shared.output import note, print_json, printable
from solver._cli.shared.progress import progress_line
from solver._cli.shared.reviews import draw_review, draw_reviews

if TYPE_CHECKING:
    from solver import Record, Review, Rules
    from solver._cli.shared.word_lists import WordList
    from solver._json_forms import Json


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
    type=int,
    default=500,
    metavar="N",
    help="The most deals to simulate for a move.",
)
@click.option("--seconds", type=float, default=2.0, metavar="S", help="The time limit for a turn.")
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
    is_single = not more and not os.path.isdir(path)
    records = {each: options.load_record(each, rules_name) for each in _files([path, *more])}
    inputs = options.input_files(rules_name, lexicon_path, leaves_path)
    games = [
        _Game(each, record, *_outputs(each, html_path, gcg_path, is_single))
        for each, record in records.items()
    ]
    _check_outputs(games, inputs, is_single)
    settings: dict[tuple[Rules, str | None], list[_Game]] = {}
    for game in games:
        settings.setdefault((game.record.rules, game.record.lexicon), []).append(game)
    found: dict[str, tuple[Review, Json, WordList]] = {}
    is_spread = not is_single or scheduler is not None
    workers = jobs if jobs or scheduler else min(os.cpu_count() or 1, len(games))
    total, unit = (len(games), "games") if is_spread else (len(games[0].record.turns), "turns")
    with (
        parallel.open_executor(workers if is_spread else None, scheduler) as executor,
        progress_line(total, unit) as show,
    ):
        for (rules, hint), group in settings.items():
            word_list = word_lists.for_rules(lexicon_path, rules, hint=hint)
            solver = options.load_solver(word_list.words, rules, leaves_path, uses_equity=True)
            waiting = iter(group)

            def keep(
                result: Review, waiting: Iterator[_Game] = waiting, word_list: WordList = word_list
            ) -> None:
                game = next(waiting)
                found[game.path] = (*_finished(game, result, word_list, is_single), word_list)
                if is_spread:
                    show(len(found))

            if is_spread:
                some = [each.record for each in group]
                library.review_games(solver, some, executor=executor, progress=keep, **how)
            else:
                record = group[0].record
                keep(
                    library.review(
                        solver, record, jobs=jobs, progress=lambda t: show(t.number), **how
                    )
                )
    results, documents, lists = zip(*(found[game.path] for game in games), strict=True)
    players = library.Reviews(results).players
    if as_json:
        each_game = [
            {"file": game.path} | form for game, form in zip(games, documents, strict=True)
        ]
        print_json(
            documents[0]
            if is_single
            else {"games": each_game, "players": list(map(asdict, players))}
        )
        return
    if is_single:
        draw_review(results[0])
    else:
        draw_reviews(dict(zip(records, results, strict=True)), players)
    click.echo(f"\nWords were judged by {printable(' and '.join(dict.fromkeys(map(str, lists))))}.")


class _Game(NamedTuple):
    path: str
    record: Record
    html_path: str | None
    gcg_path: str | None


def _files(paths: Iterable[str]) -> Iterator[str]:
    for path in paths:
        if not os.path.isdir(path):
            yield path
        elif inside := sorted(each for each in os.listdir(path) if each.lower().endswith(".gcg")):
            yield from (os.path.join(path, each) for each in inside)
        else:
            raise click.UsageError(f"the folder {path} has no .gcg files")


def _outputs(
    path: str, html_path: str | None, gcg_path: str | None, is_single: bool
) -> tuple[str | None, str | None]:
    if is_single:
        return html_path, gcg_path
    stem = Path(path).stem
    return (
        html_path and os.path.join(html_path, f"{stem}.html"),
        gcg_path and os.path.join(gcg_path, f"{stem}.gcg"),
    )


def _check_outputs(games: list[_Game], inputs: dict[str, Any], is_single: bool) -> None:
    written = Counter(each for game in games for each in game[2:] if each and not is_single)
    if twice := [each for each, count in written.items() if count > 1]:
        raise click.UsageError(f"two games have one name, so both would be written to {twice[0]}")
    for folder in {os.path.dirname(each) for each in written}:
        os.makedirs(folder, exist_ok=True)
    sources = {os.path.realpath(game.path): game.path for game in games}
    for game in games:
        for flag, out, kind in (
            ("--html", game.html_path, "a page of a game"),
            ("--gcg", game.gcg_path, "a reviewed game"),
        ):
            others = {"the game record": sources.get(os.path.realpath(out or ""), game.path)}
            others |= {"the page": game.html_path} if flag == "--gcg" else {}
            new_files.check_output(flag, out, kind, inputs | others)


def _finished(
    game: _Game, result: Review, word_list: WordList, is_single: bool
) -> tuple[Review, Json]:
    """Judge the words as the command does, write the files, and give the review and its JSON."""
    outside = [word for turn in result.turns for word in turn.unknown_words]
    turns = (
        replace(turn, unknown_words=tuple(filterfalse(word_list.is_wide_only, turn.unknown_words)))
        for turn in result.turns
    )
    result = replace(result, turns=tuple(turns), lexicon=word_list.label)
    if game.html_path is not None:
        write_atomically(game.html_path, library.render.html(result))
        note(f"wrote {game.html_path}")
    if game.gcg_path is not None:
        library.gcg.dump(result.annotated, game.gcg_path)
        note(f"wrote {game.gcg_path}")
    where = "" if is_single else f"{game.path}: "
    if game.record.mismatches:
        note(f"{where}some recorded scores do not fit the rules: `tilewright replay` lists them")
    if sentence := word_list.tell_wide_only(outside):
        note(where + sentence)
    if word_list.is_lenient and any(turn.unknown_words for turn in result.turns):
        note(f"{where}the bundled lists are no tournament's: --lexicon gives the game's own")
    wide_only = sorted(set(filter(word_list.is_wide_only, outside)))
    return result, forms.of_review(result) | {"wide_only": wide_only}
