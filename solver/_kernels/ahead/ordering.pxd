from lexicon._kernels.basics cimport i32, i64, u16, u64
from solver._kernels.ahead.options cimport Option, Options, OutPlays, Tiles, minus, Side
from solver._kernels.ahead.playout cimport Clock, count_turn, rack_gain
from solver._kernels.layout cimport Grid, Setting
from solver._kernels.leaves cimport SUBSETS

cdef enum:
    FAILED = -(1 << 30)  # as a value, may mean an exception: rare, since checking takes the GIL

# A move in a ply's queue, which is a heap by priority.
cdef struct Queued:
    i64 priority  # a static estimate of its value, above its name
    Option* option
    bint is_deferred

# A node of the endgame's search stack.
cdef struct Ply:
    i32 number
    i32 mover
    Tiles held[2]       # by side
    Clock clock
    bint has_scored
    bint has_passed     # whether the last move of this search was a pass
    u64 board_key       # Zobrist hash of the tiles on the board
    u64 changed         # the lanes that the last move changed
    u64 stale           # the lanes of the grid that may differ from the last ply's
    Options options[2]  # by side, each with the pass after its plays
    bint is_listed[2]
    Queued* queue
    i32 queued
    i32 queue_room
    Option best
    bint is_proven      # of the value just returned
    Grid grid

# The best of some plays, and the best that is somewhere else.
cdef struct TopTwo:
    i64 values[2]
    u64 areas[2]

# What one side's plays promise. The arrays are by the number of some of its tiles.
cdef struct Prospects:
    TopTwo scores[SUBSETS]  # with just those tiles
    i64 gains[SUBSETS]      # with any of them: the score, and twice the points that it sheds
    i64 slowly[SUBSETS]     # with all of them, over as many turns as it likes
    TopTwo replies          # by gain
    TopTwo outs_in_two      # by the score of both turns
    bint is_stuck           # whether it holds a tile that it cannot play

ctypedef Tiles TileSets[SUBSETS]

cdef i64 order_moves(
    Ply* ply, Setting* setting, Side* sides, Option* moves, i32 count, i64 alpha, u16 hash_move
) except? FAILED nogil
cdef Queued pop(Ply* ply) noexcept nogil

cdef inline bint ends_game(Ply* ply, Setting* setting, Option* option) noexcept nogil:
    """Two passes do. More would offer each side only the choices that it has just turned down."""
    cdef Clock clock = ply.clock
    cdef bint is_play = option.play.count > 0
    if count_turn(setting, &clock, option.play.score, is_play, not is_play, 0, ply.has_scored or option.play.score > 0):
        return True
    if setting.last_turns:
        return False
    return option.tiles.counts == ply.held[ply.mover].counts if is_play else ply.has_passed

cdef inline i64 rack_adjustment(Setting* setting, Tiles own, Tiles other) noexcept nogil:
    """The change in spread from counting the final racks."""
    cdef i64 gain = rack_gain(setting, own.points, own.counts != 0, other.points, other.counts != 0)
    return gain - rack_gain(setting, other.points, other.counts != 0, own.points, own.counts != 0)
