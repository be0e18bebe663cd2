"""What the assistant says in a terminal, and what its prompt takes."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice

from solver import SolverError, guessing
from solver._cli.guess.consultation import Consultation
from solver._cli.guess.screen import Screen, percent
from solver._cli.shared.output import counted

TITLE = re.compile(r"(?i)\s*wordle\s[^/]*/\d+\*?\s*")
SQUARE_NAME = re.compile(r":\w+_square:")
WORDS_SHOWN = 8
SLIPS_SHOWN = 3
EXAMPLES = {
    "wordle": "crane G..Y.\nUse G for green, Y for yellow and . for grey, or paste the squares.",
    "jotto": "blare 2\nThe reply is the number of letters in common.",
    "mastermind": "1123 1,2\nThe reply counts pegs in the right place, then those in a wrong one.",
    "bulls": "1234 1,2\nThe reply counts bulls, then cows.",
}
COMMANDS = (
    "A reply alone is to the first suggestion.",
    "Also: undo, undo N (guess N only), list (all that is left), strike WORD, quit.",
)


def converse(screen: Screen, consultation: Consultation) -> None:
    example = f"Type each guess and its reply, as in: {EXAMPLES[consultation.game]}".split("\n")
    if consultation.options["boards"] > 1:
        example.append("After each guess, give a reply for every board that is still to solve.")
    for line in ("", *example, *COMMANDS):
        screen.line(line)
    for text in _with_pastes_joined(screen):
        try:
            match text.lower().split():
                case ["help" | "?"]:
                    lines = [*example, *COMMANDS]
                case ["list"]:
                    boards = consultation.assistant.advise(consultation.history, top=0).boards
                    lines = [_listed(chances, None) or "No word fits." for chances in boards]
                case _:
                    _obey(consultation, text)
                    if all(show(screen, consultation, at_prompt=True).solved):
                        return
                    lines = []
        except SolverError as error:
            lines = [str(error)]
        for line in lines:
            screen.line(line)


def _with_pastes_joined(screen: Screen) -> Iterator[str]:
    """A shared result comes a line at a time, and its rows wait for the words that they are for."""
    pasted: list[str] = []
    for line in screen.typed_lines():
        has_words = any(map(str.isalpha, SQUARE_NAME.sub("", line)))
        if TITLE.fullmatch(line):
            pasted = [line]
            screen.line("After the squares, type the words that you played, on one line.")
        elif pasted and not has_words:
            pasted.append(line)
        else:
            yield "\n".join([*pasted, line]) if pasted[1:] else line
            pasted = []


def _obey(consultation: Consultation, text: str) -> None:
    """STRIKE and UNDO are words too, so whatever can be read as a clue is one."""
    try:
        return consultation.add(text)
    except SolverError as error:
        fault = error
    match text.lower().split():
        case ["all"]:
            consultation.use_all()
        case ["undo", *number] if len(number) < 2:
            consultation.undo(number[0] if number else None)
        case ["strike", *words]:
            typed = text.replace(",", " ").split()[1:]
            if unknown := consultation.unknown(typed):
                raise SolverError(f"{unknown[0].upper()!r:.50} is not in the list")
            consultation.strike(typed if words else [consultation.assistant(consultation.history)])
        case ["mend"]:
            slips = [slip for slip in consultation.advise()[0].slips if slip.meant is not None]
            if not slips:
                raise SolverError("there is no reply to mend")
            consultation.mend(slips[0])
        case _:
            try:
                consultation.add(f"{consultation.assistant(consultation.history)} {text}")
            except SolverError:
                raise fault from None


def show(screen: Screen, consultation: Consultation, *, at_prompt: bool) -> guessing.Advice:
    advice, larger = consultation.advise()
    for number, (guess, reply) in enumerate(advice.history, 1):
        if len(advice.boards) > 1:
            screen.replies(number, guess, reply)
        elif consultation.game == "wordle":
            screen.clue(number, guess, reply)
        else:
            screen.line(f"{number}  {guess}  {reply}")
    if advice.history:
        screen.line()
    noun = "word" if consultation.game in ("wordle", "jotto") else "code"
    for place in range(len(advice.boards)):
        name = f"Board {place + 1}: " * (len(advice.boards) > 1)
        screen.line(name + _left(advice, place, noun, bool(larger)))
    if larger:
        some = " ".join(larger[:WORDS_SHOWN]) + " ..." * (len(larger) > WORDS_SHOWN)
        screen.line(
            f"The larger list of guesses has {counted(len(larger), 'more ' + noun)}: {some}"
        )
        screen.line(f"To use that list, {'type all' if at_prompt else 'add --all'}.")
    for line in _doubts(advice, at_prompt):
        screen.line(line)
    if not (all(advice.boards) or larger or any(advice.hidden) or noun == "code"):
        screen.line("If the replies are right, the answer needs a larger list: --guesses FILE.")
    if advice.best and (len(advice.boards) > 1 or len(advice.chances) > 1):
        if advice.guesses_left is not None and advice.guesses_left < 3:
            screen.line(("No guess", "One guess", "Two guesses")[advice.guesses_left] + " left.")
        screen.line()
        screen.suggestions(advice.best)
    return advice


def _left(advice: guessing.Advice, place: int, noun: str, has_larger: bool) -> str:
    chances, hidden = advice.boards[place], advice.hidden[place]
    slurs = f"{counted(hidden, 'slur')}, which --show-slurs would show"
    if advice.solved[place]:
        return f"Solved: {next(iter(chances))}."
    if not chances:
        nothing = "No listed answer fits these replies" if has_larger else f"No {noun} fits"
        return f"{nothing}, but for {slurs}." if hidden else f"{nothing}."
    left = f"{counted(len(chances), noun)} left"
    if not advice.history:
        return f"{left}."
    if len(chances) == 1 and hidden:
        return f"Most likely {next(iter(chances))}. Nothing else fits but {slurs}."
    return f"{left}: {_listed(chances, WORDS_SHOWN)}"


def _listed(chances: Mapping[str, float], most: int | None) -> str:
    more = " ..." * (most is not None and len(chances) > most)
    shown = dict(islice(chances.items(), most))
    if len(set(chances.values())) > 1:
        return ", ".join(f"{word} {percent(chance)}" for word, chance in shown.items()) + more
    each = f" ({percent(1 / len(chances))} each)" if len(chances) > 1 else ""
    return " ".join(shown) + more + each


def _doubts(advice: guessing.Advice, at_prompt: bool) -> Iterator[str]:
    is_single = len(advice.boards) == 1
    for place, slip in enumerate(advice.slips[:SLIPS_SHOWN]):
        guess, reply = advice.history[slip.turn]
        where = f"guess {slip.turn + 1}" + ("" if is_single else f" on board {slip.board + 1}")
        clue = f"{where}, {guess} {reply if is_single else reply[slip.board]}"
        has_words = advice.boards[slip.board] or advice.hidden[slip.board]
        lead = "Only unlikely words fit, so check" if has_words else "Check"
        yield (f"Or else {clue}" if place else f"{lead} the reply to {clue}") + (
            " (and there is another slip)" if slip.meant is None else f" (was it {slip.meant} ?)"
        )
    if at_prompt and advice.slips:
        first = advice.slips[0]
        mend = "" if first.meant is None else f"To make it {first.meant} type mend. "
        yield f"{mend}To take guess {first.turn + 1} back, type undo {first.turn + 1}."
