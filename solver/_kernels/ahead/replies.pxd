from lexicon._kernels.basics cimport i32, i64, u64
from solver._kernels.best cimport Near
from solver._kernels.choice cimport Choice, Turn
from solver._kernels.hand cimport PLAYABLE
from solver._kernels.layout cimport MAX_SIDE

# What is known of one rack's plays on one board.
cdef struct Replies:
    bint has_leaves
    i32 leaves[PLAYABLE]        # as they were first valued
    i64 ceilings[2 * MAX_SIDE]  # by those leaves, on a lane's plays that are not among the known
    Near known

cdef void forget(Replies* replies) noexcept nogil
cdef i32 choose_reply(Replies* replies, Turn* turn, u64 changed, Choice* best) except -1 nogil
