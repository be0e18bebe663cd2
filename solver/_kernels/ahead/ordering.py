"""Which of an endgame's moves need a search, and in what order.

Most need none: if the other side has an out play, which uses all its tiles, a move that does not
block it is worth no more than what is left after that reply. The rest are ordered by a guess at who
will go out first.
"""

import cython
from cython import address, cast, declare, pointer, sizeof, void
from cython.cimports.lexicon._kernels.basics import (
    bit,
    i32,
    i64,
    lowest,
    resized,
    u16,
    u32,
    u64,
)
from cython.cimports.solver._kernels.ahead.options import (
    Option,
    Options,
    OutPlays,
    Side,
    Tiles,
    are_close,
    blocks,
    find_outs,
    minus,
    plus,
    rack_of,
)
from cython.cimports.solver._kernels.ahead.ordering import (
    Ply,
    Prospects,
    Queued,
    TileSets,
    TopTwo,
    ends_game,
    rack_adjustment,
)
from cython.cimports.solver._kernels.layout import Setting

NEVER = declare(cython.const[i64], -(1 << 42))
NAMES = declare(cython.const[i64], 1 << 16)
FIRST = declare(cython.const[i64], 1 << 46)
# Among moves that should be enough, one that ends the game soon is far quicker to prove. So points
# count for less beyond a margin, and there are bonuses, all in eighths of a point.
EIGHTHS = declare(cython.const[i64], 8)
ENOUGH = declare(cython.const[i64], 10)
TILE_BONUS = declare(cython.const[i64], 30)
OUT_BONUS = declare(cython.const[i64], 120)
SECOND_OUT_BONUS = declare(cython.const[i64], 80)


