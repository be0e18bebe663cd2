from lexicon._kernels.basics cimport bit, i32, i64, popcount, u8, u32, u64

cdef enum:
    LONGEST_WORD = 255
    MOST_WORDS = 50000000
    MASKED_TILES = 64  # edges with smaller codes are found by popcount
    NOWHERE = -1       # a state that leads to no word

cdef struct Edge:
    u32 tile
    u32 target

cdef struct State:
    u64 tiles
    u32 first
    u32 size  # twice the number of edges, plus one if a word ends here

# What lies beyond a state, for ranks and for pruning.
cdef struct Outlook:
    u64 tiles  # by code modulo 64
    u32 words
    u8 shortest
    u8 longest

cdef class Graph:
    cdef State* states
    cdef Edge* edges
    cdef Outlook* outlooks
    cdef readonly u32 state_count
    cdef readonly u32 edge_count
    cdef readonly u32 root

cdef class Builder:
    cdef Graph graph
    cdef size_t state_room
    cdef size_t edge_room
    cdef u64* registry
    cdef size_t registry_room
    cdef Edge* pending
    cdef size_t pending_count
    cdef size_t pending_room
    cdef i64 push(self, u32 tile, i64 target) except -2 nogil
    cdef i64 close(self, size_t mark, bint is_word) except -2 nogil
    cdef i64 append(self, Edge* edges, u32 count, bint is_word) except -2 nogil
    cdef i64 add_to_registry(self, u64 entry) except -2 nogil
    cdef Graph finish(self, i64 root, bint survey)

cdef inline u32 degree(State* state) noexcept nogil:
    return state.size >> 1

cdef inline bint ends_word(State* state) noexcept nogil:
    return state.size & 1

cdef inline i64 follow(State* state, Edge* edges, u32 tile) noexcept nogil:
    """The state after a tile, or NOWHERE."""
    if tile < MASKED_TILES:
        if not state.tiles & bit(tile):
            return NOWHERE
        return edges[state.first + popcount(state.tiles & (bit(tile) - 1))].target
    cdef u32 middle, low = state.first, high = state.first + degree(state)
    while low < high:
        middle = low + (high - low) // 2
        if edges[middle].tile == tile:
            return edges[middle].target
        if edges[middle].tile < tile:
            low = middle + 1
        else:
            high = middle
    return NOWHERE
