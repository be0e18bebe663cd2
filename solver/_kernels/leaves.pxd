from lexicon._kernels.basics cimport i32, i64, u32, u64
from solver._kernels.layout cimport CODES, MAX_RACK, Grid, Rack, Setting

# Equity, in whole thousandths of a point so that every engine ranks alike. Python sees these too.
cpdef enum:
    POINT = 1000
    PASSING = -100_000           # while the bag has tiles; it only has to be below any real leave
    EXPOSED_VOWEL = -700         # on the opening, beside a letter premium
    # With an empty bag, a tile kept may be caught or may score once more. Tuned by self-play.
    STAYING_IN = -10_000
    LAST_TILE = 1000
    LAST_POINT = -1400
    LAST_SHARE = 3               # the tile's usual value is divided by this
    MOST_OTHER_POINTS = 100_000  # keeps equity within 32 bits

cdef enum:
    SUBSETS = 1 << MAX_RACK
    SHAPE_SIDE = MAX_RACK + 1
    SHAPES = SHAPE_SIDE * SHAPE_SIDE * SHAPE_SIDE

ctypedef i32 BySubset[SUBSETS]

# A term for each multiset of up to `order` tiles. See solver._engine.leaves.terms.
cdef struct Model:
    i32* terms
    i32* shapes
    i32 order
    bint is_additive
    u64 vowels
    u32 starts[MAX_RACK + 2]              # where the multisets of each size begin
    u32 steps[MAX_RACK][CODES]            # what a tile adds to the rank, by its place

cdef class LeaveTable:
    cdef Model model
    cdef readonly object terms
    cdef readonly object shapes
    cdef readonly i32 letter_count

cdef void rank_subsets(Model* model, Rack* rack, i32* ranks, i32* shapes) noexcept nogil
cdef void add_terms(Model* model, Rack* rack, i32* ranks, i32* values) noexcept nogil
cdef void value_subsets(Model* model, Rack* rack, i32* values) noexcept nogil
cdef void value_leaves(
    Setting* setting, Model* model, Grid* grid, Rack* rack, i32 bag_size, i32* kept_values, i32* values
) noexcept nogil
