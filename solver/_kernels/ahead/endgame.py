"""Alpha-beta for two players and an empty bag. A value is the mover's gain in spread from here on.

It is negamax with null windows and a transposition table; the caller deepens it and moves the
window. Every line is played to the end of the game. Depth limits only how far down the order of
moves it may stray: the first move is free, and so is a forced pass, and each doubling of the moves
tried costs one more. So at depth 0 the game is finished greedily.
"""

import cython
from cython import address, bint, cast, declare, pointer, sizeof, void
from cython.cimports.lexicon._kernels.basics import bit, i32, i64, lowest, scramble, u64, zeroed
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memset
from cython.cimports.solver._kernels.ahead.endgame import (
    MOST_PLIES,
    UNSETTLED,
    Search,
    cost_of,
    is_over_budget,
)
from cython.cimports.solver._kernels.ahead.options import (
    Option,
    minus,
    number_tiles,
    update_options,
)
from cython.cimports.solver._kernels.ahead.ordering import (
    Ply,
    Queued,
    ends_game,
    order_moves,
    pop,
    rack_adjustment,
)
from cython.cimports.solver._kernels.ahead.playout import Match, count_turn
from cython.cimports.solver._kernels.ahead.transpositions import (
    BUSY_SLOTS,
    NO_BOUND,
    PROVEN,
    Transpositions,
    probe,
    store,
)
from cython.cimports.solver._kernels.grid import copy_grid, place, restore
from cython.cimports.solver._kernels.layout import ALL_LANES, Setting

INFINITE = declare(cython.const[i64], 1 << 62)
SHARED_PLIES = declare(cython.const[i32], 4)  # Threads keep out of each other's way in these.
# Where each field starts in the numbers that are scrambled into keys: a placed tile,
ROW_SHIFT = declare(cython.const[i32], 16)
COL_SHIFT = declare(cython.const[i32], 8)
# and the state of the game, whose top bit tells it from a tile.
STATE_BIT = declare(cython.const[i32], 63)
SCORELESS_SHIFT = declare(cython.const[i32], 44)
PASSES_SHIFT = declare(cython.const[i32], 32)
TURNS_LEFT_SHIFT = declare(cython.const[i32], 24)


def new_search(setting: pointer[Setting], table: pointer[Transpositions]) -> pointer[Search]:
    search = cast(pointer[Search], zeroed(1, sizeof(Search)))
    search.setting, search.table = setting, table
    for number in range(MOST_PLIES):
        search.plies[number].stale = ALL_LANES
    return search


def free_search(search: pointer[Search]) -> void:
    if not search:
        return
    for number in range(MOST_PLIES):
        free(search.plies[number].options[0].all)
        free(search.plies[number].options[1].all)
        free(search.plies[number].queue)
    free(search.scratch.plays)
    free(search.first_moves.all)
    free(search)


def set_root(search: pointer[Search], game: pointer[Match]) -> void:
    """The player to move is side 0."""
    setting, root = search.setting, address(search.plies[0])
    copy_grid(setting, address(root.grid), address(game.grid))
    root.changed = search.plies[1].stale = ALL_LANES
    root.clock, root.has_passed = game.clock, False
    root.has_scored = game.scores[0] != 0 or game.scores[1] != 0
    root.board_key = search.first_moves.count = 0
    for row in range(setting.rows):
        filled = root.grid.lanes[row].filled
        while filled:
            at = lowest(filled)
            filled &= filled - 1
            root.board_key ^= tile_key(row, at - 1, root.grid.lanes[row].squares[at].tile)
    for side in range(2):
        rack = address(game.racks[game.turn ^ side])
        root.held[side] = number_tiles(address(search.sides[side]), setting, rack)
        root.is_listed[side] = False


def list_options(search: pointer[Search], ply: pointer[Ply], side: i32) -> i32:
    """The side's plays, and after them the pass."""
    if ply.is_listed[side]:
        return 0
    options, before = address(ply.options[side]), address(search.no_options)
    if ply.number:
        before = address(search.plies[ply.number - 1].options[side])
    grid, scratch = address(ply.grid), address(search.scratch)
    tiles, held = address(search.sides[side]), ply.held[side]
    update_options(options, before, ply.changed, search.setting, grid, tiles, held, scratch)
    memset(address(options.all[options.count]), 0, sizeof(Option))
    options.all[options.count].name = ply.is_listed[side] = 1
    return 0


