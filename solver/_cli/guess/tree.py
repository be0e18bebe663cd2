"""`tilewright guess tree`: a strategy for every target."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from solver import guessing
from solver._cli.guess import puzzle as options
from solver._cli.shared.new_files import NEW_FILE, check_output, check_plot, force_option
from solver._cli.shared.options import is_typed, json_option
from solver._cli.shared.output import note, print_json
from solver._cli.shared.progress import status_line

COUNT = click.IntRange(1)


@click.command()
@options.puzzle_options
@options.mode_option
@click.option(
    "--search",
    type=click.Choice(["greedy", "lookahead", "exact"], case_sensitive=False),
    default="greedy",
    help="Take the best guess by the metric, try several at each step, or prove the optimum.",
)
@options.metric_option
@click.option(
    "--width",
    type=COUNT,
    metavar="N",
    help="How many guesses lookahead tries at each step. Default: 10, or 3 with few replies.",
)
@click.option("--first", metavar="WORD", help="Open with this guess.")
@click.option("--max-guesses", type=COUNT, metavar="N", help="Always win within N guesses.")
@click.option("--seconds", type=float, metavar="S", help="Stop then, with the best tree so far.")
@click.option("--jobs", type=COUNT, metavar="J", help="Cores to use. Default: all.")
@click.option("--out", type=NEW_FILE, metavar="FILE", help="Save the tree as JSON.")
@click.option(
    "--plot", type=NEW_FILE, metavar="OUT.png", help="Draw the histogram, as PNG, SVG or PDF."
)
@force_option
@json_option
def tree(*, out: Path | None, plot: Path | None, as_json: bool, **choices: Any) -> None:
    """Build a strategy for every target, and count its guesses.

    Ctrl-C stops a long search and keeps the best tree so far.
    """
    names = ("mode", "search", "metric", "width", "first", "max_guesses", "seconds", "jobs")
    how = {name: choices.pop(name) for name in names}
    options.check_mode(how["mode"], choices["game"])
    if is_typed("width") and how["search"] != "lookahead":
        raise click.UsageError("--width needs --search lookahead")
    lists = {"the targets": choices["targets_path"], "the guesses": choices["guesses_path"]}
    check_output("--out", out, "a saved tree", lists)
    check_plot(plot, {**lists, "the tree": out})
    puzzle = options.load_puzzle(**choices)
    with _progress_line() as progress:
        found = guessing.build_tree(
            puzzle.targets, puzzle.guesses, feedback=puzzle.feedback, progress=progress, **how
        )
    if found.stopped:
        note("the search was stopped: this is the best tree so far")
    counts = found.histogram
    try:
        if as_json:
            figures = ("first", "total", "mean", "worst", "proven", "stopped")
            print_json(
                puzzle.summary()
                | {name: how[name] for name in ("mode", "search")}
                | {name: getattr(found, name) for name in figures}
                | {"histogram": counts}
            )
        else:
            from solver._cli.guess.screen import Screen

            screen = Screen()
            screen.line(f"{puzzle}, {how['mode']} mode.")
            screen.line(_figures(found))
            screen.line(_verdict(found, how))
            screen.line()
            screen.histogram(counts)
    finally:  # A closed pipe must not lose a long search.
        if out is not None:
            found.save(out)
    if plot is not None:
        from solver._cli.guess.plot import save_plot

        save_plot(counts, f"{puzzle}\n{_figures(found)}", plot)


def _figures(found: guessing.Tree) -> str:
    guesses = f"{found.total:,} guesses in all, mean {found.mean:.4f}, worst {found.worst}"
    return f"Open with {found.first}: {guesses}."


def _verdict(found: guessing.Tree, how: dict[str, Any]) -> str:
    if found.stopped:
        return "Stopped early, so not proven best."
    if not found.proven:
        return f"Found by {how['search']} search, and not proven best."
    opener = " with this opener" if how["first"] else ""
    cap = f" within {how['max_guesses']} guesses" if how["max_guesses"] else ""
    return f"Proven best{opener}{cap}."


@contextmanager
def _progress_line() -> Iterator[Callable[[guessing.Progress], None]]:
    """Steps of a search differ too much in length to tell the time left."""

    def describe(progress: guessing.Progress) -> None:
        stage = "Exact search" if progress.width is None else f"Width {progress.width}"
        best = "no tree yet" if progress.total is None else f"best total {progress.total:,}"
        show(f"{stage}: {progress.done:,} of {progress.steps:,} steps, {best}")

    with status_line() as show:
        yield describe
