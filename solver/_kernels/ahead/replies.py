"""One rack's best reply to each of many moves, which all leave most of the board as it was.

The plays on a lane that a move leaves alone are the same after it. Their equity is not quite,
because leave values heed the unseen tiles. So the plays near the best are kept and valued afresh,
and a lane is searched again only if one of its other plays could have caught up.
"""

import cython
from cython import address, declare, pointer, sizeof, void
from cython.cimports.lexicon._kernels.basics import bit, i32, i64, lowest, u64
from cython.cimports.libc.string import memcpy
from cython.cimports.solver._kernels.ahead.replies import Replies
from cython.cimports.solver._kernels.best import NEAR_ROOM, choose, improve
from cython.cimports.solver._kernels.choice import Choice, Turn, best_without_playing, is_better
from cython.cimports.solver._kernels.layout import MAX_SIDE
from cython.cimports.solver._kernels.leaves import POINT

UNKNOWN = declare(cython.const[i64], 1 << 60)
MARGIN = declare(cython.const[i64], 2000)


def forget(replies: pointer[Replies]) -> void:
    """Start on another rack, or another board."""
    replies.has_leaves, replies.known.count, replies.known.margin = False, 0, MARGIN
    for number in range(2 * MAX_SIDE):
        replies.ceilings[number] = UNKNOWN


def choose_reply(
    replies: pointer[Replies], turn: pointer[Turn], changed: u64, best: pointer[Choice]
) -> i32:
    """As `choose`, on the board with only these lanes changed."""
    if not (turn.hand.is_indexed and turn.grid.tile_count):
        return choose(turn, best)
    # 1. See how far the leave values have moved.
    if not replies.has_leaves:
        memcpy(replies.leaves, turn.leaves, sizeof(i32) << turn.rack.size)
        replies.has_leaves = True
    rise: i32 = 0
    fall: i32 = 0
    for kept in range(1 << turn.rack.size):
        rise = max(rise, turn.leaves[kept] - replies.leaves[kept])
        fall = max(fall, replies.leaves[kept] - turn.leaves[kept])
    # 2. Take the best of the known plays that still stand, and then of the changed lanes.
    best[0] = best_without_playing(turn)
    for i in range(replies.known.count):
        choice = address(replies.known.choices[i])
        choice.equity = POINT * choice.play.score + turn.leaves[choice.kept]
        if not changed >> choice.play.lane & 1 and is_better(choice, best):
            best[0] = choice[0]
    improve(turn, changed, best, cython.NULL)
    # 3. Search the other lanes that may hold something as good, and remember what they do hold.
    doubtful: u64 = 0
    for number in range(turn.setting.rows + turn.setting.cols):
        doubtful |= bit(number) * (replies.ceilings[number] + rise >= best.equity)
    doubtful &= ~changed
    if doubtful:
        improve(turn, doubtful, best, address(replies.known))
    while doubtful and replies.known.count < NEAR_ROOM:
        ceiling = address(replies.ceilings[lowest(doubtful)])
        ceiling[0] = min(ceiling[0], best.equity - MARGIN + fall)
        doubtful &= doubtful - 1
    return 0