def end_value(search: pointer[Search], ply: pointer[Ply], option: pointer[Option]) -> i64:
    """What a move that ends the game adds to the mover's spread, with the final racks."""
    leave = minus(ply.held[ply.mover], option.tiles)
    return option.play.score + rack_adjustment(search.setting, leave, ply.held[1 - ply.mover])


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def next_ply(search: pointer[Search], ply: pointer[Ply], option: pointer[Option]) -> pointer[Ply]:
    """Set up all of the next ply but its board: enough to probe the table."""
    after, score = address(ply[1]), option.play.score
    is_play: bint = option.play.count > 0
    after.number, after.mover = ply.number + 1, 1 - ply.mover
    after.held[ply.mover] = minus(ply.held[ply.mover], option.tiles)
    after.held[after.mover] = ply.held[after.mover]
    # Two passes end a line only if both were chosen. After a dictated one, the mover may yet play.
    is_dictated: bint = not ply.number and search.first_moves.count
    after.clock, after.has_passed = ply.clock, not (is_play or is_dictated)
    after.has_scored = ply.has_scored or score > 0
    count_turn(search.setting, address(after.clock), score, is_play, not is_play, 0, True)
    after.board_key = ply.board_key
    squares = option.squares
    is_down: bint = option.play.lane >= search.setting.rows
    for i in range(option.play.count):
        at = lowest(squares) - 1
        squares &= squares - 1
        row: i32 = at if is_down else option.play.row
        col: i32 = option.play.col if is_down else at
        after.board_key ^= tile_key(row, col, option.play.tiles[i])
    return after


def make_move(search: pointer[Search], ply: pointer[Ply], option: pointer[Option]) -> pointer[Ply]:
    """The next ply's grid is brought up to date only in the lanes that its last use changed."""
    after, setting = next_ply(search, ply, option), search.setting
    grid, play = address(after.grid), address(option.play)
    restore(grid, address(ply.grid), after.stale & bit(setting.rows + setting.cols) - 1)
    after.changed = place(setting, grid, play) if play.count else 0
    after[1].stale |= after.stale | after.changed
    after.stale = after.changed
    after.is_listed[0] = after.is_listed[1] = False
    return after


def known_bound(search: pointer[Search], ply: pointer[Ply], depth: i32, goal: i64) -> i64:
    """A bound in the table that is deep enough and settles the goal, or else `UNSETTLED`."""
    bounds = probe(search.table, key_of(search, ply))
    is_low: bint = bounds.upper < min(goal, NO_BOUND) and bounds.upper_depth >= depth
    is_high: bint = bounds.lower >= max(goal, 1 - NO_BOUND) and bounds.lower_depth >= depth
    if is_high and not (is_low and bounds.upper_depth > bounds.lower_depth):
        ply.is_proven = bounds.lower_depth == PROVEN
        return bounds.lower
    ply.is_proven = bounds.upper_depth == PROVEN
    return cast(i64, bounds.upper) if is_low else UNSETTLED


def close_in(search: pointer[Search], ply: pointer[Ply], depth: i32, guess: i64) -> i64:
    """Find the value by yes-or-no searches, which the table makes cheap to repeat."""
    lower: i64 = -INFINITE
    upper: i64 = INFINITE
    goal: i64 = guess
    stride: i64 = 0
    lower_is_proven: bint = False
    upper_is_proven: bint = False
    best = ply.best
    while lower < upper:
        bound = test(search, ply, depth, goal, False)
        if is_over_budget(search):
            return 0
        if bound >= goal:
            lower, lower_is_proven, best = bound, ply.is_proven, ply.best
        else:
            upper, upper_is_proven = bound, ply.is_proven
        if upper == INFINITE:
            goal = lower + 1 + stride
        elif lower == -INFINITE:
            goal = upper - stride
        else:
            goal = lower + (upper - lower + 1) // 2
        stride = 2 * stride + 1
    ply.best, ply.is_proven = best, lower_is_proven and upper_is_proven
    return lower


