"""The results of analyses for a terminal."""

from __future__ import annotations

from math import isfinite
from typing import TYPE_CHECKING

from solver import EndgameResult, Position, PreEndgame, Simulation
from solver._cli.shared.output import counted

if TYPE_CHECKING:
    from solver._cli.shared.terminal import Terminal

Z_95 = 1.96


def draw_findings(
    position: Position, result: EndgameResult | PreEndgame | Simulation, plies: int = 2
) -> None:
    from solver._cli.shared.terminal import Terminal

    terminal = Terminal()
    first = result.moves[0] if isinstance(result, EndgameResult) else result[0].move
    terminal.board(position.board, marked=first)
    terminal.line()
    match result:
        case EndgameResult():
            _draw_line(terminal, position, result)
        case PreEndgame():
            _draw_table(terminal, position, result)
        case Simulation():
            _draw_simulation(terminal, position, result, plies)


def _draw_line(terminal: Terminal, position: Position, result: EndgameResult) -> None:
    scores = ", score {} to {}".format(*position.scores) if any(position.scores) else ""
    terminal.line(
        f"Rack {position.rack} against {position.unseen}, {position.rules.name} rules{scores}."
    )
    terminal.line()
    racks, spread, rows = [position.rack, position.unseen], 0, []
    for number, move in enumerate(result.moves):
        side = number % 2
        racks[side] = racks[side].without(move)
        spread += -move.score if side else move.score
        who, leave = ("You", "Opponent")[side], str(racks[side]) or "-"
        rows.append((who, str(move), str(move.score), leave, f"{spread:+}"))
    if spread != result.spread:
        rows.append(("", "(tiles left)", "", "", f"{result.spread:+}"))
    terminal.table(("Player", "Move", "Score", "Leave", "Spread"), rows, right=("Score", "Spread"))
    terminal.line()
    margin = position.scores[0] - position.scores[1] + result.spread
    outcome = f"{'win' if margin > 0 else 'lose'} by {abs(margin)}" if margin else "draw"
    # Without scores, nothing says who wins.
    ending = f", and you {outcome}" if any(position.scores) else ""
    status = "Proven" if result.is_exact else "Not proven, but the best line so far"
    terminal.line(f"{status}: your spread changes by {result.spread:+}{ending}.")


def _draw_table(terminal: Terminal, position: Position, table: PreEndgame) -> None:
    terminal.line(
        f"Rack {position.rack}, {position.rules.name} rules, score {position.scores[0]} to "
        f"{position.scores[1]}. Unseen: {position.unseen}, with 1 in the bag."
    )
    terminal.line()
    rows = (
        (
            str(rank),
            str(each),
            *map(str, (each.move.score, each.wins, each.draws, each.losses)),
            "yes" if each.is_exact else "no",
        )
        for rank, each in enumerate(table, 1)
    )
    headings = ("#", "Move", "Score", "Wins", "Draws", "Losses", "Proven")
    terminal.table(headings, rows, right=("#", "Score", "Wins", "Draws", "Losses"))


def _draw_simulation(
    terminal: Terminal, position: Position, result: Simulation, plies: int
) -> None:
    ours, theirs = position.scores
    terminal.line(
        f"Rack {position.rack}, {position.rules.name} rules, score {ours} to {theirs}, "
        f"{counted(position.bag_size, 'tile')} in the bag."
    )
    terminal.line(
        f"{counted(result.iterations, 'iteration')}, {counted(plies, 'turn')} ahead. "
        "Margins are at 95%."
    )
    terminal.line()
    headings = ("#", "Move", "Leave", "Score", "Equity", "Win %", "Spread", "Iterations")
    rows = (
        (
            str(rank),
            str(each),
            str(position.rack.without(each.move)) or "-",
            str(each.move.score),
            f"{each.equity:.1f}",
            f"{100 * each.win_chance:.1f}{_margin(100 * each.win_chance_error)}",
            f"{each.spread:+.1f}{_margin(each.spread_error)}",
            f"{each.iterations:,}",
        )
        for rank, each in enumerate(result, 1)
    )
    terminal.table(headings, rows, right=("#", *headings[3:]))
    if any(each.iterations < result.iterations for each in result):
        terminal.line()
        terminal.line("Moves with fewer iterations were dropped early, as clearly behind.")


def _margin(error: float) -> str:
    return f" ±{Z_95 * error:.1f}" if isfinite(error) else ""
