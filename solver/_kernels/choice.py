"""The equity of plays, exchanges and the pass."""

from cython import address, bint, declare, pointer, sizeof, void
from cython.cimports.lexicon._kernels.basics import bit, i32, popcount, u32
from cython.cimports.libc.string import memcmp, memset
from cython.cimports.solver._kernels.choice import Choice, Turn
from cython.cimports.solver._kernels.hand import study
from cython.cimports.solver._kernels.layout import BLANK, BLANKED, LETTER, Grid, Play, Rack, Setting
from cython.cimports.solver._kernels.leaves import (
    EXPOSED_VOWEL,
    POINT,
    Model,
    value_leaves,
    value_subsets,
)


def begin(
    turn: pointer[Turn],
    setting: pointer[Setting],
    grid: pointer[Grid],
    rack: pointer[Rack],
    model: pointer[Model],
    bag_size: i32,
) -> void:
    turn.setting, turn.model, turn.rack.size = setting, model, -1
    begin_again(turn, grid, rack, bag_size)


def begin_again(
    turn: pointer[Turn], grid: pointer[Grid], rack: pointer[Rack], bag_size: i32
) -> void:
    """Another turn by the same rules and values. If the rack is the same, much is known."""
    setting, model = turn.setting, turn.model
    turn.grid, turn.bag_size = grid, bag_size
    if turn.rack.size != rack.size or memcmp(turn.rack.tiles, rack.tiles, rack.size):
        turn.rack = rack[0]
        study(address(turn.hand), setting, rack)
        if model:
            value_subsets(model, rack, turn.kept_values)
    if model:
        value_leaves(setting, model, grid, rack, bag_size, turn.kept_values, turn.leaves)
    else:
        memset(turn.leaves, 0, sizeof(i32) << rack.size)


def is_option(turn: pointer[Turn], kept: u32) -> bint:
    """Whether the rules let the mover keep just these tiles without playing."""
    swapped = turn.rack.size - popcount(kept)
    return not swapped or turn.bag_size >= max(swapped, turn.setting.exchange_minimum)


def without_playing(turn: pointer[Turn], kept: u32) -> Choice:
    choice = declare(Choice)
    memset(address(choice), 0, sizeof(Choice))
    choice.equity, choice.kept = turn.leaves[kept], kept
    return choice


def best_without_playing(turn: pointer[Turn]) -> Choice:
    """Of leaves that are alike, the first way has the lowest mask, so it is the one that stays."""
    best: u32 = bit(turn.rack.size) - 1
    if turn.model and is_option(turn, best >> 1):
        for kept in reversed(range(best)):
            if turn.leaves[kept] >= turn.leaves[best] and is_option(turn, kept):
                best = kept
    return without_playing(turn, best)


def kept_by(rack: pointer[Rack], play: pointer[Play]) -> u32:
    kept: u32 = bit(rack.size) - 1
    for i in range(play.count):
        tile = BLANK if play.tiles[i] > BLANKED else play.tiles[i]
        matches: u32 = 0
        for place in range(rack.size):
            matches |= (rack.tiles[place] == tile) << place
        matches &= kept
        kept ^= matches & ~(matches >> 1)
    return kept


def playing(turn: pointer[Turn], play: pointer[Play]) -> Choice:
    """No adjustment here is above zero, so the search's ceilings may leave them out."""
    kept = kept_by(address(turn.rack), play)
    choice = Choice(play.score * POINT + turn.leaves[kept], kept, play[0])
    if turn.model and not turn.grid.tile_count:
        for i in range(play.count):
            row, col = play.row + i * play.down, play.col + i * (1 - play.down)
            number = row if play.down else turn.setting.rows + col
            beside = address(turn.grid.lanes[number].squares[col if play.down else row])
            is_exposed: bint = max(beside[0].letter_multiplier, beside[2].letter_multiplier) > 1
            if is_exposed and turn.model.vowels >> (play.tiles[i] & LETTER) & 1:
                choice.equity += EXPOSED_VOWEL
    return choice
