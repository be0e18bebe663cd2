"""The other player's best reply to each candidate, from the same racks.

It takes a third of the time of a playout, and has less than half of its noise.
"""

from __future__ import annotations

from collections.abc import Iterable

import cython
from cython import address, cast, declare
from cython.cimports.lexicon._kernels.basics import u32, u64
from cython.cimports.libc.stdlib import free
from cython.cimports.solver._kernels.ahead.replies import choose_reply
from cython.cimports.solver._kernels.ahead.simulation import Simulator, Table
from cython.cimports.solver._kernels.choice import Choice, begin_again
from cython.cimports.solver._kernels.grid import place, restore


def race(
    simulator: Simulator, candidates: list[int], seed: u64, iterations: Iterable[int]
) -> list[list[int]]:
    """For each deal and candidate, the reply's equity in thousandths of a point.

    Once stopped, it gives the deals that are whole.
    """
    table, reply, count = declare(Table), declare(Choice), cast(u32, len(candidates))
    outcomes = simulator.lay_table(address(table), candidates)
    dealt, grid, turn = address(table.dealt), address(table.game.grid), address(table.turns[1])
    rows: list[list[int]] = []
    number: u64
    try:
        for number in iterations:
            with cython.nogil:
                simulator.deal(address(table), seed, number)
                for i in range(count):
                    if simulator.is_stopped:
                        break
                    play = address(simulator.candidates[outcomes[i].candidate].choice.play)
                    changed: u64 = place(dealt.setting, grid, play) if play.count else 0
                    bag_size = max(dealt.bag_size - play.count, 0)
                    begin_again(turn, grid, address(dealt.racks[1]), bag_size)
                    choose_reply(address(table.replies), turn, changed, address(reply))
                    restore(grid, address(simulator.start.grid), changed)
                    outcomes[i].lead = reply.equity
            if simulator.is_stopped:
                break
            rows.append([outcomes[i].lead for i in range(count)])
        return rows
    finally:
        free(outcomes)
