from lexicon._kernels.basics cimport i32, i64, u8, u16, u32, u64
from solver._kernels.layout cimport Grid
from solver._kernels.leaves cimport SUBSETS
from solver._kernels.options cimport Option, Options, Outs, Side, Tiles
from solver._kernels.playout cimport Clock

cdef enum:
    PROVEN = 255  # as a depth: the search reached the end of every line that matters

# A move in the queue of a ply.
cdef struct Candidate:
    i64 priority
    i64 ceiling  # it is worth no more than this
    i32 index

cdef struct Ply:
    i32 number
    i32 mover
    Tiles held[2]       # by side
    Clock clock
    bint has_scored
    u64 key             # of the tiles placed since the first ply
    u64 changed         # the lanes that the last move changed
    Options options[2]  # by side
    Candidate* queue
    i32 queue_room
    Option best
    bint is_proven      # of the value just returned
    Outs outs
    Grid grid

cdef struct Memory:
    u64 key
    i64 lower
    i64 upper
    u32 move
    u8 lower_depth
    u8 upper_depth

ctypedef i64 ScoreBySubset[SUBSETS]
ctypedef Side Sides[2]
