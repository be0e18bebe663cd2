from lexicon._kernels.basics cimport i32
from solver._kernels.ahead.playout cimport Match
from solver._kernels.choice cimport Choice, Turn
from solver._kernels.layout cimport Play

cdef enum:
    MOST_IN_BAG = 6
    MOST_STEPS = 2 * MOST_IN_BAG + 4  # At most one pass comes between two plays.

# A node of the search while the bag has tiles, or the first after that.
cdef struct Step:
    Match game
    bint has_passed
    bint is_proven  # of the bound just returned
    Play best       # which is tried first next time, even for another draw
    Choice* choices
    i32 choice_count

ctypedef Turn Turns[2]
