from lexicon._kernels.basics cimport i32, i64, u8, u32, u64
from solver._kernels.layout cimport Grid
from solver._kernels.leaves cimport SUBSETS
from solver._kernels.ahead.options cimport Option, Options, OutPlays, Side, Tiles
from solver._kernels.ahead.playout cimport Clock

cdef enum:
    PROVEN = 255  # as a depth: the search reached the end of every line that matters

# A move in a ply's queue, which is a heap by priority.
cdef struct Candidate:
    i64 priority     # a static estimate of its value
    i64 upper_bound  # proven, by an out play that it fails to block
    i32 index        # among the mover's options

# A node of the search stack.
cdef struct Ply:
    i32 number
    i32 mover
    Tiles held[2]       # by side
    Clock clock
    bint has_scored
    u64 key             # Zobrist hash of the tiles placed since the first ply
    u64 changed         # the lanes that the last move changed
    Options options[2]  # by side
    Candidate* queue
    i32 queue_room
    Option best
    bint is_proven      # of the value just returned
    OutPlays outs
    Grid grid

# An entry of the transposition table: 32 bytes, at the low bits of its key, always replaced.
# It keeps both bounds, since null-window searches close in on a value from both sides.
cdef struct Entry:
    u64 key         # all of `key_of` the position
    i64 lower       # from the last fail high, or -INFINITE
    i64 upper       # from the last fail low, or INFINITE
    u32 move        # `hash_of` the best move, which is tried first next time
    u8 lower_depth  # the depth searched for each bound: 0 for none, up to PROVEN
    u8 upper_depth

ctypedef i64 ScoreBySubset[SUBSETS]
ctypedef Side Sides[2]
