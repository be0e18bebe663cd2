"""The static player, for Python: best moves, whole games and training samples."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from typing import Any

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.lexicon._kernels.basics import (
    bit,
    i32,
    i64,
    items,
    p_i64,
    popcount,
    scramble,
    u32,
    u64,
)
from cython.cimports.solver._kernels.ahead.playout import (
    Match,
    deal,
    decide,
    make,
    put_back,
    refill,
)
from cython.cimports.solver._kernels.best import choose
from cython.cimports.solver._kernels.choice import (
    Choice,
    Turn,
    begin,
)
from cython.cimports.solver._kernels.engine import Engine
from cython.cimports.solver._kernels.layout import Grid, Rack
from cython.cimports.solver._kernels.leaves import (
    SHAPES,
    BySubset,
    LeaveTable,
    Model,
    add_terms,
    rank_subsets,
)

from solver._model.move import Move, Play
from solver._support.errors import SolverError


@cython.cfunc
@cython.exceptval(check=False)
def model_of(leaves: LeaveTable | None) -> pointer[Model]:
    return cython.NULL if leaves is None else address(leaves.model)


@cython.cfunc
def check_fit(engine: Engine, leaves: LeaveTable | None) -> None:
    if leaves is not None and leaves.letter_count != engine.setting.letter_count:
        raise SolverError("the leave values are for another alphabet")


def read_position(engine: Engine, leaves: LeaveTable, position: Any, turn: pointer[Turn]) -> None:
    """Fill in a turn, whose grid must point to room for one."""
    check_fit(engine, leaves)
    setting, rack = address(engine.setting), declare(Rack)
    engine.read_rack(position.rack, address(rack))
    engine.read_board(position.board, turn.grid)
    on_racks: i64 = setting.rack_size * len(position.scores)
    bag_size = max(setting.tile_count - turn.grid.tile_count - on_racks, 0)
    begin(turn, setting, turn.grid, address(rack), model_of(leaves), bag_size)


def best_play(engine: Engine, board: Any, tiles: object) -> Play | None:
    grid, rack, turn, best = declare(Grid), declare(Rack), declare(Turn), declare(Choice)
    engine.read_rack(tiles, address(rack))
    engine.read_board(board, address(grid))
    with cython.nogil:
        begin(address(turn), address(engine.setting), address(grid), address(rack), cython.NULL, 0)
        choose(address(turn), address(best))
    if not best.play.count:
        return None
    play: Play = engine.make_play(address(best.play), board, bytes(board))
    return play


def best_move(engine: Engine, leaves: LeaveTable, position: Any) -> Move:
    grid, turn, best = declare(Grid), declare(Turn), declare(Choice)
    turn.grid, rack = address(grid), address(turn.rack)
    read_position(engine, leaves, position, address(turn))
    with cython.nogil:
        choose(address(turn), address(best))
    move: Move = engine.make_move(address(best.play), best.kept, rack, position.board)
    return move


def play_game(
    engine: Engine, first: LeaveTable | None, second: LeaveTable | None, seed: u64
) -> list[tuple[int, int]]:
    """Each player's score and bingos. A player without leave values takes the top score."""
    check_fit(engine, first)
    check_fit(engine, second)
    first_model, second_model = model_of(first), model_of(second)
    game, choice = declare(Match), declare(Choice)
    with cython.nogil:
        deal(address(game), address(engine.setting), seed)
        while not game.is_over:
            decide(address(game), second_model if game.turn else first_model, address(choice))
            make(address(game), address(choice))
    return [(game.scores[0], game.bingos[0]), (game.scores[1], game.bingos[1])]


def sample_racks(
    engine: Engine, leaves: LeaveTable, seed: u64, games: Iterable[int], racks_a_turn: u32
) -> array[int]:
    """Play the games of these numbers, and each turn rate some racks drawn from the bag.

    Every subset of such a rack is a fair sample of a leave and what came of it. The result has a
    count and a sum for each term, then for each shape. Term 0 covers all racks. For a shape, the
    sum is of what the present terms fail to explain.
    """
    check_fit(engine, leaves)
    tallies = array("q", [0]) * (2 * (len(leaves.terms) + SHAPES))
    by_term = cast(p_i64, items(tallies, sizeof(i64)))
    by_shape = address(by_term[2 * len(leaves.terms)])
    model, setting = address(leaves.model), address(engine.setting)
    game, choice = declare(Match), declare(Choice)
    number: u64
    for number in games:
        with cython.nogil:
            deal(address(game), setting, scramble(scramble(seed) + number))
            # Later in a game a leave is worth less, as it has fewer turns to pay off.
            while not game.is_over and game.bag_size >= setting.rack_size:
                for _ in range(racks_a_turn):
                    sample_rack(address(game), model, by_term, by_shape)
                decide(address(game), model, address(choice))
                make(address(game), address(choice))
    return tallies


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def sample_rack(
    game: pointer[Match], model: pointer[Model], by_term: p_i64, by_shape: p_i64
) -> i32:
    rack = address(game.racks[game.turn])
    real, choice = rack[0], declare(Choice)
    rack.size = 0
    refill(game, rack, real.size)
    for i in range(rack.size):
        put_back(game, rack.tiles[i])
    decide(game, model, address(choice))
    ranks, shapes, values = declare(BySubset), declare(BySubset), declare(BySubset)
    rank_subsets(model, rack, ranks, shapes)
    add_terms(model, rack, ranks, values)
    for subset in range(bit(rack.size) - 1):
        if popcount(subset) <= model.order:
            by_term[2 * ranks[subset]] += 1
            by_term[2 * ranks[subset] + 1] += choice.equity
        else:
            by_shape[2 * shapes[subset]] += 1
            by_shape[2 * shapes[subset] + 1] += choice.equity - values[subset]
    rack[0] = real
    return 0
