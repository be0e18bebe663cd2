"""The options that describe a position, and what analyses add to it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import click

from solver import Board, Position, Rack, Solver, cgp
from solver._cli.shared.options import (
    leaves_option,
    load_record,
    load_rules,
    load_solver,
    rules_option,
    typed_rules,
)
from solver._cli.shared.output import counted, note, print_json, printable
from solver._cli.shared.word_lists import for_rules, lexicon_option
from solver._front import slips
from solver._front.word_list import Refereed, WordList

if TYPE_CHECKING:
    from solver import Inference, Record

rack_option = click.option(
    "--rack",
    "rack_text",
    metavar="TILES",
    help="Your tiles, in either case, with ?, _ or * for a blank. Default: the position's.",
)
cgp_option = click.option("--cgp", "cgp_text", metavar="TEXT", help="The position as a CGP line.")
board_option = click.option(
    "--board",
    "board_path",
    metavar="FILE",
    help="The board as a typed grid with . for an empty square. - reads standard input.",
)
gcg_option = click.option(
    "--gcg", "gcg_path", metavar="FILE", help="The position from a game record. See --turn."
)
turn_option = click.option(
    "--turn",
    type=int,
    metavar="N",
    help="With --gcg: the position before turn N, counted from 1. Default: after the last turn.",
)
scores_option = click.option(
    "--scores",
    "scores_text",
    metavar="A,B",
    help="Your score and the other. Default: the position's.",
)
move_option = click.option(
    "--move",
    "moves",
    multiple=True,
    metavar="MOVE",
    help="Also try this move, such as '8D WORD', -QV or pass. Repeat it for more.",
)
other_rack_option = click.option(
    "--other-rack", metavar="TILES", help="Tiles known to be on the other rack."
)
infer_option = click.option(
    "--infer",
    "infers",
    is_flag=True,
    help="With --gcg: deal the other rack as its last move suggests. See `tilewright infer`.",
)
seed_option = click.option(
    "--seed", type=int, metavar="N", help="The same seed makes the same deals."
)
threads_option = click.option(
    "--jobs", type=int, metavar="J", help="How many threads to use. Default: all cores."
)


def position_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options that `load_study` takes."""
    for option in (leaves_option, lexicon_option, rules_option, scores_option, turn_option):
        command = option(command)
    return rack_option(cgp_option(board_option(gcg_option(command))))


@dataclass(frozen=True)
class Study:
    """A position and its solver. The notes wait for an answer, so that an error stands alone."""

    position: Position
    solver: Solver
    word_list: WordList
    notes: list[str]
    inference: Inference | None = None

    def answer(self, form: dict[str, Any] | None, draw: Callable[[], None]) -> None:
        """Print the JSON if there is any, and otherwise draw."""
        for each in self.notes:
            note(each)
        if form is not None:
            print_json(form | {"cgp": cgp.dumps(self.position), "lexicon": self.word_list.label})
        else:
            draw()
            click.echo(f"\nWords are from {printable(str(self.word_list))}.")


def load_study(
    *,
    lexicon_path: str | None,
    leaves_path: str | None,
    uses_equity: bool = True,
    moves: Sequence[str] = (),
    other_rack: str | None = None,
    looks_ahead: bool = True,
    trusts_cgp: bool = False,
    infers: bool = False,
    jobs: int | None = None,
    **where: Any,
) -> Study:
    if infers and (where["gcg_path"] is None or other_rack is not None):
        raise click.UsageError("--infer needs a game from --gcg, and no --other-rack")
    position, hint, record = _load_position(**where)
    notes = list(_oddities(position, looks_ahead))
    if looks_ahead and len(position.scores) == 2:
        is_hindsight = where["cgp_text"] is not None and not trusts_cgp
        position = _with_other_rack(position, other_rack, is_hindsight, notes)
    word_list = for_rules(lexicon_path, position.rules, hint=hint)
    solver = load_solver(word_list.words, position.rules, leaves_path, uses_equity=uses_equity)
    if moves:
        solver = Refereed(solver, word_list.referee(solver.rules), word_list)
        typed = (word for move in moves for word in position.board.breakdown(move).words)
        if sentence := word_list.tell_wide_only(each.word for each in typed):
            notes.append(sentence)
    if not where["gcg_path"]:
        notes += slips.in_words(position, solver, word_list)
    inference = solver.infer(record, where["turn"], jobs=jobs) if infers and record else None
    return Study(position, solver, word_list, notes, inference)


