"""`tilewright match`: many games between two strategies."""

import sys
from contextlib import redirect_stdout
from pathlib import Path

import click

from solver import MatchResult, _json_forms as forms, play_match
from solver._cli.shared import new_files, options, parallel, word_lists
from solver._cli.shared.errors import INTERRUPTED
from solver._cli.shared.output import counted, note, print_json
from solver._cli.shared.progress import progress_line


@click.command()
@click.option(
    "--players",
    default="greedy,random",
    metavar="A,B",
    help="Two strategies: built-in names, or your own as module:function.",
)
@click.option("--games", default=100, metavar="N", help="How many to play.")
@click.option("--seed", default=0, metavar="S", help="Decides every bag.")
@options.thinking_option
@parallel.jobs_option
@parallel.scheduler_option
@click.option(
    "--plot",
    type=new_files.NEW_FILE,
    metavar="OUT.png",
    help="Draw the scores and win rates, as PNG, SVG or PDF.",
)
@click.option(
    "--gcg-dir",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Save every game in this folder.",
)
@options.rules_option
@word_lists.lexicon_option
@options.leaves_option
@new_files.force_option
@options.json_option
def match(
    *,
    players: str,
    games: int,
    seed: int,
    seconds: float | None,
    jobs: int | None,
    scheduler: str | None,
    plot: Path | None,
    gcg_dir: Path | None,
    rules_name: str,
    lexicon_path: str | None,
    leaves_path: str | None,
    as_json: bool,
) -> None:
    """Play two strategies against each other and compare them.

    Games come in pairs, with the same bag and the seats swapped. Ctrl-C reports the games so far.
    """
    names = [name.strip() for name in players.split(",")]
    if len(names) != 2:
        raise click.UsageError(f"--players needs two names, as in greedy,random, not {players!r}")
    if seconds is not None and "expert" not in names:
        raise click.UsageError("--seconds is only for expert: name it in --players")
    new_files.check_plot(plot, options.input_files(rules_name, lexicon_path, leaves_path))
    rules = options.load_rules(rules_name)
    uses_equity = "equity" in names or "expert" in names
    word_list = word_lists.for_rules(lexicon_path, rules)
    # A strategy of the user's own may know the wide list, and then both sides should.
    is_wide = word_list.is_lenient and ":" in players
    words = word_list.accepted() if is_wide else word_list.words
    words.name = "wide" if is_wide else words.name
    solver = options.load_solver(words, rules, leaves_path, uses_equity=uses_equity)
    result: MatchResult | None = None

    def keep(so_far: MatchResult) -> None:
        nonlocal result
        result = so_far
        show(so_far.games)

    try:
        with (
            redirect_stdout(sys.stderr),  # What a strategy prints must not spoil the JSON.
            parallel.open_executor(jobs, scheduler) as executor,
            progress_line(games, "games") as show,
        ):
            play_match(
                solver,
                rules,
                names,
                games=games,
                seed=seed,
                seconds=seconds,
                executor=executor,
                gcg_dir=gcg_dir,
                progress=keep,
            )
    except KeyboardInterrupt:
        note(f"stopped after {result.games if result else 0:,} of {counted(games, 'game')}")
    if is_wide:
        note("with a strategy of your own, words from the wide list count too: see --lexicon")
    if result is not None:
        if as_json:
            run = {"rules": rules.name, "lexicon": words.name, "interrupted": result.games < games}
            print_json(forms.of_match(result) | run)
        else:
            _draw(result, rules.name)
        if plot is not None:
            from solver._cli.match_plot import save_plot

            save_plot(result, plot)
    if result is None or result.games < games:
        click.get_current_context().exit(INTERRUPTED)


def _draw(result: MatchResult, rules: str) -> None:
    from solver._cli.shared.terminal import Terminal

    terminal = Terminal()
    games, ties = counted(result.games, "game"), counted(result.ties, "tie")
    terminal.line(f"{games}, {rules} rules, seed {result.seed}, {ties}.")
    terminal.line()
    headings = ("Player", "Win rate", "95% interval", "Min", "Median", "Mean", "Max", "Bingos/game")
    rows = (
        (
            player.name,
            f"{player.win_rate:.1%}",
            "{:.1%} to {:.1%}".format(*player.win_rate_interval),
            str(player.min_score),
            f"{player.median_score:.1f}",
            f"{player.mean_score:.1f}",
            str(player.max_score),
            f"{player.bingos_per_game:.2f}",
        )
        for player in result.players
    )
    terminal.table(headings, rows, right=headings[1:])
    terminal.line()
    first = result.players[0]
    spread = f"Mean spread for {first.name}: {first.mean_spread:+.1f} a game"
    if first.mean_spread_interval:
        spread += " (95% interval {:+.1f} to {:+.1f})".format(*first.mean_spread_interval)
    terminal.line(f"{spread}.")
