# The transposition table. Threads share it without locks.

from lexicon._kernels.basics cimport i16, i32, i64, u8, u16, u64
from libc.string cimport memcpy

cdef enum:
    PROVEN = 255        # as a depth: the search reached the end of every line that matters
    NO_BOUND = 32767    # Values beyond this are not kept.
    BUSY_SLOTS = 1024

# What is known of a position. Null-window searches close in from both sides, so both bounds stay.
cdef struct Bounds:
    i16 lower       # from the last fail high, or -NO_BOUND
    i16 upper       # from the last fail low, or NO_BOUND
    u16 move        # the name of the best move, which is tried first next time; 0 for none
    u8 lower_depth  # searched for each bound
    u8 upper_depth

# 16 bytes, at the low bits of the key, always replaced. If two threads write one at once, its
# halves no longer give either's key, so it is ignored.
cdef struct Entry:
    u64 check  # the key, exclusive-or the bounds
    u64 bounds

cdef struct Transpositions:
    Entry* entries
    u64 mask
    u64 busy[BUSY_SLOTS]  # keys of positions that some thread is searching

cdef class TranspositionTable:
    cdef Transpositions table
    cdef object memory
    cdef readonly i32 bits

cdef inline Bounds probe(Transpositions* table, u64 key) noexcept nogil:
    cdef volatile u64* halves = <u64*>&table.entries[key & table.mask]
    cdef u64 packed = halves[1]
    cdef Bounds bounds = Bounds(-NO_BOUND, NO_BOUND, 0, 0, 0)
    if halves[0] ^ packed == key:
        memcpy(&bounds, &packed, sizeof(Bounds))
    return bounds

cdef inline void store(Transpositions* table, u64 key, i64 value, bint is_lower, i32 depth, u16 move) noexcept nogil:
    """A proven bound gives way only to a tighter proven one."""
    cdef Bounds bounds = probe(table, key)
    cdef u64 packed
    if not -NO_BOUND < value < NO_BOUND:
        return
    if is_lower:
        if bounds.lower_depth != PROVEN or (depth == PROVEN and value > bounds.lower):
            bounds.lower, bounds.lower_depth, bounds.move = value, depth, move
    elif bounds.upper_depth != PROVEN or (depth == PROVEN and value < bounds.upper):
        bounds.upper, bounds.upper_depth = value, depth
    memcpy(&packed, &bounds, sizeof(Bounds))
    table.entries[key & table.mask] = Entry(key ^ packed, packed)
