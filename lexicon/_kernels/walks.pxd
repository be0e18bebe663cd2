from lexicon._kernels.basics cimport u32, u64
from lexicon._kernels.graph cimport Graph

# One depth of a walk: the edges left to try, and the length of the text so far.
cdef struct Frame:
    u32 edge
    u32 end
    u32 spelled

# One tile on a square of a grid. Tiles are masks of codes.
cdef struct Spot:
    u64 tiles
    u64 next_tiles
    u64 next_spots  # only if the grid has fewer than 64
    u32 sources[8]  # the spots that lead here
    u32 source_count
    u32 next_alike  # with the same tile
    bint is_first   # of its square
    bint is_last
    bint is_used

cdef struct Path:
    u64 used
    u32 spot

cdef object walk_from(Graph graph, object spelling, u32* prefix, u32 count)
