"""The results of analyses for a terminal."""

from __future__ import annotations

from collections.abc import Sequence
from math import isfinite
from typing import TYPE_CHECKING

from solver import EndgameResult, Position, PreEndgame, PreEndgameCandidate, Rack, Simulation
from solver._cli.shared.output import counted

if TYPE_CHECKING:
    from solver._cli.shared.terminal import Terminal

Z_95 = 1.96
DRAWS_SHOWN = 12


def draw_findings(
    position: Position,
    result: EndgameResult | PreEndgame | Simulation,
    plies: int = 2,
    named: Sequence[str] = (),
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
            asked = {position.board.parse(move) for move in named}
            for each in (c for c in result if c is result[0] or c.move in asked):
                _draw_losses(terminal, each)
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
    if result.is_decided and not result.is_exact and ending:
        terminal.line("Who wins is proven, though not by how much.")
    if len(result.alternatives) > 1:
        terminal.line()
        lines = (
            (
                str(each.move),
                f"{each.spread:+}",
                _yes(each.is_exact),
                ", ".join(map(str, each.moves[1:])),
            )
            for each in result.alternatives
        )
        terminal.table(("First move", "Spread", "Proven", "Then"), lines, right=("Spread",))


def _draw_table(terminal: Terminal, position: Position, table: PreEndgame) -> None:
    terminal.line(
        f"Rack {position.rack}, {position.rules.name} rules, score {position.scores[0]} to "
        f"{position.scores[1]}. Unseen: {position.unseen}, with {position.bag_size} in the bag."
    )
    terminal.line()
    rows = (
        (
            str(rank),
            str(each),
            str(each.move.score),
            f"{100 * each.win_chance:.1f}",
            *map(_count, (each.wins, each.draws, each.losses)),
            _yes(each.is_exact),
        )
        for rank, each in enumerate(table, 1)
    )
    headings = ("#", "Move", "Score", "Win %", "Wins", "Draws", "Losses", "Proven")
    terminal.table(headings, rows, right=("#", *headings[2:-1]))
    terminal.line()
    if table.is_best_proven:
        terminal.line(f"Proven: no other move does better than {table[0]}.")
    else:
        seen = counted(table.considered, "move")
        terminal.line(f"Not proven that no other move is better: {seen} had a look.")
    leaves_tiles = any(len(each.move.spent) < position.bag_size for each in table)
    if leaves_tiles or (table.is_best_proven and table[0].win_chance < 1):
        terminal.line(
            "A move that leaves tiles in the bag is counted as if both players then saw them."
        )


def _draw_losses(terminal: Terminal, candidate: PreEndgameCandidate) -> None:
    if not (draws := candidate.losing_draws):
        return
    terminal.line()
    loses = "loses" if all(each.is_exact for each in draws) else "probably loses"
    terminal.line(f"{candidate} {loses} if the bag holds, in the order of drawing:")
    rows = (
        (str(Rack(each.tiles)), _count(each.ways), str(each.reply or ""), _yes(each.is_exact))
        for each in draws[:DRAWS_SHOWN]
    )
    terminal.table(("Tiles", "Ways", "Their reply", "Proven"), rows, right=("Ways",))
    if len(draws) > DRAWS_SHOWN:
        terminal.line(f"and {len(draws) - DRAWS_SHOWN:,} more, which --json lists.")


def _count(ways: float) -> str:
    return f"{round(ways, 2):g}"


def _yes(is_true: bool) -> str:
    return "yes" if is_true else "no"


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
