from lexicon._kernels.basics cimport i16, i32, i64, u8, u64
from solver._kernels.choice cimport Turn
from solver._kernels.hand cimport HALF, INDEXED_RACK
from solver._kernels.layout cimport MAX_SIDE

cdef enum:
    SPAN_ROOM = 1024
    LANE_SPANS = MAX_SIDE * INDEXED_RACK
    TABLED_MULTIPLIERS = 3
    NEED_BITS = 8

# A stretch of a lane that one word could fill.
cdef struct Span:
    i64 ceiling    # on its equity
    u64 key        # of its old tiles
    u64 needs      # a byte for each square: the mask of the rack's tiles that may go there
    i16 next       # in its tier
    u8 number      # of the lane
    u8 first       # square of the word
    u8 stop        # just past the word
    u8 count       # of new tiles
    u8 old         # as `Hand.fitting` counts old tiles
    u8 multiplier  # of the word, or the highest that is tabled

# What a span gains with one more new tile, and with any run of old tiles after that.
cdef struct Stride:
    u64 key
    i32 scaled  # points that the word's multiplier applies to
    i32 plain   # and those of the cross word
    i32 old
    u8 need
    u8 multiplier
    u8 next     # the next square to fill

ctypedef Stride Strides[MAX_SIDE + 2]

cdef struct Spans:
    # What a subset's own points and its leave come to: by its size, the word's multiplier and its
    # folded place.
    i32 worth[INDEXED_RACK + 1][TABLED_MULTIPLIERS + 1][HALF]
    # The most of that, by size, whether the word has old tiles, and multiplier. It includes any
    # bingo. Multiplier 0 has the points alone.
    i64 tops[INDEXED_RACK + 1][2][TABLED_MULTIPLIERS + 1]
    i32 count
    Span all[SPAN_ROOM]

cdef void note_tops(Spans* spans, Turn* turn) noexcept nogil
cdef void list_spans(Spans* spans, Turn* turn, i32 number, i64 floor) noexcept nogil
