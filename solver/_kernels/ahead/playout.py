"""Games for two, played inside the kernel."""

from typing import Any

from cython import address, bint, declare, pointer, sizeof, void
from cython.cimports.lexicon._kernels.basics import bit, i32, popcount, u8, u64
from cython.cimports.libc.string import memcpy, memset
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
from cython.cimports.solver._kernels.choice import Choice, Turn, begin, is_option, kept_by
from cython.cimports.solver._kernels.engine import Engine
from cython.cimports.solver._kernels.grid import copy_grid, place
from cython.cimports.solver._kernels.layout import (
    BLANK,
    BLANKED,
    Grid,
    Rack,
    Setting,
    add_tile,
    has,
)
from cython.cimports.solver._kernels.leaves import Model

from solver._model.move import Play
from solver._support.errors import SolverError

WIDEST_SPREAD = 1 << 40


def read_match(engine: Engine, position: Any, theirs: object, game: pointer[Match]) -> None:
    """The mover is player 0. The bag is left empty."""
    setting = game.setting = address(engine.setting)
    engine.read_board(position.board, address(game.grid))
    engine.read_rack(position.rack, address(game.racks[0]))
    engine.read_rack(theirs, address(game.racks[1]))
    if max(map(abs, position.scores)) > WIDEST_SPREAD:
        raise SolverError("the scores are too large")
    game.scores[0], game.scores[1] = position.scores
    game.turn = game.is_over = game.bag_size = 0
    turns_left = NOT_COUNTING
    if setting.last_turns and not position.bag_size:
        turns_left = 1 if position.turns_left in (0, 1) else 2
    # Counts past any limit of the rules are all alike.
    scoreless_turns = min(position.scoreless_turns, MOST_TURNS)
    game.clock = Clock(scoreless_turns, min(position.passes, MOST_TURNS), turns_left)


def read_move(engine: Engine, game: pointer[Match], move: Any, choice: pointer[Choice]) -> None:
    """The move must be legal. What is checked here is only that it stays on the board."""
    setting, play, rack = game.setting, address(choice.play), address(game.racks[0])
    spent = list(move.spent)
    memset(choice, 0, sizeof(Choice))
    if len(spent) > rack.size:
        raise SolverError(f"{move} needs more tiles than the rack has")
    play.count = len(spent)
    if not isinstance(move, Play):
        for i, tile in enumerate(spent):
            play.tiles[i] = engine.codes[tile] or BLANKED + 1
        choice.kept = kept_by(rack, play)
        play.count = 0
        return
    first = move.placements[0]
    play.score, play.row, play.col = move.score, first.row, first.col
    play.down = play.count > 1 and move.is_down
    if play.row >= setting.rows or play.col >= setting.cols:
        raise SolverError(f"{move} is off the board")
    play.lane = setting.rows + play.col if play.down else play.row
    lane = address(game.grid.lanes[play.lane])
    at: i32 = 1 + (play.row if play.down else play.col)
    for i, placement in enumerate(move.placements):
        while has(lane.filled, at):
            at += 1
        if has(lane.walls, at):
            raise SolverError(f"{move} is off the board")
        play.tiles[i] = engine.codes[placement.tile] + BLANKED * placement.is_blank
        at += 1
    choice.kept = kept_by(rack, play)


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


def copy_all_but_grid(game: pointer[Match], source: pointer[Match]) -> void:
    memcpy(game, source, sizeof(Match) - sizeof(Grid))


def copy_match(game: pointer[Match], source: pointer[Match]) -> void:
    copy_all_but_grid(game, source)
    copy_grid(source.setting, address(game.grid), address(source.grid))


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
    if game.is_over or not (rack.size or setting.last_turns):
        end_game(game)


def end_game(game: pointer[Match]) -> void:
    """Count the racks."""
    setting, game.is_over = game.setting, True
    for player in range(2):
        own, other = address(game.racks[player]), address(game.racks[1 - player])
        own_points, other_points = rack_points(setting, own), rack_points(setting, other)
        game.scores[player] += rack_gain(setting, own_points, own.size, other_points, other.size)
