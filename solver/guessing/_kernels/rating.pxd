from lexicon._kernels.basics cimport i32, i64, u16, u32, u64
from solver.guessing._kernels.table cimport Table

cdef enum:
    LARGEST = 0
    EXPECTED = 1
    ENTROPY = 2
    PARTS = 3
    ESTIMATE = 4     # the search's own forecast of the total
    SHAPE = 5        # equal for guesses whose parts weigh the same, for a metric in Python
    FLOOR_BITS = 22  # a rating holds its metric above these bits, and a lower bound in them
    NO_GUESS = -1

# Some targets and what is known of them. `total` is a lower bound until `guess` is set.
cdef struct Part:
    u16* targets
    i32 count
    i32 guess
    i64 weight     # the count, if the targets have no weights
    i64 total
    u64 key
    u64* legal     # in hard mode, a bit for each guess that is allowed

cdef class Rater:
    cdef Table table
    cdef i32 metric
    cdef bint only_targets
    cdef public bint is_stopped
    cdef i32* floors  # by size: the fewest guesses in total that so many targets can take
    cdef u64* costs  # by size: what a part adds to a rating
    cdef u64 bonus  # taken off the rating of a guess that may be the target
    cdef u16* counts  # by reply, for each guess of a block; zero between uses
    cdef i32 rate(self, Part* part, u32* guesses, u64* ratings) noexcept nogil
    cdef u64 rate_one(self, Part* part, u32 guess) noexcept nogil
    cdef void rate_by_replies(self, Part* part, i32 start, i32 count, u64* ratings) noexcept nogil
    cdef void rate_block(self, Part* part, i32 start, u64* ratings) noexcept nogil
    cdef u64 collect(self, Part* part, u32 guess, u16* counts) noexcept nogil

cdef inline i32 floor_of(u64 rating) noexcept nogil:
    return rating & ((1 << FLOOR_BITS) - 1)
