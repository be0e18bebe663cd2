"""`tilewright guess help`: the assistant for today's Wordle."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import click

from solver import SolverError, guessing
from solver._cli.guess import puzzle as options
from solver._cli.guess.clues import LEGEND, MARKS, Clue, fitting, read_clues, suspects
from solver._cli.shared.options import json_option
from solver._cli.shared.output import counted, print_json

if TYPE_CHECKING:
    from solver._cli.guess.screen import Screen

WORDS_SHOWN = 12
INSTRUCTIONS = (
    "Type each guess and its reply, as in: crane G..Y.",
    f"Use {LEGEND}, or paste the squares.",
    "Also: undo, undo N (guess N only), list (the words left), all (the larger list), quit.",
)


@dataclass(frozen=True)
class Advice:
    remaining: list[str]
    best: list[guessing.Rating] = field(default_factory=list)
    in_larger_list: list[str] = field(default_factory=list)
    suspects: list[int] = field(default_factory=list)


@dataclass
class Assistant:
    """The clues so far, and how to rank the next guess."""

    puzzle: options.Puzzle
    mode: str
    metric: Any
    top: int
    uses_all: bool
    clues: list[Clue] = field(default_factory=list)

    @property
    def is_solved(self) -> bool:
        return any(set(clue.reply) == {"G"} for clue in self.clues)

    def add(self, clues: list[Clue]) -> None:
        for guess, _ in clues:
            if len(guess) != self.puzzle.length:
                letters = counted(len(guess), "letter")
                raise SolverError(f"{guess} has {letters}, but the words have {self.puzzle.length}")
        self.clues += clues

    def undo(self, number: str | None) -> None:
        if not self.clues:
            raise SolverError("there is nothing to undo")
        if number is not None and number not in map(str, range(1, len(self.clues) + 1)):
            raise SolverError(f"undo takes the number of a guess, from 1 to {len(self.clues)}")
        del self.clues[-1 if number is None else int(number) - 1]

    def remaining(self) -> list[str]:
        # A word that came up all green is the answer, listed or not.
        won = [clue.guess for clue in self.clues if set(clue.reply) == {"G"}]
        words = self.puzzle.guesses if self.uses_all else self.puzzle.targets
        return fitting(won[:1] or words, self.clues)

    def advise(self) -> Advice:
        remaining, guesses = self.remaining(), self.puzzle.guesses
        if not remaining:
            if larger := fitting(guesses, self.clues):
                return Advice([], in_larger_list=larger)
            return Advice([], suspects=suspects(guesses, self.clues))
        if self.mode == "consistent" or len(remaining) <= 2:
            guesses = remaining
        elif self.mode == "hard":
            history = [(guess, guessing.wordle(guess, remaining[0])) for guess, _ in self.clues]
            guesses = [word for word in guesses if guessing.allowed_in_hard_mode(word, history)]
        ratings = guessing.rank_guesses(remaining, guesses, metric=self.metric)
        return Advice(remaining, list(ratings[: self.top or None]))


# A reply such as --Y-G starts with a dash, but is no option.
@click.command("help", context_settings={"ignore_unknown_options": True})
@click.argument("typed", metavar="[GUESS REPLY]...", nargs=-1)
@options.targets_option
@options.guesses_option
@click.option("--all", "uses_all", is_flag=True, help="Let any allowed guess be the answer.")
@options.length_option
@options.mode_option
@options.metric_option
@options.top_option
@json_option
def help_command(
    *,
    typed: tuple[str, ...],
    uses_all: bool,
    length: int | None,
    mode: str,
    metric: str,
    top: int,
    as_json: bool,
    **paths: Any,
) -> None:
    """Suggest the next guess in today's Wordle.

    Give each guess and its reply, as in: crane G..Y. (G is green, Y is yellow and . is grey).
    Coloured squares work too. With no guesses, it asks for them one at a time.
    """
    for text in typed:
        if text.startswith("-") and not set(text.split()[0].upper()) <= {*MARKS, ","}:
            raise click.NoSuchOption(text)
    clues = read_clues(" ".join(typed))
    if clues and length is None:
        length = len(clues[0].guess)
    puzzle = options.load_puzzle(game="wordle", length=length, **paths)
    assistant = Assistant(puzzle, mode, metric, top, uses_all)
    assistant.add(read_clues(" ".join(typed), puzzle.guesses))
    if as_json:
        print_json(_document(assistant))
        return
    from solver._cli.guess.screen import Screen

    screen = Screen()
    _show(screen, assistant, at_prompt=not clues)
    if not clues:
        _converse(screen, assistant)


def _document(assistant: Assistant) -> dict[str, object]:
    advice = assistant.advise()
    return {
        "clues": [clue._asdict() for clue in assistant.clues],
        "remaining": len(advice.remaining),
        "words": advice.remaining,
        "best": [options.rating_json(rating) for rating in advice.best],
        "in_larger_list": advice.in_larger_list,
        "suspects": [place + 1 for place in advice.suspects],
    }


def _converse(screen: "Screen", assistant: Assistant) -> None:
    screen.line()
    for line in INSTRUCTIONS:
        screen.line(line)
    for text in screen.typed_lines():
        try:
            match text.lower().split():
                case ["help" | "?"]:
                    for line in INSTRUCTIONS:
                        screen.line(line)
                    continue
                case ["list"]:
                    screen.line(" ".join(assistant.remaining()) or "No word fits.")
                    continue
                case ["all"]:
                    assistant.uses_all = True
                case ["undo"]:
                    assistant.undo(None)
                case ["undo", number] if len(number) != assistant.puzzle.length:
                    assistant.undo(number)
                case _:
                    assistant.add(read_clues(text, assistant.puzzle.guesses))
            _show(screen, assistant, at_prompt=True)
        except SolverError as error:
            screen.line(str(error))
        if assistant.is_solved and assistant.remaining():
            return


def _show(screen: "Screen", assistant: Assistant, *, at_prompt: bool) -> None:
    advice, clues = assistant.advise(), assistant.clues
    for number, clue in enumerate(clues, 1):
        screen.clue(number, *clue)
    if clues:
        screen.line()
    if advice.in_larger_list:
        screen.line("No listed answer fits these replies.")
        count = counted(len(advice.in_larger_list), "word")
        screen.line(f"The larger list of guesses has {count}: {_some(advice.in_larger_list)}")
        screen.line(f"To use that list, {'type all' if at_prompt else 'add --all'}.")
    elif advice.suspects:
        blamed = ", or ".join(f"{place + 1}, {clues[place]}" for place in advice.suspects)
        screen.line(f"No word fits. Check the reply to guess {blamed}")
        if at_prompt:
            screen.line(f"To take it back, type undo {advice.suspects[-1] + 1}.")
        screen.line("If the replies are right, the answer needs a larger list: --guesses FILE.")
    elif assistant.is_solved:
        screen.line(f"Solved: {advice.remaining[0]}.")
    else:
        left = f"{counted(len(advice.remaining), 'word')} left"
        screen.line(f"{left}: {_some(advice.remaining)}" if clues else f"{left}.")
        if len(advice.remaining) > 1:
            screen.line()
            screen.ratings(advice.best)


def _some(words: list[str]) -> str:
    return " ".join(words[:WORDS_SHOWN]) + " ..." * (len(words) > WORDS_SHOWN)
