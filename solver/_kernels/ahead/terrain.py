"""What the board offers after each of some moves: the measures that the evaluator weighs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import cython
from cython import address, bint, declare, double, pointer, sizeof, void
from cython.cimports.lexicon._kernels.basics import bit, i32, lowest, p_double, u32, u64
from cython.cimports.lexicon._kernels.flat import next_tiles, step
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.solver._kernels.ahead.playout import Match, read_match, read_move
from cython.cimports.solver._kernels.ahead.terrain import (
    CROWDED_LANE,
    DOUBLED_LANE,
    GOOD_LETTER,
    HOOK_LANE,
    LETTER_LANE,
    LONG_SPOT,
    MEASURES,
    OWN_LANE,
    OWN_SPOT,
    RICH_LANE,
    SHORT_SPOT,
    THRESHOLDS,
    Foothold,
    Footholds,
    Measures,
    Outlook,
)
from cython.cimports.solver._kernels.choice import Choice
from cython.cimports.solver._kernels.engine import Engine
from cython.cimports.solver._kernels.grid import copy_grid, place, restore
from cython.cimports.solver._kernels.layout import (
    BLANK,
    LETTER,
    SEPARATOR,
    Grid,
    Lane,
    Setting,
    anchors,
    has,
)
from cython.cimports.solver._kernels.leaves import POINT, LeaveTable

from solver._model.move import Move

__all__ = ["HOOK_LANE", "LETTER_LANE", "LONG_SPOT", "SHORT_SPOT", "survey"]

SHORT_PLAY = declare(cython.const[i32], 3)
# The chance that a word is still found, for each hook beyond the first and each old tile.
FURTHER_HOOK = declare(cython.const[double], 0.7)
FURTHER_TILE = declare(cython.const[double], 0.45)


def survey(
    engine: Engine, leaves: LeaveTable, position: Any, moves: Sequence[Move]
) -> list[list[float]]:
    """For each move, the `MEASURES` of all the lanes after it, added up."""
    game, after, choice = declare(Match), declare(Grid), declare(Choice)
    outlook, before, totals = declare(Outlook), declare(Measures), declare(Measures)
    read_match(engine, position, (), address(game))
    setting, grid, rack = game.setting, address(game.grid), address(game.racks[0])
    if leaves.letter_count != setting.letter_count:
        raise ValueError("the leave values do not fit the rules")
    note_unseen(address(outlook), address(game), leaves)
    memset(before, 0, sizeof(Measures))
    for number in range(setting.rows + setting.cols):
        measure(setting, address(grid.lanes[number]), address(outlook), before, 1)
    copy_grid(setting, address(after), grid)
    surveys = []
    for move in moves:
        read_move(engine, address(game), move, address(choice))
        outlook.leave = 0
        for i in range(rack.size):
            outlook.leave |= bit(rack.tiles[i]) * (choice.kept >> i & 1)
        memcpy(totals, before, sizeof(Measures))
        changed: u64 = (
            place(setting, address(after), address(choice.play)) if choice.play.count else 0
        )
        for number in range(setting.rows + setting.cols):
            if changed >> number & 1:
                measure(setting, address(grid.lanes[number]), address(outlook), totals, -1)
                measure(setting, address(after.lanes[number]), address(outlook), totals, 1)
        restore(address(after), grid, changed)
        surveys.append([totals[i] for i in range(MEASURES)])
    return surveys


@cython.cfunc
def note_unseen(outlook: pointer[Outlook], game: pointer[Match], leaves: LeaveTable) -> None:
    setting, model = game.setting, address(leaves.model)
    memset(outlook, 0, sizeof(Outlook))
    for i in range(game.racks[0].size):
        outlook.shares[game.racks[0].tiles[i]] -= 1
    total: double = 1e-9
    for tile in range(setting.letter_count + 1):
        unseen: double = outlook.shares[tile] + setting.counts[tile] - game.grid.played[tile]
        outlook.shares[tile] = max(unseen, 0)
        total += outlook.shares[tile]
        outlook.unit += setting.counts[tile] * setting.values[tile]
        outlook.worth[tile] = (
            model.terms[model.starts[1] + tile] / (10.0 * POINT) if model.order else 0
        )
    outlook.unit = max(5 * outlook.unit / setting.tile_count, 1)
    for tile in range(setting.letter_count + 1):
        outlook.shares[tile] /= total
        outlook.mean_value += outlook.shares[tile] * setting.values[tile]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def foothold(setting: pointer[Setting], outlook: pointer[Outlook], letters: u64) -> Foothold:
    if not letters:
        return Foothold(0, 0, False)
    share: double = outlook.shares[BLANK] / 2  # A blank is seldom spent on a hook.
    extra: double = 0
    is_own: bint = outlook.leave & (letters | bit(BLANK)) != 0
    while letters:
        letter = lowest(letters)
        letters &= letters - 1
        share += outlook.shares[letter]
        extra += outlook.shares[letter] * setting.rack_size * max(setting.values[letter] - 1, 0)
    none: double = 1
    for _ in range(setting.rack_size):
        none *= 1 - share
    extra /= max(1 - none, 1e-9)
    return Foothold(1 - none, 1 + extra / (1 + extra / outlook.unit), is_own)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def measure(
    setting: pointer[Setting],
    lane: pointer[Lane],
    outlook: pointer[Outlook],
    totals: p_double,
    sign: double,
) -> void:
    """Add a lane's measures to the totals. Its spans are rivals, so mostly only the best counts."""
    remaining = anchors(lane)
    if not remaining:
        return
    holds, best = declare(Footholds), declare(Measures)
    memset(best, 0, sizeof(Measures))
    empty: u32 = ~(lane.filled | lane.walls)
    anywhere = foothold(setting, outlook, setting.letters)
    anywhere.chance = 1
    for at in range(1, max(setting.rows, setting.cols) + 1):
        holds[at] = anywhere
        if has(remaining, at):
            letters: u64 = lane.squares[at].allowed
            if has(lane.filled, at + 1):
                letters &= next_tiles(setting.gaddag, lane.runs[at + 1].link)
            if has(lane.filled, at - 1) and has(lane.filled, at - 2):
                onwards = step(setting.gaddag, lane.runs[at - 1].link, SEPARATOR)
                letters &= next_tiles(setting.gaddag, onwards)
            if letters != setting.letters:
                holds[at] = foothold(setting, outlook, letters & setting.letters)
    is_open: u32 = empty & ~remaining
    while remaining:
        anchor = lowest(remaining)
        remaining &= remaining - 1
        for start in range(anchor, anchor - setting.rack_size, -1):
            measure_spans(setting, lane, outlook, holds, start, anchor, best)
            if not has(is_open, start - 1):
                break
    for kind in range(HOOK_LANE, CROWDED_LANE + 1):
        best[kind] /= 1 + abs(best[kind]) / 3
    for kind in range(MEASURES):
        totals[kind] += sign * best[kind]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def measure_spans(
    setting: pointer[Setting],
    lane: pointer[Lane],
    outlook: pointer[Outlook],
    holds: pointer[Foothold],
    start: i32,
    anchor: i32,
    best: p_double,
) -> void:
    """Guess the score of each span from `start`, and the chance that a rack can fill it."""
    chance: double = 1  # of the tiles that it needs
    ease: double = 1  # of a word, given those
    multiplier: double = 1
    points: double = 0
    cross_points: double = 0
    hooks: i32 = 0
    old: i32 = 0
    worth: double = 0
    is_own: bint = True
    at: i32 = lane.runs[start - 1].first if has(lane.filled, start - 1) else start
    count: i32 = 0
    while not has(lane.walls, at) and (count < setting.rack_size or has(lane.filled, at)):
        square, hold = address(lane.squares[at]), address(holds[at])
        if square.tile:
            points += setting.values[square.tile]
            worth = outlook.worth[square.tile & LETTER]
            ease *= FURTHER_TILE if 0 < old < 3 else 1
            old += 1
        elif not hold.chance:
            return
        else:
            count += 1
            chance *= hold.chance
            is_own &= hold.chance > 0.9 or hold.is_own
            multiplier *= square.word_multiplier
            points += outlook.mean_value + (square.letter_multiplier - 1) * hold.value
            if square.cross_multiplier:
                value = hold.value if square.letter_multiplier > 1 else outlook.mean_value
                cross_points += (
                    square.cross_score + square.letter_multiplier * value
                ) * square.cross_multiplier
                ease *= FURTHER_HOOK if hooks else 1
                hooks += 1
        at += 1
        if at <= anchor or has(lane.filled, at) or not count:
            continue
        score: double = (points * multiplier + cross_points) / outlook.unit
        if count < setting.rack_size - 1:
            first = SHORT_SPOT if count <= SHORT_PLAY else LONG_SPOT
            for threshold in range(THRESHOLDS):
                gain: double = chance * ease * (score - 1.5 - 1.2 * threshold)
                best[first + threshold] = max(best[first + threshold], gain)
            best[OWN_SPOT] = max(best[OWN_SPOT], is_own * (1 - chance) * ease * (score - 1.5))
        elif count == setting.rack_size:
            room: double = chance * ease
            best[HOOK_LANE if not old else LETTER_LANE if old == 1 else CROWDED_LANE] += room
            best[GOOD_LETTER] += room * worth * (old == 1)
            best[RICH_LANE] = max(best[RICH_LANE], room * (min(multiplier, 3) - 1))
            best[DOUBLED_LANE] = max(best[DOUBLED_LANE], room * (multiplier - 3) / 6)
            best[OWN_LANE] = max(best[OWN_LANE], is_own * (1 - chance) * ease)
