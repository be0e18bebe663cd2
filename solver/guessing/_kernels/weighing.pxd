from lexicon._kernels.basics cimport i32, i64, u16, u32, u64
from solver.guessing._kernels.rating cimport Part
from solver.guessing._kernels.table cimport Table

cdef enum:
    FINENESS = 2048  # A rating is a sum of whole numbers, so that equal partitions tie exactly.

# The guesses that are allowed for a part, side by side with what is known of each.
cdef struct Rated:
    u32* guesses
    u64* ratings
    i64* floors  # with weights only: without, a floor is in its rating's low bits

cdef class Weigher:
    cdef Table table
    cdef i32 metric
    cdef bint only_targets
    cdef bint* is_stopped
    cdef object function
    cdef i64 loss  # the guesses that a lost game counts as, from its last; 0 if none may be lost
    cdef double guesses_per_bit
    cdef i64* weights
    cdef u64* costs  # by target: what it adds to a rating when it has a part to itself
    cdef i32* soonest  # by place in a part, heaviest first: the fewest guesses that can find it
    cdef i32* counts  # by reply; zero between uses
    cdef i64* masses  # the same
    cdef u16* heads  # the heaviest target of each part
    # Of the guess that was rated last:
    cdef i64 floor
    cdef i64 won  # its weight, if it may be the target
    cdef i32 largest
    cdef void weigh(self, Part* part) noexcept nogil
    cdef i32 split(self, Part* part, u32 guess, bint is_last) noexcept nogil
    cdef u64 rate_one(self, Part* part, u32 guess, bint is_last) noexcept nogil
    cdef u64 cost(self, i64 mass, i64 whole) noexcept nogil
    cdef i32 rate(self, Part* part, Rated* rated, bint is_last, bint lists_all) except -1 nogil
    cdef i32 ask_function(self, Part* part, Rated* rated, i32 count) except -1
    cdef void try_targets(self, Part* part, i32 turns) noexcept nogil

cdef inline i64 never() noexcept nogil:
    """The total of targets that cannot be found in the turns left."""
    return (<i64>1) << 50
