"""`tilewright train`: leave values for any words and rules, learned by self-play."""

from functools import partial
from pathlib import Path

import click

import lexicon
import solver
from solver._cli.shared import new_files, options, parallel, word_lists
from solver._cli.shared.errors import INTERRUPTED
from solver._cli.shared.output import counted, note, print_json, printable
from solver._cli.shared.progress import progress_line

TILES_TO_SHOW = 5


@click.command()
@click.option(
    "--out",
    required=True,
    type=new_files.NEW_FILE,
    metavar="FILE",
    help="Where to save the values, for --leaves.",
)
@click.option("--games", default=100_000, metavar="N", help="How many to play.")
@click.option("--seed", default=0, metavar="S", help="Decides every bag.")
@parallel.jobs_option
@parallel.scheduler_option
@click.option(
    "--checkpoint",
    type=new_files.NEW_FILE,
    metavar="FILE",
    help="Keep the work so far in this file, and resume from it.",
)
@options.rules_option
@word_lists.lexicon_option
@new_files.force_option
@options.json_option
def train(
    *,
    out: Path,
    games: int,
    seed: int,
    jobs: int | None,
    scheduler: str | None,
    checkpoint: Path | None,
    rules_name: str,
    lexicon_path: str | None,
    as_json: bool,
) -> None:
    """Learn what each leave is worth, and an evaluator for the expert, by self-play.

    The same words, rules, games and seed give the same values, however the work is spread.
    """
    inputs = options.input_files(rules_name, lexicon_path)
    new_files.check_output(
        "--out", out, "trained leave values", {**inputs, "the checkpoint": checkpoint}
    )
    rules = options.load_rules(rules_name)
    word_list = word_lists.for_rules(lexicon_path, rules)
    try:
        with (
            parallel.open_executor(jobs, scheduler) as executor,
            progress_line(games, "games", may_resume=True) as show,
        ):
            learn = partial(
                solver.train,
                rules=rules,
                games=games,
                seed=seed,
                executor=executor,
                checkpoint=checkpoint,
                progress=show,
            )
            try:
                leaves = learn(word_list.words)
            except solver.SolverError as error:
                if error.option != "words" or lexicon_path is not None:
                    raise
                leaves = learn(lexicon.english())  # the default of older checkpoints
                note("the checkpoint was for the wide list, so the values are too")
    except KeyboardInterrupt:
        if checkpoint is None:
            note("stopped, with nothing saved: --checkpoint FILE lets a run be resumed")
        else:
            note(f"stopped: the same command resumes from {checkpoint}")
        click.get_current_context().exit(INTERRUPTED)
    leaves.save(out)
    tiles = {tile: leaves.value([tile]) for tile, count in rules.counts.items() if count}
    if as_json:
        run = {"rules": rules.name, "games": games, "seed": seed}
        print_json({**run, "saved": str(out), "tiles": tiles})
        return
    ranked = [f"{tile} {tiles[tile]:+.1f}" for tile in sorted(tiles, key=lambda t: -tiles[t])]
    for line in (
        f"Trained on {counted(games, 'game')}, {rules.name} rules, seed {seed}.",
        f"Best tiles to keep: {', '.join(ranked[:TILES_TO_SHOW])}.",
        f"Worst: {', '.join(ranked[::-1][:TILES_TO_SHOW])}.",
        f"Saved in {out}: give it to best, play or match with --leaves.",
    ):
        click.echo(printable(line))
