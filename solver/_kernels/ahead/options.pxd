from lexicon._kernels.basics cimport i32, i64, u8, u16, u32, u64
from solver._kernels.layout cimport CODES, MAX_RACK, MAX_SIDE, Grid, Play, PlayList, Rack, Setting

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
    u64 keys[1 << MAX_RACK]  # by number, and the same for the same tiles whatever the first rack

# A move open to a side. The pass has no tiles.
cdef struct Option:
    Play play
    Tiles tiles
    u64 area     # a mask of the rows of its new tiles, above one of their columns
    u32 squares  # of its lane, under the new tiles
    u16 name     # a hash of it, for ordering only; never 0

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

cdef Tiles number_tiles(Side* side, Setting* setting, Rack* rack) noexcept nogil
cdef Option option_of(Play* play, Setting* setting, Grid* grid, Side* side) noexcept nogil
cdef i32 make_room(Options* options, i32 count) except -1 nogil
cdef Rack rack_of(Side* side, Tiles tiles) noexcept nogil
cdef i32 update_options(
    Options* options, Options* before, u64 changed, Setting* setting, Grid* grid, Side* side,
    Tiles held, PlayList* scratch,
) except -1 nogil
cdef void find_outs(OutPlays* outs, Options* options, Setting* setting, Grid* grid, Tiles held) noexcept nogil
cdef u32 blocks(OutPlays* outs, Setting* setting, Option* option) noexcept nogil

cdef inline bint are_close(u64 area, u64 other) noexcept nogil:
    """Whether two plays touch, even at a corner, so that one is likely to spoil the other."""
    cdef u64 shared = (area | area << 1 | area >> 1) & other
    return (<u32>shared != 0) & (shared >> 32 != 0)

cdef inline Tiles plus(Tiles a, Tiles b) noexcept nogil:
    return Tiles(a.counts + b.counts, a.number + b.number, a.points + b.points)

cdef inline Tiles minus(Tiles a, Tiles b) noexcept nogil:
    return Tiles(a.counts - b.counts, a.number - b.number, a.points - b.points)
