from lexicon._kernels.basics cimport i32, i64, u8, u32, u64
from solver._kernels.anagrams cimport Index
from solver._kernels.choice cimport Choice, Turn
from solver._kernels.hand cimport HALF, INDEXED_BLANKS
from solver._kernels.layout cimport MAX_RACK, Play
from solver._kernels.spans cimport Span, Spans

cdef enum:
    TIERS = 64
    NO_SPAN = -1
    ENOUGH_TRIES = 24  # to look up together
    TRY_ROOM = ENOUGH_TRIES + HALF
    ENOUGH_ANAGRAMS = 8
    NEAR_ROOM = 128

# Plays that came close to the best. Once it is full, some may be missing.
cdef struct Near:
    i64 margin
    i32 count
    Choice choices[NEAR_ROOM]

# A subset of the rack to look up for a span.
cdef struct Try:
    Span* span
    u32 subset

# A try that may make a word, with letters for its blanks.
cdef struct Anagram:
    u64 key  # with the span's old tiles
    Span* span
    u8 subset
    u8 blank_letters[INDEXED_BLANKS]

ctypedef u64 Keys[TRY_ROOM]

cdef struct Seeker:
    Turn* turn
    Index* index
    Choice best
    i64 least  # equity that is still of interest
    Near* near
    i32 try_count
    Try tries[TRY_ROOM]
    i32 anagram_count
    Anagram anagrams[ENOUGH_ANAGRAMS + TRY_ROOM]
    Anagram spelled  # while its blanks are given letters
    # The play being weighed.
    Anagram* now
    Play play
    i64 weights[MAX_RACK]  # the points that each new tile brings
    Spans spans

cdef i32 choose(Turn* turn, Choice* best) except -1 nogil
cdef i32 improve(Turn* turn, u64 lanes, Choice* best, Near* near) except -1 nogil
