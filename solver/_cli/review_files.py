"""The records that `tilewright review` is given, and the files that it will write for each."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from solver._cli.shared import new_files, options

if TYPE_CHECKING:
    from solver import Record


class GameFile(NamedTuple):
    path: str
    record: Record
    html_path: str | None
    gcg_path: str | None


def one_game(
    path: str, rules_name: str, html: str | None, gcg: str | None, inputs: new_files.Others
) -> GameFile:
    game = GameFile(path, options.load_record(path, rules_name), html, gcg)
    _check_outputs(game, {**inputs, "the game record": path})
    return game


def many_games(
    paths: Sequence[str],
    rules_name: str,
    html: str | None,
    gcg: str | None,
    inputs: new_files.Others,
) -> list[GameFile]:
    """`html` and `gcg` are folders, where each game's file takes its record's name."""
    sources = {os.path.realpath(path): path for path in _records_in(paths)}
    games = [
        GameFile(
            path,
            options.load_record(path, rules_name),
            html and os.path.join(html, f"{Path(path).stem}.html"),
            gcg and os.path.join(gcg, f"{Path(path).stem}.gcg"),
        )
        for path in sources.values()
    ]
    written = Counter(out for game in games for out in (game.html_path, game.gcg_path) if out)
    if twice := [out for out, count in written.items() if count > 1]:
        raise click.UsageError(f"two games have one name, so both would be written to {twice[0]}")
    for folder in filter(None, (html, gcg)):
        os.makedirs(folder, exist_ok=True)
    for game in games:
        at_risk = sources.get(os.path.realpath(game.gcg_path or ""), game.path)
        _check_outputs(game, {**inputs, "the game record": at_risk})
    return games


def _records_in(paths: Iterable[str]) -> Iterator[str]:
    for path in paths:
        if not os.path.isdir(path):
            yield path
        elif inside := sorted(each for each in os.listdir(path) if each.lower().endswith(".gcg")):
            yield from (os.path.join(path, each) for each in inside)
        else:
            raise click.UsageError(f"the folder {path} has no .gcg files")


def _check_outputs(game: GameFile, inputs: new_files.Others) -> None:
    new_files.check_output("--html", game.html_path, "a page of a game", inputs)
    others = {**inputs, "the page": game.html_path}
    new_files.check_output("--gcg", game.gcg_path, "a reviewed game", others)
