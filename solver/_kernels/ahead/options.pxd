from lexicon._kernels.basics cimport i32, i64, u8, u32, u64
from solver._kernels.layout cimport CODES, MAX_SIDE, Grid, Play, PlayList, Rack, Setting

cdef enum:
    COUNT_BITS = 5    # for each kind of tile: four for the count, and a guard
    MOST_OUTS = 32    # a bit each
    ROW_STRIDE = 32   # in `blocked`

# Part of a side's first rack, as a count for each kind of tile.
cdef struct Tiles:
    u64 counts
    i32 number  # the same in mixed radix, to index by
    i32 points

# How to turn a side's tiles into `Tiles`.
cdef struct Side:
    Rack rack
    Tiles each[CODES]

# A move open to a side. The pass has no tiles.
cdef struct Option:
    Play play
    Tiles tiles
    u32 squares  # of its lane, under the new tiles

# The plays of one side.
cdef struct Options:
    Option* all
    i32 count
    i32 room

# A side's best plays that use all of its tiles, and for each square, a mask of those it blocks.
cdef struct OutPlays:
    i32 count
    i64 scores[MOST_OUTS]
    u32 blocked[(MAX_SIDE + 2) * ROW_STRIDE]

cdef Tiles number_tiles(Side* side, Rack* rack) noexcept nogil
cdef Rack rack_of(Side* side, Tiles tiles) noexcept nogil
cdef i32 update_options(
    Options* options, Options* before, u64 changed, Setting* setting, Grid* grid, Side* side,
    Tiles held, PlayList* scratch,
) except -1 nogil
cdef void find_outs(OutPlays* outs, Options* options, Setting* setting, Grid* grid, Tiles held) noexcept nogil
cdef u32 blocks(OutPlays* outs, Setting* setting, Option* option) noexcept nogil

cdef inline Tiles minus(Tiles a, Tiles b) noexcept nogil:
    return Tiles(a.counts - b.counts, a.number - b.number, a.points - b.points)