def order_moves(
    ply: pointer[Ply],
    setting: pointer[Setting],
    sides: pointer[Side],
    moves: pointer[Option],
    count: i32,
    alpha: i64,
    hash_move: u16,
) -> i64:
    """Queue the moves that do not end the game and may beat `alpha`. Give a bound on the others."""
    # 1. Find the other side's out plays. Under last turns going out ends nothing, and on an empty
    # board any play blocks them all.
    other, outs = 1 - ply.mover, declare(OutPlays)
    held, theirs = ply.held[ply.mover], ply.held[other]
    outs.count = 0
    if ply.grid.tile_count and not setting.last_turns:
        find_outs(address(outs), address(ply.options[other]), setting, address(ply.grid), theirs)
    if count > ply.queue_room:
        ply.queue = cast(pointer[Queued], resized(ply.queue, 2 * count, sizeof(Queued)))
        ply.queue_room = 2 * count
    # 2. Prune each move whose upper bound is too low to matter.
    pruned: i64 = NEVER
    ply.queued = 0
    for i in range(count):
        option = address(moves[i])
        if ends_game(ply, setting, option):
            continue
        upper_bound: i64 = FIRST
        unblocked: u32 = bit(outs.count) - 1
        if unblocked:
            unblocked &= ~blocks(address(outs), setting, option)
        if unblocked:
            ending = rack_adjustment(setting, minus(held, option.tiles), Tiles(0, 0, 0))
            upper_bound = option.play.score - outs.scores[lowest(unblocked)] + ending
        if upper_bound > alpha:
            ply.queue[ply.queued] = Queued(upper_bound, option, False)
            ply.queued += 1
        else:
            pruned = max(pruned, upper_bound)
    if not ply.queued:
        return pruned
    # 3. Estimate the others.
    own, their = declare(Prospects), declare(Prospects)
    note_prospects(address(their), address(ply.options[other]), address(sides[other]), theirs)
    note_prospects(address(own), address(ply.options[ply.mover]), address(sides[ply.mover]), held)
    note_replies(address(their), address(ply.options[other]), theirs)
    if their.is_stuck:
        note_slow_play(address(own), address(sides[ply.mover]), held)
    for i in range(ply.queued):
        queued = address(ply.queue[i])
        option = queued.option
        leave = minus(held, option.tiles)
        value: i64 = outlook(address(own), address(their), option, leave, theirs)
        value = min(option.play.score + value, queued.priority)
        value += EIGHTHS * min(value, alpha + ENOUGH)
        if not their.is_stuck:
            value += haste(option, address(own.scores[leave.number]))
        queued.priority = (FIRST if option.name == hash_move else value) * NAMES + option.name
    # 4. Make a heap: most nodes are cut off long before a sort would pay.
    for i in reversed(range(ply.queued // 2)):
        sift_down(ply.queue, i, ply.queued)
    return pruned


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def outlook(
    own: pointer[Prospects],
    their: pointer[Prospects],
    option: pointer[Option],
    leave: Tiles,
    theirs: Tiles,
) -> i64:
    """A guess at what the mover gains after this move, with the other side to play."""
    reply: i64 = 2 * theirs.points - max(top_after(address(their.replies), option), 0)
    if their.is_stuck and own.slowly[leave.number] > NEVER:
        return own.slowly[leave.number] + reply
    out: i64 = top_after(address(own.scores[leave.number]), option)
    if out > NEVER:
        return out + reply
    follow_up: i64 = own.gains[leave.number] - 2 * leave.points
    their_out: i64 = top_after(address(their.outs_in_two), option)
    return follow_up - their_out if their_out > NEVER else follow_up + reply


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def haste(option: pointer[Option], outs: pointer[TopTwo]) -> i64:
    """The bonus for spending tiles, and for keeping a place or two to go out with the rest."""
    places: i32 = 0
    for i in range(2):
        places += outs.values[i] > NEVER and not are_close(option.area, outs.areas[i])
    bonus: i64 = OUT_BONUS * (places > 0) + SECOND_OUT_BONUS * (places > 1)
    return bonus + TILE_BONUS * option.play.count


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def top_after(top: pointer[TopTwo], option: pointer[Option]) -> i64:
    if not are_close(option.area, top.areas[0]):
        return top.values[0]
    return NEVER if are_close(option.area, top.areas[1]) else top.values[1]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def offer(top: pointer[TopTwo], value: i64, area: u64) -> void:
    if value <= top.values[1]:
        return
    if not are_close(area, top.areas[0]):
        place: i32 = value <= top.values[0]
        top.values[1], top.areas[1] = top.values[0], top.areas[0]
        top.values[place], top.areas[place] = value, area
    elif value > top.values[0]:
        top.values[0], top.areas[0] = value, area


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def clear(top: pointer[TopTwo]) -> void:
    top.values[0] = top.values[1] = NEVER
    top.areas[0] = top.areas[1] = 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def list_parts(parts: pointer[Tiles], side: pointer[Side], held: Tiles) -> i32:
    """Each subset of the tiles held, by mask. Give their count."""
    rack = rack_of(side, held)
    parts[0] = Tiles(0, 0, 0)
    for i in range(rack.size):
        for smaller in range(1 << i):
            parts[(1 << i) + smaller] = plus(parts[smaller], side.each[rack.tiles[i]])
    return 1 << rack.size


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def note_prospects(
    prospects: pointer[Prospects], options: pointer[Options], side: pointer[Side], held: Tiles
) -> void:
    parts = declare(TileSets)
    count = list_parts(parts, side, held)
    for mask in range(count):
        clear(address(prospects.scores[parts[mask].number]))
    for i in range(options.count):
        option = address(options.all[i])
        offer(address(prospects.scores[option.tiles.number]), option.play.score, option.area)
    playable: i32 = 0
    for mask in range(count):
        score: i64 = prospects.scores[parts[mask].number].values[0]
        playable |= mask if score > NEVER else 0
        gain: i64 = max(score + 2 * parts[mask].points, 0)
        tiles: u32 = mask
        while tiles:
            gain = max(gain, prospects.gains[parts[mask ^ tiles & -tiles].number])
            tiles &= tiles - 1
        prospects.gains[parts[mask].number] = gain
    prospects.is_stuck = playable != count - 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def note_replies(prospects: pointer[Prospects], options: pointer[Options], held: Tiles) -> void:
    clear(address(prospects.replies))
    clear(address(prospects.outs_in_two))
    for i in range(options.count):
        option = address(options.all[i])
        offer(address(prospects.replies), option.play.score + 2 * option.tiles.points, option.area)
        out: i64 = top_after(address(prospects.scores[held.number - option.tiles.number]), option)
        if out > NEVER:
            offer(address(prospects.outs_in_two), option.play.score + out, option.area)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def note_slow_play(prospects: pointer[Prospects], side: pointer[Side], held: Tiles) -> void:
    """Against a stuck tile there is no hurry. Each play is taken to stay open."""
    parts = declare(TileSets)
    for mask in range(list_parts(parts, side, held)):
        total: i64 = NEVER if mask else 0
        part: u32 = mask
        while part:
            score: i64 = prospects.scores[parts[part].number].values[0]
            rest: i64 = prospects.slowly[parts[mask ^ part].number]
            if min(score, rest) > NEVER:
                total = max(total, score + rest)
            part = part - 1 & mask
        prospects.slowly[parts[mask].number] = total


def pop(ply: pointer[Ply]) -> Queued:
    top = ply.queue[0]
    ply.queued -= 1
    ply.queue[0] = ply.queue[ply.queued]
    sift_down(ply.queue, 0, ply.queued)
    return top


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def sift_down(heap: pointer[Queued], at: i32, count: i32) -> void:
    sinking = heap[at]
    while 2 * at + 1 < count:
        child: i32 = 2 * at + 1
        child += child + 1 < count and heap[child + 1].priority > heap[child].priority
        if heap[child].priority <= sinking.priority:
            break
        heap[at] = heap[child]
        at = child
    heap[at] = sinking