def _load_position(
    *,
    rules_name: str,
    rack_text: str | None,
    cgp_text: str | None,
    board_path: str | None,
    gcg_path: str | None,
    turn: int | None,
    scores_text: str | None,
) -> tuple[Position, str | None, Record | None]:
    """The position, the word list that its source names, and its game. Those may set the rules."""
    if (cgp_text, board_path, gcg_path).count(None) < 2:
        raise click.UsageError("give only one of --gcg, --cgp and --board")
    if turn is not None and gcg_path is None:
        raise click.UsageError("--turn needs a game: give --gcg FILE")
    hint = record = None
    if gcg_path is not None:
        record = load_record(gcg_path, rules_name)
        position = record.position(len(record.turns) + 1 if turn is None else turn)
        hint = record.lexicon
        if rack_text is None and not position.rack:
            raise click.UsageError(
                "the record has no rack at this point: give --rack TILES, "
                f"or --turn N (it has {counted(len(record.turns), 'turn')})"
            )
        if rack_text is None and position.bag_size and len(position.rack) < record.rules.rack_size:
            note(f"the record shows only {position.rack} of this rack: --rack gives all of it")
    elif cgp_text is not None:
        position, hint = cgp.loads(cgp_text, typed_rules(rules_name)), cgp.lexicon_name(cgp_text)
    elif board_path is not None:
        position = Position.load(board_path, load_rules(rules_name))
    else:
        position = Position(Board(load_rules(rules_name)), Rack())
    if rack_text is not None:
        position = replace(position, rack=Rack.parse(rack_text, position.rules))
    if scores_text is not None:
        position = replace(position, scores=_read_scores(scores_text))
    if not position.rack:
        raise click.UsageError("the rack is empty: give your tiles, as in --rack 'AEINRS?'")
    return position, hint, record


def _read_scores(text: str) -> tuple[int, ...]:
    if match := re.fullmatch(r"\s*(-?\d{1,9})\s*(?:[-,/: ]|to)\s*(-?\d{1,9})\s*", text):
        return int(match[1]), int(match[2])
    raise click.UsageError(f"--scores takes yours and then the other, as in 379,463, not {text!r}")


def _with_other_rack(
    position: Position, other_rack: str | None, is_hindsight: bool, notes: list[str]
) -> Position:
    """A CGP's second rack is usually hindsight, where a record's is what the mover had seen."""
    (given,) = position.other_racks
    if other_rack is not None:
        return replace(position, other_racks=(Rack.parse(other_rack, position.rules),))
    if not (given and position.bag_size):
        return position
    if not is_hindsight:
        notes.append(f"{given} is taken to be on the other rack: --other-rack '' forgets that")
        return position
    notes.append(f"the other rack is taken as unknown: to use {given}, give --other-rack '{given}'")
    return replace(position, other_racks=(Rack(),))


def _oddities(position: Position, looks_ahead: bool) -> Iterator[str]:
    """What is allowed, but is more often a slip in typing the position."""
    yield from slips.in_tiles(position)
    if looks_ahead and not position.board.is_empty and not any(position.scores):
        yield "the scores are taken to be level: --scores gives them"
    is_uncounted = position.rules.ending.last_turns and position.turns_left is None
    if looks_ahead and is_uncounted and not position.bag_size:
        yield "both players are taken to have their last turn to come: --gcg knows for sure"
