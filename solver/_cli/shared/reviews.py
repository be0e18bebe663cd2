"""Reviews for a terminal."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from solver import PlayerReview, Review, TurnReview

MISTAKES_SHOWN = 5
MISTAKES_EXPLAINED = 3


def draw_review(result: Review) -> None:
    from solver._cli.shared.terminal import Terminal

    terminal, record = Terminal(), result.record
    if not result.turns:
        terminal.line("The record has no turns to review.")
        return
    losses = ("Win lost", "Points lost")
    numbers = ("Turn", "Win", *losses)

    def row(turn: TurnReview) -> tuple[str, ...]:
        event = record.events[turn.index]
        move = f"exchange {event.count}" if turn.move is None else str(turn.move)
        best = "" if turn.best is None else "=" if turn.is_best else str(turn.best)
        chance, points = (turn.chance_lost, turn.points_lost) if turn.is_mistake else (None, None)
        lost = _percent(chance), "" if points is None else f"{points:.1f}"
        return str(turn.number), record.players[turn.player], str(event.rack), move, best, *lost

    headings = ("Turn", "Player", "Rack", "Move", "Best", *losses)
    if result.mistakes:
        terminal.line("Largest mistakes", style="bold")
        terminal.table(headings, map(row, result.mistakes[:MISTAKES_SHOWN]), right=numbers)
        for turn in result.mistakes[:MISTAKES_EXPLAINED]:
            terminal.line()
            terminal.line(f"Turn {turn.number}", style="bold")
            for reason in turn.reasons:
                terminal.line(reason)
    else:
        terminal.line("No mistakes were found in the turns that were weighed.")
    terminal.line()
    terminal.line("Turn by turn", style="bold")
    rows = ((*row(turn), _percent(turn.win_chance), _remarks(turn)) for turn in result.turns)
    terminal.table((*headings, "Win", "Notes"), rows, right=numbers)
    terminal.line()
    counts = ("Weighed", "Best moves", "Mistakes", *losses, "Missed bingos", "Phonies")
    summary = (
        (
            each.name,
            f"{each.weighed} of {each.turns}",
            str(each.best_moves),
            str(each.mistakes),
            _percent(each.chance_lost) if len(result.players) == 2 else "",
            f"{each.points_lost:.1f}",
            str(each.missed_bingos),
            str(each.phonies),
        )
        for each in result.players
    )
    terminal.table(("Player", *counts), summary, right=counts)


def draw_reviews(results: Mapping[str, Review], players: Sequence[PlayerReview]) -> None:
    from solver._cli.shared.terminal import Terminal

    terminal = Terminal()
    mistakes = sorted(
        ((path, result, turn) for path, result in results.items() for turn in result.mistakes),
        key=lambda each: (-(each[2].chance_lost or 0), -(each[2].points_lost or 0)),
    )
    if mistakes:
        terminal.line("Largest mistakes", style="bold")
        rows = (
            (
                *(path, str(turn.number), result.record.players[turn.player]),
                *(str(turn.move), str(turn.best), _percent(turn.chance_lost)),
                "" if turn.points_lost is None else f"{turn.points_lost:.1f}",
            )
            for path, result, turn in mistakes[: 2 * MISTAKES_SHOWN]
        )
        headings = "Game", "Turn", "Player", "Move", "Best", "Win lost", "Points lost"
        terminal.table(headings, rows, right=("Turn", *headings[-2:]))
        terminal.line()
    terminal.line("Each player. Losses are for an average game.", style="bold")
    counts = (
        "Games",
        "Weighed",
        "Best",
        "Mistakes",
        "Win lost",
        "Points lost",
        "Missed bingos",
        "Phonies",
    )
    sums = (
        (
            *(each.name, str(each.games), f"{each.weighed} of {each.turns}"),
            f"{each.best_moves / each.weighed:.0%}" if each.weighed else "",
            *(str(each.mistakes), _percent(each.chance_lost / each.games)),
            *(f"{each.points_lost / each.games:.1f}", str(each.missed_bingos), str(each.phonies)),
        )
        for each in players
    )
    terminal.table(("Player", *counts), sums, right=counts)


def _percent(chance: float | None) -> str:
    return "" if chance is None else f"{chance:.1%}"


def _remarks(turn: TurnReview) -> str:
    remarks = [turn.skipped] if turn.skipped else []
    is_searched = turn.method in ("endgame", "pre_endgame")
    if is_searched and not turn.is_exact:
        remarks.append("not proven")
    elif turn.method and not (turn.is_best or turn.is_mistake):
        remarks.append("too close to call")
    if turn.unknown_words:
        remarks.append(f"phony {', '.join(turn.unknown_words)}")
    if turn.is_withdrawn:
        remarks.append("withdrawn")
    if turn.missed_bingos:
        remarks.append(f"missed {turn.missed_bingos[0].word}")
    return "; ".join(remarks)
