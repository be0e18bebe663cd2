from lexicon._kernels.basics cimport i64, u32
from solver._kernels.choice cimport Choice, Turn
from solver._kernels.ahead.playout cimport Match
from solver._kernels.ahead.replies cimport Replies

cdef struct Candidate:
    Choice choice
    i64 leave  # what its tiles are worth, as `Turn.kept_values` has it

cdef struct Outcome:
    u32 candidate
    i64 lead
    double chance

# One thread's scratch space.
cdef struct Table:
    Match dealt  # without its grid
    Match game
    Turn turns[2]
    Replies replies
