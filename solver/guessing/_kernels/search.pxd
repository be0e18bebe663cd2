from lexicon._kernels.basics cimport i32, i64, u16, u64
from solver.guessing._kernels.rating cimport Part
from solver.guessing._kernels.weighing cimport Rated

cdef enum:
    MOST_TURNS = 200
    WIDEST = 1000
    # How hard to look at a part, from the cheapest way up.
    BY_TARGETS = 0
    BY_PROBE = 1
    BY_ONE_GUESS = 2
    BY_SEARCH = 3

# Scratch space for one number of turns left.
cdef struct Level:
    u16* targets
    Part* parts
    u64* legal
    Rated rated
    i32* shortlist

# An entry of the transposition table: at the low bits of its key, and always replaced.
cdef struct Entry:
    u64 key
    i64 total  # a lower bound if `guess` is NO_GUESS
    i32 guess
