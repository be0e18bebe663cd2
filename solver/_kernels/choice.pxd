from lexicon._kernels.basics cimport i32, i64, u32
from solver._kernels.layout cimport Grid, Play, Rack, Setting, compare
from solver._kernels.leaves cimport BySubset, Model

# A play, or with no tiles an exchange of all but `kept`, or with all kept a pass.
cdef struct Choice:
    i64 equity
    u32 kept  # a mask of the rack; of equal tiles it takes the first
    Play play

# One decision. Without a model it is by score alone, and only plays count.
cdef struct Turn:
    Setting* setting
    Grid* grid
    Rack* rack
    Model* model
    i32 bag_size
    BySubset leaves

cdef void begin(
    Turn* turn, Setting* setting, Grid* grid, Rack* rack, Model* model, i32 bag_size
) noexcept nogil
cdef bint is_option(Turn* turn, u32 kept) noexcept nogil
cdef Choice without_playing(Turn* turn, u32 kept) noexcept nogil
cdef Choice best_without_playing(Turn* turn) noexcept nogil
cdef Choice playing(Turn* turn, Play* play) noexcept nogil
cdef u32 kept_by(Rack* rack, Play* play) noexcept nogil

cdef inline u32 repeats(Rack* rack) noexcept nogil:
    """A mask of the tiles that equal the one before."""
    cdef u32 mask = 0
    cdef i32 i
    for i in range(1, rack.size):
        mask |= (rack.tiles[i] == rack.tiles[i - 1]) << i
    return mask

cdef inline bint is_first_way(u32 kept, u32 repeated) noexcept nogil:
    """Whether a leave takes the first of any equal tiles, and so stands for all that are like it."""
    return not (kept & repeated) >> 1 & ~kept

cdef inline bint is_better(Choice* a, Choice* b) noexcept nogil:
    """By equity; then plays in their own order; then exchanges by what they keep."""
    if a.equity != b.equity:
        return a.equity > b.equity
    if a.play.count and b.play.count:
        return compare(&a.play, &b.play) < 0
    return a.play.count > b.play.count or (a.play.count == b.play.count and a.kept < b.kept)
