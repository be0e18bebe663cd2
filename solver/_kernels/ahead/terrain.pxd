from lexicon._kernels.basics cimport u64
from solver._kernels.layout cimport CODES, MAX_SIDE

# What a lane offers, each weighted by the chance that an unseen rack can use it.
cpdef enum:
    SHORT_SPOT = 0     # Three thresholds each: by how much its best short play passes them,
    LONG_SPOT = 3      # and its best longer one.
    HOOK_LANE = 6      # Room for a bingo: with no old tile,
    LETTER_LANE = 7    # through one,
    GOOD_LETTER = 8    # by what that one is worth,
    CROWDED_LANE = 9   # through more,
    RICH_LANE = 10     # on a word premium,
    DOUBLED_LANE = 11  # or on two.
    OWN_SPOT = 12      # Where the mover's leave fits and an unseen rack may not: a play,
    OWN_LANE = 13      # or a bingo.
    MEASURES = 14
    THRESHOLDS = 3

ctypedef double Measures[MEASURES]

# The unseen tiles, and the mover's leave.
cdef struct Outlook:
    double shares[CODES]  # of the unseen tiles
    double worth[CODES]   # of keeping each tile, in tens of points
    double mean_value
    double unit           # a usual score
    u64 leave             # a mask of tiles

# An empty square, as a play along its lane finds it.
cdef struct Foothold:
    double chance  # that an unseen rack has a tile for it
    double value   # of the dearest that it is then likely to have
    bint is_own    # whether the mover's leave has one

ctypedef Foothold Footholds[MAX_SIDE + 2]
