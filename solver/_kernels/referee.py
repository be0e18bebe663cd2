"""What the rules and the words allow, for Python: one play's score, and the cross-checks."""

from __future__ import annotations

from typing import Any

import cython
from cython import address, bint, cast, declare, pointer
from cython.cimports.lexicon._kernels.basics import i32, i64, lowest, p_u8, popcount, u32, u64
from cython.cimports.lexicon._kernels.flat import is_word, step
from cython.cimports.solver._kernels.engine import Engine
from cython.cimports.solver._kernels.layout import BLANKED, LETTER, Grid, Play, Setting, has
from cython.cimports.solver._model._kernels.scribe import Line

from solver._model.move import Play as PythonPlay

ILLEGAL = declare(cython.const[i64], -1)


def checked(engine: Engine, board: Any, placements: object) -> PythonPlay | None:
    """The scored play. None leaves it to the plain check, which can say what is wrong."""
    setting, line, cross, play = (
        address(engine.setting),
        declare(Line),
        declare(Line),
        declare(Play),
    )
    cells: bytes = bytes(board)
    if not engine.scribe.read(cells, placements, address(line)):
        return None
    count = popcount(line.new)
    play.score = word_score(setting, address(line)) if count <= setting.rack_size else ILLEGAL
    play.count = 0
    if play.score == ILLEGAL:
        return None
    is_joined: bint = line.length > count
    covers_start: bint = False
    for at in range(line.length):
        if not has(line.new, at):
            continue
        square: i32 = line.start + at * line.stride
        if not play.count:
            play.row, play.col = square // setting.cols, square % setting.cols
        play.tiles[play.count] = line.tiles[at]
        play.count += 1
        covers_start |= square == setting.start_row * setting.cols + setting.start_col
        tiles = cast(p_u8, cast(cython.p_char, cells))
        tile = address(line.tiles[at])
        engine.scribe.lay_along(tiles, square, not line.down, tile, 1, address(cross))
        if cross.length > 1:
            points = word_score(setting, address(cross))
            if points == ILLEGAL:
                return None
            play.score += points
            is_joined = True
    if not (is_joined or (covers_start and board.is_empty)):
        return None
    play.down = line.down and count > 1
    play.score += setting.bingo if count == setting.rack_size else 0
    scored: PythonPlay = engine.make_play(address(play), board, cells)
    return scored


@cython.cfunc
@cython.exceptval(check=False)
def word_score(setting: pointer[Setting], line: pointer[Line]) -> i64:
    """`ILLEGAL` if it is no word, or covers a blocked square."""
    link: u32 = setting.root
    points: i64 = 0
    multiplier: i64 = 1
    for at in reversed(range(line.length)):
        link = step(setting.gaddag, link, line.tiles[at] & LETTER)
        value: i64 = setting.values[line.tiles[at] & 2 * BLANKED - 1]
        if has(line.new, at):
            square: i32 = line.start + at * line.stride
            lane, col = address(setting.empty.lanes[square // setting.cols]), square % setting.cols
            if has(lane.walls, col + 1):
                return ILLEGAL
            value *= lane.squares[col + 1].letter_multiplier
            multiplier *= lane.squares[col + 1].word_multiplier
        points += value
    return points * multiplier if is_word(link) else ILLEGAL


def cross_checks(engine: Engine, board: Any, down: bint) -> dict[tuple[int, int], frozenset[str]]:
    setting, grid = address(engine.setting), declare(Grid)
    engine.read_board(board, address(grid))
    checks = {}
    for row in range(setting.rows):
        for col in range(setting.cols):
            lane = address(grid.lanes[setting.rows + col if down else row])
            square = address(lane.squares[1 + (row if down else col)])
            if square.cross_multiplier:
                checks[row, col] = letters_in(engine, square.allowed)
    return checks


@cython.cfunc
def letters_in(engine: Engine, mask: u64) -> frozenset[str]:
    letters = []
    while mask:
        letters.append(engine.tiles[lowest(mask)])
        mask &= mask - 1
    return frozenset(letters)
