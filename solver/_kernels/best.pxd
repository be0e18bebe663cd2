from lexicon._kernels.basics cimport i16, i32, i64, u8, u32, u64
from solver._kernels.anagrams cimport FOLDED, Index
from solver._kernels.choice cimport Choice, Turn
from solver._kernels.layout cimport CODES, MAX_RACK, MAX_SIDE, Lane, Play, Setting

cdef enum:
    INDEXED_RACK = 7    # its subsets fit 128 bits
    INDEXED_BLANKS = 3
    PLAYABLE = 1 << INDEXED_RACK
    SPAN_ROOM = 1024
    LANE_SPANS = MAX_SIDE * INDEXED_RACK
    TIERS = 64
    NO_SPAN = -1
    TABLED_MULTIPLIERS = 3

# A bit for each subset of the rack, numbered by the mask of the tiles played.
cdef struct Subsets:
    u64 low
    u64 high

# A stretch of a lane that one word could fill.
cdef struct Span:
    i64 ceiling
    u64 key         # of the tiles already there
    Subsets subsets # those that may fit
    i64 fixed       # the points that do not depend on the new tiles
    i64 extra       # the most that letter premiums and cross words can add for them
    i64 weight      # the same, for tiles worth one point
    i32 multiplier
    i16 next        # in its tier
    u8 number
    u8 start        # the first new tile
    u8 stop         # just past the word
    u8 count        # of new tiles
    u8 through      # a letter already there, or 0

# What a span gains with one more new tile, and with any run of old tiles after that.
cdef struct Stride:
    Subsets subsets
    u64 key
    i32 dearest     # the value of the dearest tile that is allowed here
    i32 run_score
    u8 run_length
    u8 run_letter

cdef struct Seeker:
    Turn* turn
    Setting* setting
    Index* index
    Choice best
    u32 everything  # the mask of the whole rack
    u64 usable
    i32 dearest_tile
    # By subset.
    u64 keys[PLAYABLE]
    i32 points[PLAYABLE]
    i32 dearest[PLAYABLE]
    i32 leaves[PLAYABLE]
    u32 blanks      # the mask of the rack's blanks
    # Sets of subsets.
    Subsets holding[INDEXED_RACK]
    Subsets sized[INDEXED_RACK + 1]
    Subsets words
    Subsets through[FOLDED + 1]
    # By size and word multiplier: the most that a subset's own points and leave come to.
    i64 tops[INDEXED_RACK + 1][TABLED_MULTIPLIERS + 1]
    i64 word_tops[INDEXED_RACK + 1][TABLED_MULTIPLIERS + 1]
    i32 span_count
    Span spans[SPAN_ROOM]
    Stride strides[MAX_SIDE + 2]
    # The play being tried.
    Span* span
    Lane* lane
    u8 blank_letters[INDEXED_RACK]
    i32 blank_count
    i32 leave
    i64 weights[MAX_RACK]
    Play play

cdef i32 choose(Turn* turn, Choice* best) except -1 nogil

cdef inline Subsets both(Subsets a, Subsets b) noexcept nogil:
    return Subsets(a.low & b.low, a.high & b.high)

cdef inline Subsets either(Subsets a, Subsets b) noexcept nogil:
    return Subsets(a.low | b.low, a.high | b.high)

cdef inline bint is_empty(Subsets a) noexcept nogil:
    return not a.low | a.high

cdef inline Subsets only(u32 subset) noexcept nogil:
    cdef u64 one = <u64>1 << (subset & 63)
    return Subsets(one * (subset < 64), one * (subset >= 64))
