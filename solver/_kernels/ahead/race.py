"""What each candidate does to the board, as both players' next racks would find it.

It has far less noise than a playout. The other player's rack is the same for every candidate, and
the mover's next rack is held against what that same rack could do had the board stayed as it is.
"""

from __future__ import annotations

from collections.abc import Iterable

import cython
from cython import address, cast, declare, pointer
from cython.cimports.lexicon._kernels.basics import i32, i64, u32, u64
from cython.cimports.libc.stdlib import free
from cython.cimports.solver._kernels.ahead.playout import account, copy_all_but_grid
from cython.cimports.solver._kernels.ahead.replies import Replies, choose_reply, forget
from cython.cimports.solver._kernels.ahead.simulation import Simulator, Table
from cython.cimports.solver._kernels.choice import Choice, begin_again
from cython.cimports.solver._kernels.grid import place, restore


def race(
    simulator: Simulator, candidates: list[int], seed: u64, iterations: Iterable[int]
) -> list[list[tuple[int, int]]]:
    """For each deal and candidate: the best reply's equity, and the rise in the mover's next.

    Both are in thousandths of a point. Once stopped, it gives the deals that are whole. It is
    quickest if candidates with the same leave come together, as they share their next rack.
    """
    table, own, count = declare(Table), declare(Replies), cast(u32, len(candidates))
    outcomes = simulator.lay_table(address(table), candidates)
    rows: list[list[tuple[int, int]]] = []
    number: u64
    try:
        for number in iterations:
            simulator.deal(address(table), seed, number)
            row = []
            kept: i64 = -1
            unchanged: i64 = 0
            for i in range(count):
                choice = address(simulator.candidates[outcomes[i].candidate].choice)
                with cython.nogil:
                    game, start = address(table.game), address(simulator.start.grid)
                    copy_all_but_grid(game, address(table.dealt))
                    account(game, choice)
                    if choice.kept != kept:
                        forget(address(own))
                        kept = choice.kept
                        unchanged = best_equity(address(table), 0, address(own), 0)
                    changed: u64 = 0
                    if choice.play.count:
                        changed = place(game.setting, address(game.grid), address(choice.play))
                    reply = best_equity(address(table), 1, address(table.replies), changed)
                    rise = best_equity(address(table), 0, address(own), changed) - unchanged
                    restore(address(game.grid), start, changed)
                if simulator.is_stopped:
                    return rows
                row.append((reply, rise))
            rows.append(row)
        return rows
    finally:
        free(outcomes)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1073741824, check=True)
def best_equity(table: pointer[Table], side: i32, known: pointer[Replies], changed: u64) -> i64:
    game, turn, best = address(table.game), address(table.turns[side]), declare(Choice)
    begin_again(turn, address(game.grid), address(game.racks[side]), game.bag_size)
    choose_reply(known, turn, changed, address(best))
    return best.equity
