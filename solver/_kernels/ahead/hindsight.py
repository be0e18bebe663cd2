"""How good a move was, for each of many racks that it could have been made from."""

from __future__ import annotations

from typing import Any

import cython
from cython import address, declare
from cython.cimports.lexicon._kernels.basics import i32
from cython.cimports.solver._kernels.ahead.playout import Match, read_match, read_move
from cython.cimports.solver._kernels.best import choose
from cython.cimports.solver._kernels.choice import (
    Choice,
    Turn,
    begin,
    kept_by,
    playing,
    without_playing,
)
from cython.cimports.solver._kernels.engine import Engine
from cython.cimports.solver._kernels.layout import BLANKED, Play, Rack, add_tile
from cython.cimports.solver._kernels.leaves import LeaveTable

from solver._model.move import Play as PythonPlay


def shortfalls(
    engine: Engine,
    leaves: LeaveTable,
    before: Any,
    play: PythonPlay | None,
    racks: list[tuple[bytes, bytes]],
) -> list[int]:
    """The equity that the move gave up, in thousandths of a point, or 0 if it was the best.

    A rack is the codes of the tiles kept and of those spent. Without a play, they were exchanged.
    `before` is the mover's position, with any rack that holds the play.
    """
    game, turn, rack, spent = declare(Match), declare(Turn), declare(Rack), declare(Play)
    made, best, model = declare(Choice), declare(Choice), address(leaves.model)
    if leaves.letter_count != engine.setting.letter_count:
        raise ValueError("the leave values do not fit the rules")
    read_match(engine, before, (), address(game))
    if play is not None:
        read_move(engine, address(game), play, address(made))
    bag_size: i32 = before.bag_size
    found = []
    for kept, gone in racks:
        tiles: bytes = kept + gone
        if len(tiles) > game.setting.rack_size or max(tiles) > leaves.letter_count:
            raise ValueError("that is no rack")
        rack.size, spent.count = 0, len(gone)
        for i in range(len(tiles)):
            add_tile(address(rack), tiles[i])
        for i in range(spent.count):
            spent.tiles[i] = gone[i] or BLANKED + 1
        with cython.nogil:
            begin(address(turn), game.setting, address(game.grid), address(rack), model, bag_size)
            choose(address(turn), address(best))
        if play is None:
            made = without_playing(address(turn), kept_by(address(rack), address(spent)))
        else:
            made = playing(address(turn), address(made.play))
        found.append(max(best.equity - made.equity, 0))
    return found
