from lexicon._kernels.basics cimport i32, popcount, u8, u32, u64
from solver._kernels.layout cimport Rack, Setting

cdef enum:
    INDEXED_RACK = 7    # its subsets fit 128 bits
    INDEXED_BLANKS = 3
    PLAYABLE = 1 << INDEXED_RACK
    HALF = PLAYABLE >> 1
    # The old tiles of a word add up to a number: each adds ONE_OLD, and a lone one its letter too.
    NO_OLD = 0
    ONE_OLD = 32
    MANY_OLD = 2 * ONE_OLD

# A bit for each subset of the rack, numbered by the mask of the tiles played.
cdef struct Subsets:
    u64 low
    u64 high

ctypedef u64 BitMatrix[HALF]

# What can be known of a rack without a board.
cdef struct Hand:
    bint is_indexed  # If not, the rest is unset.
    u32 everything   # the mask of the whole rack
    u32 blanks
    u64 tiles[INDEXED_RACK]  # each as a mask of one tile, or of none past the last
    # By subset.
    u64 keys[PLAYABLE]
    i32 points[PLAYABLE]
    i32 dearest[PLAYABLE]
    Subsets meeting[PLAYABLE]        # those that share a tile with it
    Subsets sized[INDEXED_RACK + 1]  # Of subsets that are alike, only one is here.
    Subsets fitting[MANY_OLD + 1]    # those that may make a word with these old tiles
    u8 fitting_sizes[MANY_OLD + 1]   # and a mask of their sizes

cdef void study(Hand* hand, Setting* setting, Rack* rack) noexcept nogil

cdef inline Subsets both(Subsets a, Subsets b) noexcept nogil:
    return Subsets(a.low & b.low, a.high & b.high)

cdef inline Subsets either(Subsets a, Subsets b) noexcept nogil:
    return Subsets(a.low | b.low, a.high | b.high)

cdef inline u64 folded(Subsets a) noexcept nogil:
    """Subsets of one size fit 64 bits, since the size tells whether one has the last tile."""
    return a.low | a.high

cdef inline u32 unfolded(u32 place, i32 size) noexcept nogil:
    return place | (size - popcount(place)) * HALF

cdef inline u32 repeats(Rack* rack) noexcept nogil:
    """A mask of the tiles that equal the one before."""
    cdef u32 mask = 0
    cdef i32 i
    for i in range(1, rack.size):
        mask |= (rack.tiles[i] == rack.tiles[i - 1]) << i
    return mask

cdef inline bint is_first_way(u32 kept, u32 repeated) noexcept nogil:
    """Whether a leave takes the first of any equal tiles, and so stands for all that are like it."""
    return not (kept & repeated) >> 1 & ~kept