def test(search: pointer[Search], ply: pointer[Ply], depth: i32, goal: i64, is_plain: bint) -> i64:
    """A lower bound if the mover reaches `goal`, and else an upper one. Fail-soft alpha-beta.

    With `is_plain`, this ply's order owes nothing to earlier searches, so neither does its choice.
    """
    # 1. Generate the moves. Those that end the game have exact values.
    search.nodes += 1
    list_options(search, ply, ply.mover)
    is_restricted: bint = not ply.number and search.first_moves.count
    moves = search.first_moves.all if is_restricted else ply.options[ply.mover].all
    count = search.first_moves.count if is_restricted else ply.options[ply.mover].count + 1
    best: i64 = -INFINITE
    chosen: pointer[Option] = moves
    for i in range(count):
        if ends_game(ply, search.setting, address(moves[i])):
            value = end_value(search, ply, address(moves[i]))
            if value > best:
                best, chosen = value, address(moves[i])
    # 2. Unless that is a cutoff, order the other moves, the table's first.
    key = key_of(search, ply)
    ply.queued = 0
    if best < goal:
        list_options(search, ply, 1 - ply.mover)
        first = 0 if is_plain else probe(search.table, key).move
        pruned = order_moves(ply, search.setting, search.sides, moves, count, goal - 1, first)
        best = max(best, pruned)
    is_proven: bint = True
    tried: i32 = 0
    while ply.queued and best < goal:
        # 3. Stop where the depth runs out.
        deeper: i32 = PROVEN if depth == PROVEN else depth - cost_of(tried)
        if deeper < 0:
            is_proven = False
            break
        # 4. Search the child. If a late move looks good enough, look again with more depth.
        queued = pop(ply)
        may_wait: bint = tried > 0 and depth == PROVEN and not (queued.is_deferred or is_plain)
        after = next_ply(search, ply, queued.option)
        if not claim(search, after, may_wait):
            ply.queue[ply.queued] = Queued(-INFINITE, queued.option, True)
            ply.queued += 1
            continue
        value = test_move(search, ply, queued.option, deeper, goal)
        if value >= goal and not after.is_proven and deeper < depth - 1:
            value = test_move(search, ply, queued.option, depth - 1, goal)
        release(search, after)
        if is_over_budget(search):
            return 0
        tried += 1
        # 5. A fail high is proven by its one move, a fail low only by all of them.
        is_proven = after.is_proven if value >= goal else is_proven and after.is_proven
        if value > best:
            best, chosen = value, queued.option
    # 6. Store the bound.
    ply.best, ply.is_proven = chosen[0], is_proven
    if not is_restricted:
        store(search.table, key, best, best >= goal, PROVEN if is_proven else depth, chosen.name)
    return best


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1073741824, check=True)
def test_move(
    search: pointer[Search], ply: pointer[Ply], option: pointer[Option], depth: i32, goal: i64
) -> i64:
    """Probe the table for the next ply, and only on a miss make the move and search."""
    score, after = option.play.score, address(ply[1])
    value = known_bound(search, after, depth, score - goal + 1)
    if value == UNSETTLED:
        make_move(search, ply, option)
        value = test(search, after, depth, score - goal + 1, False)
    return score - value


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def claim(search: pointer[Search], ply: pointer[Ply], may_wait: bint) -> bint:
    """Mark a position as being searched, unless it is better left to a thread that already is."""
    if search.has_company and ply.number <= SHARED_PLIES:
        key = key_of(search, ply)
        if may_wait and search.table.busy[key % BUSY_SLOTS] == key:
            return False
        search.table.busy[key % BUSY_SLOTS] = key
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def release(search: pointer[Search], ply: pointer[Ply]) -> void:
    if search.has_company and ply.number <= SHARED_PLIES:
        search.table.busy[key_of(search, ply) % BUSY_SLOTS] = 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def tile_key(row: i32, col: i32, tile: i32) -> u64:
    return scramble(row << ROW_SHIFT | col << COL_SHIFT | tile)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def key_of(search: pointer[Search], ply: pointer[Ply]) -> u64:
    """It owes nothing to where the search began."""
    state: u64 = bit(STATE_BIT) | ply.has_scored << 1 | ply.has_passed
    state |= cast(u64, ply.clock.scoreless_turns) << SCORELESS_SHIFT
    state |= cast(u64, ply.clock.passes) << PASSES_SHIFT
    state |= cast(u64, ply.clock.turns_left + 1) << TURNS_LEFT_SHIFT
    own = search.sides[ply.mover].keys[ply.held[ply.mover].number]
    other = search.sides[1 - ply.mover].keys[ply.held[1 - ply.mover].number]
    return ply.board_key ^ scramble(scramble(state + own) + other)
