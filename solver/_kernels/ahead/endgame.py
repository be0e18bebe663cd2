"""Alpha-beta for two players and an empty bag. A value is the mover's gain in spread from here on.

It is negamax with null windows and a transposition table; the caller deepens it and moves the
window. Most moves are refuted without being made: if the other side has an out play, which uses all
its tiles, a move that does not block it is worth no more than what is left after that reply.
"""

from __future__ import annotations

from typing import Any

import cython
from cython import address, bint, cast, declare, pointer, sizeof, void
from cython.cimports.lexicon._kernels.basics import (
    bit,
    i32,
    i64,
    lowest,
    resized,
    scramble,
    u8,
    u32,
    u64,
    zeroed,
)
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memset
from cython.cimports.solver._kernels.ahead.endgame import (
    PROVEN,
    Candidate,
    Entry,
    Ply,
    ScoreBySubset,
    Sides,
)
from cython.cimports.solver._kernels.ahead.options import (
    Option,
    Options,
    Tiles,
    blocks,
    find_outs,
    minus,
    number_tiles,
    update_options,
)
from cython.cimports.solver._kernels.ahead.playout import count_turn, rack_gain, read_clock
from cython.cimports.solver._kernels.engine import Engine
from cython.cimports.solver._kernels.grid import copy_grid, place
from cython.cimports.solver._kernels.layout import CODES, MAX_RACK, PlayList, Rack, Setting

from solver._model.board import with_tiles
from solver._model.move import Move, Pass

INFINITE = declare(cython.const[i64], 1 << 50)
NO_SCORE = declare(cython.const[i64], -1)
LANE_BITS = declare(cython.const[i32], 8)
HASH_BASE = declare(cython.const[u64], 131)  # a prime above any tile
MAX_TABLE_BITS = declare(cython.const[u8], 30)
# Where each field starts in the numbers that are scrambled into keys: a placed tile,
ROW_SHIFT = declare(cython.const[i32], 16)
COL_SHIFT = declare(cython.const[i32], 8)
# and the rest of a position, whose top bit tells it from a tile.
STATE_BIT = declare(cython.const[i32], 63)
SCORELESS_SHIFT = declare(cython.const[i32], 44)
PASSES_SHIFT = declare(cython.const[i32], 32)
TURNS_LEFT_SHIFT = declare(cython.const[i32], 24)
RACKS_SHIFT = declare(cython.const[i32], 2)
MAX_DEPTH = PROVEN


