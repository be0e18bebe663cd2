from lexicon._kernels.basics cimport i32, i64, u64
from solver._kernels.ahead.options cimport Option, Options, Side
from solver._kernels.ahead.ordering cimport FAILED, Ply
from solver._kernels.ahead.playout cimport Match
from solver._kernels.ahead.transpositions cimport Transpositions
from solver._kernels.layout cimport MAX_RACK, PlayList, Setting

cdef enum:
    MOST_PLIES = 4 * MAX_RACK + 4  # At most one pass comes between two plays.
    UNSETTLED = 1 << 30            # beyond any bound in the table

# One thread's search.
cdef struct Search:
    Setting* setting
    Transpositions* table
    bint has_company     # whether other threads search the same position
    bint is_stopped
    i64 nodes
    i64 node_limit
    Side sides[2]
    PlayList scratch
    Options no_options
    Options first_moves  # if the root may make only some of its moves
    Ply plies[MOST_PLIES]

cdef Search* new_search(Setting* setting, Transpositions* table) except NULL
cdef void free_search(Search* search) noexcept
cdef void set_root(Search* search, Match* game) noexcept nogil
cdef i32 list_options(Search* search, Ply* ply, i32 side) except -1 nogil
cdef Ply* make_move(Search* search, Ply* ply, Option* option) noexcept nogil
cdef i64 end_value(Search* search, Ply* ply, Option* option) noexcept nogil
cdef i64 known_bound(Search* search, Ply* ply, i32 depth, i64 goal) noexcept nogil
cdef i64 test(Search* search, Ply* ply, i32 depth, i64 goal, bint is_plain) except? FAILED nogil
cdef i64 close_in(Search* search, Ply* ply, i32 depth, i64 guess) except? FAILED nogil

cdef inline bint is_over_budget(Search* search) noexcept nogil:
    return search.is_stopped or search.nodes > search.node_limit

cdef inline i32 cost_of(i32 tried) noexcept nogil:
    """The depth that a move uses up, by how many were tried before it: 0, 1, 2, 2, 3, 3, 3, 3..."""
    cdef i32 cost = 0
    while tried >> cost:
        cost += 1
    return cost
