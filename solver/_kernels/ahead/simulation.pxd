from lexicon._kernels.basics cimport i32, i64, u8, u32, u64
from solver._kernels.ahead.playout cimport Match
from solver._kernels.ahead.replies cimport Replies
from solver._kernels.choice cimport Choice, Turn
from solver._kernels.engine cimport Engine
from solver._kernels.leaves cimport LeaveTable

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

cdef class Simulator:
    cdef Engine engine
    cdef LeaveTable leaves
    cdef Match start  # with every unseen tile in the bag, but for those known to be on the other rack
    cdef Candidate* candidates
    cdef u32 candidate_count
    cdef i32 plies
    cdef double* odds
    cdef i32 odds_count
    cdef bytes kept
    cdef object shares
    cdef u8* kept_tiles
    cdef double* running_shares
    cdef i32 kept_size
    cdef i64 kept_count
    cdef public bint is_stopped
    cdef Outcome* lay_table(self, Table* table, object candidates) except NULL
    cdef void deal(self, Table* table, u64 seed, u64 number) noexcept nogil
    cdef i64 pick_leave(self, u32 luck) noexcept nogil
    cdef i32 play_out(self, Table* table, Outcome* outcome) except -1 nogil
    cdef double chance_of_winning(self, Match* game, i64 lead) noexcept nogil
