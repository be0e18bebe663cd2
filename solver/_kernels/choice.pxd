from lexicon._kernels.basics cimport i32, i64, u32
from solver._kernels.hand cimport Hand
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
    Model* model
    i32 bag_size
    BySubset leaves
    # These depend on the rack alone.
    Rack rack
    BySubset kept_values  # of the tiles, without the adjustments that only serve to choose a move
    Hand hand

cdef void begin(
    Turn* turn, Setting* setting, Grid* grid, Rack* rack, Model* model, i32 bag_size
) noexcept nogil
cdef void begin_again(Turn* turn, Grid* grid, Rack* rack, i32 bag_size) noexcept nogil
cdef bint is_option(Turn* turn, u32 kept) noexcept nogil
cdef Choice without_playing(Turn* turn, u32 kept) noexcept nogil
cdef Choice best_without_playing(Turn* turn) noexcept nogil
cdef Choice playing(Turn* turn, Play* play) noexcept nogil
cdef u32 kept_by(Rack* rack, Play* play) noexcept nogil

cdef inline bint is_better(Choice* a, Choice* b) noexcept nogil:
    """By equity; then plays in their own order; then exchanges by what they keep."""
    if a.equity != b.equity:
        return a.equity > b.equity
    if a.play.count and b.play.count:
        return compare(&a.play, &b.play) < 0
    return a.play.count > b.play.count or (a.play.count == b.play.count and a.kept < b.kept)
