"""`tilewright guess help`: the assistant for today's Wordle, and for the other games."""

import re
from typing import Any

import click

from lexicon.files import composed
from solver._cli.guess import puzzle as options
from solver._cli.guess.consultation import Consultation
from solver._cli.guess.lists import read_list
from solver._cli.shared.options import is_typed, json_option
from solver._cli.shared.output import print_json
from solver._cli.shared.word_lists import typed_or_filed

MOST_BOARDS = 32
# The first word that is no part of a shared result's title, and no name of a square.
WORD = re.compile(
    r"(?i)wordle\s+#?\d[\d,.\s🎉]*[\dX]/|:\w+_square:|(?<![\w.-])([^\W\d_]+)(?![\w.-])"
)


# A reply such as --Y-G starts with a dash, but is no option.
@click.command("help", context_settings={"ignore_unknown_options": True})
@click.argument("typed", metavar="[GUESS REPLY]...", nargs=-1)
@options.puzzle_options
@click.option("--all", "uses_all", is_flag=True, help="Let any allowed guess be the answer.")
@click.option(
    "--boards",
    type=click.IntRange(1, MOST_BOARDS),
    default=1,
    metavar="N",
    help="Wordle on N boards at once: 4 is Quordle. Give a reply for each.",
)
@click.option(
    "--exclude",
    multiple=True,
    metavar="WORDS|FILE",
    help="Strike out words that the game refuses, as in HUPOT,ZOEAE.",
)
@click.option("--show-slurs", is_flag=True, help="List the slurs that fit, as well as count them.")
@options.mode_option
@click.option(
    "--max-guesses",
    type=click.IntRange(1),
    metavar="N",
    help="Default: 6 in Wordle, one more for each further board, and otherwise no limit.",
)
@click.option(
    "--search",
    type=click.Choice(["greedy", "lookahead"], case_sensitive=False),
    help="Greedy goes by --metric. Default: lookahead, but greedy if you give --metric, or "
    "--targets for one board.",
)
@options.metric_option
@options.top_option
@json_option
def help_command(
    *,
    typed: tuple[str, ...],
    uses_all: bool,
    exclude: tuple[str, ...],
    search: str | None,
    metric: str,
    top: int,
    as_json: bool,
    **choices: Any,
) -> None:
    """Suggest the next guess in today's Wordle, or in another --game.

    Give each guess and its reply, as in: crane G..Y. (G is green, Y is yellow and . is grey).
    Coloured squares work too. With no guesses, it asks for them one at a time.
    """
    for word in typed:
        if re.match(r"-+[\w-]*[^\W\dGYBXWC_]", word.upper()):
            raise click.NoSuchOption(word)
    text, game = " ".join(typed), choices["game"]
    options.check_mode(choices["mode"], game)
    how = {name: choices.pop(name) for name in ("boards", "mode", "max_guesses", "show_slurs")}
    if search is None and (is_typed("metric") or (choices["targets_path"] and how["boards"] == 1)):
        search = "greedy"
    how |= {"metric": metric if search == "greedy" else None, "feedback": options.FEEDBACK[game]}
    if game in ("wordle", "jotto") and choices["length"] is None:
        choices["length"] = next(filter(None, map(len, WORD.findall(composed(text)))), None)
    consultation = Consultation(game, how | _lists(**choices), top or None, uses_all)
    consultation.strike(typed_or_filed("exclude", exclude, read_list))
    consultation.add(text)
    if as_json:
        print_json(consultation.document())
        return
    from solver._cli.guess.conversation import converse, show
    from solver._cli.guess.screen import Screen

    screen = Screen()
    show(screen, consultation, at_prompt=not consultation.history)
    if not consultation.history:
        converse(screen, consultation)


def _lists(*, game: str, **choices: Any) -> dict[str, Any]:
    """For `guessing.assistant`, which has its own words. Any anagram may be Jotto's secret."""
    if game in ("wordle", "jotto") and not any(
        choices[name] for name in ("targets_path", "pegs", "colours")
    ):
        length, path = choices["length"] or options.USUAL_LENGTH, choices["guesses_path"]
        guesses = path and options.fitting(read_list(path), length, "wordle", path)
        return {"length": length, "guesses": guesses or None}
    puzzle = options.load_puzzle(game="wordle" if game == "jotto" else game, **choices)
    lists = {"targets": puzzle.targets, "guesses": puzzle.guesses}
    if game == "jotto":
        return {name: [w for w in words if len(set(w)) == len(w)] for name, words in lists.items()}
    return lists
