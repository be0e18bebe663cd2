"""Games for two, played inside the kernel."""

from typing import Any

from cython import address, bint, declare, pointer, sizeof, void
from cython.cimports.lexicon._kernels.basics import bit, i32, popcount, u8, u64
from cython.cimports.libc.string import memset
from cython.cimports.solver._kernels.ahead.playout import (
    MOST_TURNS,
    NOT_COUNTING,
    Clock,
    Match,
    count_turn,
    part_of,
    rack_gain,
    rack_points,
    random_below,
)
from cython.cimports.solver._kernels.best import choose
from cython.cimports.solver._kernels.choice import Choice, Turn, begin, is_option
from cython.cimports.solver._kernels.grid import copy_grid, place
from cython.cimports.solver._kernels.layout import BLANK, Grid, Rack, Setting, add_tile
from cython.cimports.solver._kernels.leaves import Model


def read_clock(setting: pointer[Setting], position: Any, bag_size: i32) -> Clock:
    """Counts past any limit of the rules are all alike."""
    turns_left = NOT_COUNTING
    if setting.last_turns and not bag_size:
        turns_left = 1 if position.turns_left in (0, 1) else 2
    scoreless_turns = min(position.scoreless_turns, MOST_TURNS)
    return Clock(scoreless_turns, min(position.passes, MOST_TURNS), turns_left)


def deal(game: pointer[Match], setting: pointer[Setting], seed: u64) -> void:
    memset(game, 0, sizeof(Match) - sizeof(Grid))
    game.setting, game.random_state = setting, seed
    copy_grid(setting, address(game.grid), address(setting.empty))
    for code in range(1, setting.letter_count + 2):
        tile = code if code <= setting.letter_count else BLANK
        for _ in range(setting.counts[tile]):
            put_back(game, tile)
    refill(game, address(game.racks[0]), setting.rack_size)
    refill(game, address(game.racks[1]), setting.rack_size)
    game.clock.turns_left = 2 if setting.last_turns and not game.bag_size else NOT_COUNTING


def put_back(game: pointer[Match], tile: u8) -> void:
    spot = random_below(address(game.random_state), game.bag_size + 1)
    game.bag[game.bag_size] = game.bag[spot]
    game.bag[spot] = tile
    game.bag_size += 1


def refill(game: pointer[Match], rack: pointer[Rack], size: i32) -> void:
    while rack.size < size and game.bag_size:
        game.bag_size -= 1
        add_tile(rack, game.bag[game.bag_size])


def decide(game: pointer[Match], model: pointer[Model], choice: pointer[Choice]) -> i32:
    """The choice of the strategy `equity` or, without a model, of `greedy`."""
    setting, rack = game.setting, address(game.racks[game.turn])
    turn = declare(Turn)
    begin(address(turn), setting, address(game.grid), rack, model, game.bag_size)
    choose(address(turn), choice)
    if not model and not choice.play.count:
        # It swaps as many tiles as it may, letters before blanks.
        kept, blanks = choice.kept, 0
        while blanks < rack.size and rack.tiles[blanks] == BLANK:
            blanks += 1
        for i in range(min(rack.size, game.bag_size)):
            kept ^= bit((blanks + i) % rack.size)
        if is_option(address(turn), kept):
            choice.kept = kept
    return 0


def make(game: pointer[Match], choice: pointer[Choice]) -> void:
    if choice.play.count:
        place(game.setting, address(game.grid), address(choice.play))
    account(game, choice)


def account(game: pointer[Match], choice: pointer[Choice]) -> void:
    """All that a move does, but to the board."""
    setting, mover = game.setting, game.turn
    rack = address(game.racks[mover])
    before = rack[0]
    rack[0] = part_of(address(before), choice.kept)
    refill(game, rack, before.size)
    if choice.play.count:
        game.scores[mover] += choice.play.score
        game.bingos[mover] += choice.play.count == setting.rack_size
    else:
        swapped = part_of(address(before), ~choice.kept)
        for i in range(swapped.size):
            if swapped.tiles[i] != BLANK:
                put_back(game, swapped.tiles[i])
        for i in range(swapped.size):
            if swapped.tiles[i] == BLANK:
                put_back(game, BLANK)
    game.turn = 1 - mover
    has_scored: bint = game.scores[0] != 0 or game.scores[1] != 0
    is_play: bint = choice.play.count > 0
    is_pass: bint = popcount(choice.kept) == before.size
    clock, score = address(game.clock), choice.play.score
    game.is_over = count_turn(setting, clock, score, is_play, is_pass, game.bag_size, has_scored)
    game.is_over |= not rack.size and not setting.last_turns
    for player in range(2 if game.is_over else 0):
        own, other = address(game.racks[player]), address(game.racks[1 - player])
        own_points, other_points = rack_points(setting, own), rack_points(setting, other)
        game.scores[player] += rack_gain(setting, own_points, own.size, other_points, other.size)