@cython.final
@cython.cclass
class Endgame:
    engine: Engine
    setting: pointer[Setting]
    sides: Sides
    plies: pointer[Ply]
    ply_count: i32
    table: pointer[Entry]  # the transposition table
    table_mask: u64
    scratch: PlayList
    no_options: Options
    first_move: u32  # kept apart, as its entry may be replaced
    is_stopped = declare(bint, visibility="public")

    def __init__(self, engine: Engine, position: Any, other_tiles: object, table_bits: u8) -> None:
        self.engine = engine
        self.setting = setting = address(engine.setting)
        # At most one pass comes between two plays; see `ends_game`.
        self.ply_count = 4 * MAX_RACK + 4
        self.plies = cast(pointer[Ply], zeroed(self.ply_count, sizeof(Ply)))
        self.table_mask = bit(min(table_bits, MAX_TABLE_BITS)) - 1
        self.table = cast(pointer[Entry], zeroed(self.table_mask + 1, sizeof(Entry)))
        root, rack = self.plies, declare(Rack)
        engine.read_board(position.board, address(root.grid))
        for side in range(2):
            engine.read_rack(other_tiles if side else position.rack, address(rack))
            for tile in range(CODES):
                self.sides[side].each[tile].points = setting.values[tile]
            root.held[side] = number_tiles(address(self.sides[side]), address(rack))
        root.clock = read_clock(setting, position, 0)
        root.has_scored = any(position.scores)
        root.changed = ~cast(u64, 0)

    def __dealloc__(self) -> None:
        for number in range(self.ply_count if self.plies else 0):
            free(self.plies[number].options[0].all)
            free(self.plies[number].options[1].all)
            free(self.plies[number].queue)
        free(self.plies)
        free(self.table)
        free(self.scratch.plays)

    def test(self, depth: u8, goal: i64) -> tuple[int, bool]:
        """A null-window search: a lower bound if it reaches `goal`, else an upper; and if sure."""
        with cython.nogil:
            value = self.search(self.plies, max(depth, 1), goal - 1, goal)
        if value >= goal and not self.is_stopped:
            self.first_move = hash_of(address(self.plies.best))
        return value, self.plies.is_proven != 0

    def line(self, board: Any, proven_value: int | None) -> tuple[list[Move], int]:
        """The principal variation, to the end of the game, and the spread that it gains."""
        moves: list[Move] = []
        ply = self.plies
        spread: i64 = 0
        while True:
            sign = -1 if ply.mover else 1
            if proven_value is None:
                self.pick_variation(ply)
            else:
                value: i64 = sign * (proven_value - spread)
                with cython.nogil:
                    self.search(ply, PROVEN, value - 1, value)
            option = ply.best
            if option.play.count:
                play = self.engine.make_play(address(option.play), board, bytes(board))
                moves.append(play)
                board = with_tiles(board, play.placements)
            else:
                moves.append(Pass())
            spread += sign * option.play.score
            if self.is_stopped:
                return [], 0
            if self.ends_game(ply, address(option)):
                return moves, spread + sign * self.end_value(ply, address(option))
            self.list_options(ply, 1 - ply.mover)
            ply = self.make_move(ply, address(option))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def pick_variation(self, ply: pointer[Ply]) -> i32:
        """Set the ply's best move to the table's, or else to the best at depth 1."""
        key = key_of(ply)
        entry = self.table[key & self.table_mask]
        hash_move = entry.move if entry.key == key and entry.lower_depth else 0
        wanted = hash_move if ply.number else self.first_move
        self.search(ply, 1, -INFINITE, INFINITE)
        options = address(ply.options[ply.mover])
        for i in range(options.count + 1):
            if hash_of(address(options.all[i])) == wanted:
                ply.best = options.all[i]
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def list_options(self, ply: pointer[Ply], side: i32) -> i32:
        """The side's plays, and after them the pass."""
        options, before = address(ply.options[side]), address(self.no_options)
        if ply.number:
            before = address(self.plies[ply.number - 1].options[side])
        grid, scratch = address(ply.grid), address(self.scratch)
        tiles, held = address(self.sides[side]), ply.held[side]
        update_options(options, before, ply.changed, self.setting, grid, tiles, held, scratch)
        memset(address(options.all[options.count]), 0, sizeof(Option))
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def ends_game(self, ply: pointer[Ply], option: pointer[Option]) -> bint:
        """Whether this move ends the search.

        Two passes do. More would offer each side only the choices that it has just turned down.
        """
        clock, score = ply.clock, option.play.score
        is_play: bint = option.play.count > 0
        has_scored: bint = ply.has_scored or score > 0
        if count_turn(self.setting, address(clock), score, is_play, not is_play, 0, has_scored):
            return True
        if self.setting.last_turns:
            return False
        if is_play:
            return option.tiles.counts == ply.held[ply.mover].counts
        return ply.number > 0 and not ply.changed

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def end_value(self, ply: pointer[Ply], option: pointer[Option]) -> i64:
        """What the final racks add to the mover's spread, if the game ends with this move."""
        leave = minus(ply.held[ply.mover], option.tiles)
        return rack_adjustment(self.setting, leave, ply.held[1 - ply.mover])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def make_move(self, ply: pointer[Ply], option: pointer[Option]) -> pointer[Ply]:
        after = self.next_ply(ply, option)
        grid, play = address(after.grid), address(option.play)
        copy_grid(self.setting, grid, address(ply.grid))
        after.changed = place(self.setting, grid, play) if play.count else 0
        return after

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def next_ply(self, ply: pointer[Ply], option: pointer[Option]) -> pointer[Ply]:
        """Set up all of the next ply but its board: enough to probe the table."""
        after, score = address(ply[1]), option.play.score
        is_play: bint = option.play.count > 0
        after.number = ply.number + 1
        after.mover = 1 - ply.mover
        after.held[ply.mover] = minus(ply.held[ply.mover], option.tiles)
        after.held[after.mover] = ply.held[after.mover]
        after.clock = ply.clock
        after.has_scored = ply.has_scored or score > 0
        count_turn(self.setting, address(after.clock), score, is_play, not is_play, 0, True)
        after.key = ply.key
        squares = option.squares
        for i in range(option.play.count):
            at = lowest(squares) - 1
            squares &= squares - 1
            is_down: bint = option.play.lane >= self.setting.rows
            row: i32 = at if is_down else option.play.row
            col: i32 = option.play.col if is_down else at
            after.key ^= scramble(row << ROW_SHIFT | col << COL_SHIFT | option.play.tiles[i])
        return after

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def probe(self, ply: pointer[Ply], depth: i32, alpha: i64, beta: i64) -> i64:
        """A bound in the table that is deep enough and outside the window, or INFINITE."""
        key = key_of(ply)
        entry = address(self.table[key & self.table_mask])
        if entry.key == key:
            if entry.lower >= beta and entry.lower_depth >= depth:
                ply.is_proven = entry.lower_depth == PROVEN
                return entry.lower
            if entry.upper <= alpha and entry.upper_depth >= depth:
                ply.is_proven = entry.upper_depth == PROVEN
                return entry.upper
        return INFINITE

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=True)
    def search(self, ply: pointer[Ply], depth: i32, alpha: i64, beta: i64) -> i64:
        """Fail-soft alpha-beta, for a null window, or for any window at depth 1."""
        # 1. Generate the moves. Those that end the game have exact values.
        self.list_options(ply, ply.mover)
        options = address(ply.options[ply.mover])
        best: i64 = -INFINITE
        chosen: i32 = 0
        for i in range(options.count + 1):
            option = address(options.all[i])
            if self.ends_game(ply, option):
                value = option.play.score + self.end_value(ply, option)
                if value > best:
                    best, chosen = value, i
        # 2. Unless that is a cutoff, order the other moves, the table's first.
        key = key_of(ply)
        entry = address(self.table[key & self.table_mask])
        hash_move = entry.move if entry.key == key else 0
        queued = 0 if best >= beta else self.order_moves(ply, hash_move, depth)
        is_proven: bint = True
        while queued and best < beta:
            candidate = pop(ply.queue, queued)
            queued -= 1
            option = address(options.all[candidate.index])
            # 3. Prune a move whose upper bound is too low to matter.
            value = candidate.upper_bound
            is_certain: bint = True
            if value > max(alpha, best) and depth == 1:
                # 4. At the horizon, take the static estimate.
                value, is_certain = candidate.priority, False
            elif value > max(alpha, best):
                # 5. Probe the table for the child, and only on a miss make the move and search.
                score = option.play.score
                deeper: i32 = depth if depth == PROVEN else depth - 1
                after = self.next_ply(ply, option)
                value = self.probe(after, deeper, score - beta, score - alpha)
                if value == INFINITE:
                    self.make_move(ply, option)
                    value = self.search(after, deeper, score - beta, score - alpha)
                if self.is_stopped:
                    return 0
                value, is_certain = score - value, after.is_proven
            # 6. A fail high is proven by its one move, a fail low only by all of them.
            is_proven = is_certain if value >= beta else is_proven and is_certain
            if value > best:
                best, chosen = value, candidate.index
        # 7. Store the bound.
        ply.best, ply.is_proven = options.all[chosen], is_proven
        depth = PROVEN if is_proven else depth
        store(entry, key, best, best >= beta, depth, hash_of(address(ply.best)))
        return best

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def order_moves(self, ply: pointer[Ply], hash_move: u32, depth: i32) -> i32:
        """Queue the moves that do not end the game, each with an estimate and an upper bound."""
        # 1. Find the other side's out plays.
        setting, other = self.setting, 1 - ply.mover
        self.list_options(ply, other)
        options, replies = address(ply.options[ply.mover]), address(ply.options[other])
        held, theirs = ply.held[ply.mover], ply.held[other]
        outs = address(ply.outs)
        find_outs(outs, replies, setting, address(ply.grid), theirs)
        if options.count >= ply.queue_room:
            room = resized(ply.queue, options.room, sizeof(Candidate))
            ply.queue, ply.queue_room = cast(pointer[Candidate], room), options.room
        # 2. Note the best score for each subset of the rack, and the best reply.
        top_scores = declare(ScoreBySubset)
        for number in range(held.number + 1):
            top_scores[number] = NO_SCORE
        for i in range(options.count):
            number = options.all[i].tiles.number
            top_scores[number] = max(top_scores[number], options.all[i].play.score)
        top_reply: i64 = 0
        for i in range(replies.count):
            top_reply = max(top_reply, replies.all[i].play.score)
        # 3. Estimate each move: it lets them go out, or sets up our own out play, or neither.
        count: i32 = 0
        for i in range(options.count + 1):
            option = address(options.all[i])
            if self.ends_game(ply, option):
                continue
            leave = minus(held, option.tiles)
            # Under last turns going out ends nothing, and on an empty board any play blocks all.
            unblocked: u32 = 0
            if outs.count and not setting.last_turns and ply.grid.tile_count:
                unblocked = (bit(outs.count) - 1) & ~blocks(outs, setting, option)
            upper_bound, estimate = INFINITE, option.play.score - top_reply
            if unblocked:
                ending = rack_adjustment(setting, leave, Tiles(0, 0, 0))
                upper_bound = estimate = option.play.score - outs.scores[lowest(unblocked)] + ending
            elif top_scores[leave.number] != NO_SCORE:
                estimate += top_scores[leave.number] + theirs.points
            else:
                estimate += theirs.points - leave.points
            if depth > 1 and hash_of(option) == hash_move:
                estimate = INFINITE
            ply.queue[count] = Candidate(estimate, upper_bound, i)
            count += 1
        # 4. Make a heap: most nodes are cut off long before a sort would pay.
        for i in reversed(range(count // 2)):
            sift_down(ply.queue, i, count)
        return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def rack_adjustment(setting: pointer[Setting], own: Tiles, other: Tiles) -> i64:
    """The change in spread from counting the final racks."""
    gain = rack_gain(setting, own.points, own.counts != 0, other.points, other.counts != 0)
    return gain - rack_gain(setting, other.points, other.counts != 0, own.points, own.counts != 0)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def key_of(ply: pointer[Ply]) -> u64:
    racks: u64 = ply.held[0].number << MAX_RACK | ply.held[1].number
    state: u64 = bit(STATE_BIT) | racks << RACKS_SHIFT | ply.has_scored << 1 | ply.mover
    state |= cast(u64, ply.clock.scoreless_turns) << SCORELESS_SHIFT
    state |= cast(u64, ply.clock.passes) << PASSES_SHIFT
    return ply.key ^ scramble(state | cast(u64, ply.clock.turns_left + 1) << TURNS_LEFT_SHIFT)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def hash_of(option: pointer[Option]) -> u32:
    """A hash of a move, for ordering only. It is never 0."""
    key: u64 = cast(u64, option.squares) << LANE_BITS | option.play.lane
    for i in range(option.play.count):
        key = key * HASH_BASE + option.play.tiles[i]
    return scramble(key) | 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def store(
    entry: pointer[Entry], key: u64, value: i64, is_lower: bint, depth: i32, move: u32
) -> void:
    if entry.key != key:
        entry[0] = Entry(key, -INFINITE, INFINITE, move, 0, 0)
    if is_lower:
        entry.lower, entry.lower_depth, entry.move = value, depth, move
    else:
        entry.upper, entry.upper_depth = value, depth


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def pop(heap: pointer[Candidate], count: i32) -> Candidate:
    top = heap[0]
    heap[0] = heap[count - 1]
    sift_down(heap, 0, count - 1)
    return top


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def sift_down(heap: pointer[Candidate], at: i32, count: i32) -> void:
    sinking = heap[at]
    while 2 * at + 1 < count:
        child: i32 = 2 * at + 1
        child += child + 1 < count and heap[child + 1].priority > heap[child].priority
        if heap[child].priority <= sinking.priority:
            break
        heap[at] = heap[child]
        at = child
    heap[at] = sinking
