"""Alpha-beta for two players and an empty bag. A value is the mover's gain in spread from here on.

Most moves are refuted without being made: if the other side has a play that goes out, and a move
does not spoil it, that move can be worth no more than what is left after that reply.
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
from cython.cimports.solver._kernels.endgame import (
    PROVEN,
    Candidate,
    Memory,
    Ply,
    ScoreBySubset,
    Sides,
)
from cython.cimports.solver._kernels.engine import Engine
from cython.cimports.solver._kernels.grid import copy_grid, place
from cython.cimports.solver._kernels.layout import CODES, MAX_RACK, PlayList, Rack, Setting
from cython.cimports.solver._kernels.options import (
    Option,
    Options,
    Tiles,
    find_outs,
    less,
    number_tiles,
    spoils,
    update,
)
from cython.cimports.solver._kernels.playout import rack_gain, read_clock, tick

from solver._model import move as model_moves
from solver._model.board import with_tiles

INFINITE = declare(cython.const[i64], 1 << 50)
NO_SCORE = declare(cython.const[i64], -1)
MAX_DEPTH = PROVEN


@cython.final
@cython.cclass
class Endgame:
    engine: Engine
    setting: pointer[Setting]
    sides: Sides
    plies: pointer[Ply]
    ply_count: i32
    memories: pointer[Memory]
    memory_mask: u64
    scratch: PlayList
    no_options: Options
    first_move: u32  # kept apart, as the table may forget it
    is_stopped = declare(bint, visibility="public")

    def __init__(self, engine: Engine, position: Any, other_tiles: object, memory_bits: u8) -> None:
        self.engine = engine
        self.setting = setting = address(engine.setting)
        # At most one pass comes between two plays; see `ends`.
        self.ply_count = 4 * MAX_RACK + 4
        self.plies = cast(pointer[Ply], zeroed(self.ply_count, sizeof(Ply)))
        self.memory_mask = bit(min(memory_bits, 30)) - 1
        self.memories = cast(pointer[Memory], zeroed(self.memory_mask + 1, sizeof(Memory)))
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
        free(self.memories)
        free(self.scratch.plays)

    def test(self, depth: u8, goal: i64) -> tuple[int, bool]:
        """A lower bound if the value reaches `goal`, else an upper one; and whether it is sure."""
        with cython.nogil:
            value = self.search(self.plies, max(depth, 1), goal - 1, goal)
        if value >= goal and not self.is_stopped:
            self.first_move = name_of(address(self.plies.best))
        return value, self.plies.is_proven != 0

    def line(self, board: Any, proven_value: int | None) -> tuple[list[model_moves.Move], int]:
        """The best line known, to the end of the game, and the spread that it gains."""
        moves: list[model_moves.Move] = []
        ply = self.plies
        spread: i64 = 0
        while True:
            sign = -1 if ply.mover else 1
            if proven_value is None:
                self.follow(ply)
            else:
                value: i64 = sign * (proven_value - spread)
                with cython.nogil:
                    self.search(ply, PROVEN, value - 1, value)
            option = ply.best
            if option.play.count:
                play = self.engine.make_play(address(option.play), board)
                moves.append(play)
                board = with_tiles(board, play.placements)
            else:
                moves.append(model_moves.Pass())
            spread += sign * option.play.score
            if self.is_stopped:
                return [], 0
            if self.ends(ply, address(option)):
                return moves, spread + sign * self.reckon(ply, address(option))
            self.list_options(ply, 1 - ply.mover)
            ply = self.advance(ply, address(option))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def follow(self, ply: pointer[Ply]) -> i32:
        """Set the ply's best move to the one remembered, or else to the most promising."""
        key = key_of(ply)
        memory = self.memories[key & self.memory_mask]
        wanted = (
            self.first_move
            if not ply.number
            else memory.move
            if memory.key == key and memory.lower_depth
            else 0
        )
        self.search(ply, 1, -INFINITE, INFINITE)
        options = address(ply.options[ply.mover])
        for i in range(options.count + 1):
            if name_of(address(options.all[i])) == wanted:
                ply.best = options.all[i]
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def list_options(self, ply: pointer[Ply], side: i32) -> i32:
        """The side's plays, and after them the pass."""
        options = address(ply.options[side])
        before = address(self.no_options)
        if ply.number:
            before = address(self.plies[ply.number - 1].options[side])
        grid, tiles = address(ply.grid), address(self.sides[side])
        update(
            options,
            before,
            ply.changed,
            self.setting,
            grid,
            tiles,
            ply.held[side],
            address(self.scratch),
        )
        memset(address(options.all[options.count]), 0, sizeof(Option))
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def ends(self, ply: pointer[Ply], option: pointer[Option]) -> bint:
        """Whether this move ends the search.

        Two passes do. More would offer each side only the choices that it has just turned down.
        """
        clock = ply.clock
        is_play: bint = option.play.count > 0
        has_scored: bint = ply.has_scored or option.play.score > 0
        if tick(
            self.setting, address(clock), option.play.score, is_play, not is_play, 0, has_scored
        ):
            return True
        if self.setting.last_turns:
            return False
        if is_play:
            return option.tiles.counts == ply.held[ply.mover].counts
        return ply.number > 0 and not ply.changed

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def reckon(self, ply: pointer[Ply], option: pointer[Option]) -> i64:
        """What the final racks add to the mover's spread, if the game ends with this move."""
        return swing(self.setting, less(ply.held[ply.mover], option.tiles), ply.held[1 - ply.mover])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def advance(self, ply: pointer[Ply], option: pointer[Option]) -> pointer[Ply]:
        after = self.foresee(ply, option)
        copy_grid(self.setting, address(after.grid), address(ply.grid))
        after.changed = (
            place(self.setting, address(after.grid), address(option.play))
            if option.play.count
            else 0
        )
        return after

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def foresee(self, ply: pointer[Ply], option: pointer[Option]) -> pointer[Ply]:
        """Set up all of the next ply but its board: enough to look it up."""
        after = address(ply[1])
        is_play: bint = option.play.count > 0
        after.number = ply.number + 1
        after.mover = 1 - ply.mover
        after.held[ply.mover] = less(ply.held[ply.mover], option.tiles)
        after.held[after.mover] = ply.held[after.mover]
        after.clock = ply.clock
        after.has_scored = ply.has_scored or option.play.score > 0
        tick(self.setting, address(after.clock), option.play.score, is_play, not is_play, 0, True)
        after.key = ply.key
        squares = option.squares
        for i in range(option.play.count):
            at = lowest(squares) - 1
            squares &= squares - 1
            is_down: bint = option.lane >= self.setting.rows
            row: i32 = at if is_down else option.play.row
            col: i32 = option.play.col if is_down else at
            after.key ^= scramble(row << 16 | col << 8 | option.play.tiles[i])
        return after

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def recall(self, ply: pointer[Ply], depth: i32, alpha: i64, beta: i64) -> i64:
        """A remembered bound that settles the matter, or INFINITE."""
        key = key_of(ply)
        memory = address(self.memories[key & self.memory_mask])
        if memory.key == key:
            if memory.lower >= beta and memory.lower_depth >= depth:
                ply.is_proven = memory.lower_depth == PROVEN
                return memory.lower
            if memory.upper <= alpha and memory.upper_depth >= depth:
                ply.is_proven = memory.upper_depth == PROVEN
                return memory.upper
        return INFINITE

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=True)
    def search(self, ply: pointer[Ply], depth: i32, alpha: i64, beta: i64) -> i64:
        """Fail-soft, for a window with nothing inside it, or for any window at depth 1."""
        self.list_options(ply, ply.mover)
        options = address(ply.options[ply.mover])
        best: i64 = -INFINITE
        chosen: i32 = 0
        for i in range(options.count + 1):
            option = address(options.all[i])
            if self.ends(ply, option) and option.play.score + self.reckon(ply, option) > best:
                best, chosen = option.play.score + self.reckon(ply, option), i
        is_proven: bint = True
        key = key_of(ply)
        memory = address(self.memories[key & self.memory_mask])
        queued = (
            0 if best >= beta else self.enqueue(ply, memory.move if memory.key == key else 0, depth)
        )
        while queued and best < beta:
            candidate = pop(ply.queue, queued)
            queued -= 1
            option = address(options.all[candidate.index])
            value = candidate.ceiling
            is_sure: bint = True
            if value > max(alpha, best) and depth == 1:
                value, is_sure = candidate.priority, False
            elif value > max(alpha, best):
                score = option.play.score
                deeper: i32 = depth if depth == PROVEN else depth - 1
                after = self.foresee(ply, option)
                value = self.recall(after, deeper, score - beta, score - alpha)
                if value == INFINITE:
                    value = self.search(
                        self.advance(ply, option), deeper, score - beta, score - alpha
                    )
                if self.is_stopped:
                    return 0
                value, is_sure = score - value, after.is_proven
            is_proven = is_sure if value >= beta else is_proven and is_sure
            if value > best:
                best, chosen = value, candidate.index
        ply.best, ply.is_proven = options.all[chosen], is_proven
        remember(
            memory,
            key,
            best,
            best >= beta,
            PROVEN if is_proven else depth,
            name_of(address(ply.best)),
        )
        return best

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def enqueue(self, ply: pointer[Ply], favourite: u32, depth: i32) -> i32:
        """Queue the moves that do not end the game, each with a guess at its value."""
        setting, other = self.setting, 1 - ply.mover
        self.list_options(ply, other)
        options, replies = address(ply.options[ply.mover]), address(ply.options[other])
        held, theirs = ply.held[ply.mover], ply.held[other]
        outs = address(ply.outs)
        find_outs(outs, replies, setting, address(ply.grid), theirs)
        if options.count >= ply.queue_room:
            ply.queue = cast(
                pointer[Candidate], resized(ply.queue, options.room, sizeof(Candidate))
            )
            ply.queue_room = options.room
        top_scores = declare(ScoreBySubset)
        for number in range(held.number + 1):
            top_scores[number] = NO_SCORE
        for i in range(options.count):
            number = options.all[i].tiles.number
            top_scores[number] = max(top_scores[number], options.all[i].play.score)
        top_reply: i64 = 0
        for i in range(replies.count):
            top_reply = max(top_reply, replies.all[i].play.score)
        count: i32 = 0
        for i in range(options.count + 1):
            option = address(options.all[i])
            if self.ends(ply, option):
                continue
            leave = less(held, option.tiles)
            # Under last turns going out ends nothing, and on an empty board any play spoils all.
            unspoiled: u32 = 0
            if outs.count and not setting.last_turns and ply.grid.tile_count:
                unspoiled = (bit(outs.count) - 1) & ~spoils(outs, setting, option)
            ceiling, guess = INFINITE, option.play.score - top_reply
            if unspoiled:
                ending = swing(setting, leave, Tiles(0, 0, 0))
                ceiling = guess = option.play.score - outs.scores[lowest(unspoiled)] + ending
            elif top_scores[leave.number] != NO_SCORE:
                guess += top_scores[leave.number] + theirs.points
            else:
                guess += theirs.points - leave.points
            if depth > 1 and name_of(option) == favourite:
                guess = INFINITE
            ply.queue[count] = Candidate(guess, ceiling, i)
            count += 1
        for i in reversed(range(count // 2)):
            sift(ply.queue, i, count)
        return count


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def swing(setting: pointer[Setting], own: Tiles, other: Tiles) -> i64:
    """The change in spread from counting the final racks."""
    return rack_gain(
        setting, own.points, own.counts != 0, other.points, other.counts != 0
    ) - rack_gain(setting, other.points, other.counts != 0, own.points, own.counts != 0)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def key_of(ply: pointer[Ply]) -> u64:
    clock: u64 = ply.clock.scoreless_turns << 20 | ply.clock.passes << 8 | ply.clock.turns_left + 1
    racks: u64 = (
        ply.held[0].number << 12 | ply.held[1].number << 2 | ply.has_scored << 1 | ply.mover
    )
    return ply.key ^ scramble(bit(63) | clock << 24 | racks)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def name_of(option: pointer[Option]) -> u32:
    """A hash of a move, for ordering only. It is never 0."""
    name: u64 = cast(u64, option.squares) << 8 | option.lane
    for i in range(option.play.count):
        name = name * 131 + option.play.tiles[i]
    return scramble(name) | 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def remember(
    memory: pointer[Memory], key: u64, value: i64, is_lower: bint, depth: i32, move: u32
) -> void:
    if memory.key != key:
        memory[0] = Memory(key, -INFINITE, INFINITE, move, 0, 0)
    if is_lower:
        memory.lower, memory.lower_depth, memory.move = value, depth, move
    else:
        memory.upper, memory.upper_depth = value, depth


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def pop(heap: pointer[Candidate], count: i32) -> Candidate:
    top = heap[0]
    heap[0] = heap[count - 1]
    sift(heap, 0, count - 1)
    return top


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def sift(heap: pointer[Candidate], at: i32, count: i32) -> void:
    sinking = heap[at]
    while 2 * at + 1 < count:
        child: i32 = 2 * at + 1
        child += child + 1 < count and heap[child + 1].priority > heap[child].priority
        if heap[child].priority <= sinking.priority:
            break
        heap[at] = heap[child]
        at = child
    heap[at] = sinking
