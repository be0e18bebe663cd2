from lexicon._kernels.basics cimport u64
from solver._kernels.layout cimport PlayList

# Where an item is, and what to sort it by.
cdef struct Keyed:
    u64 key
    size_t index

cdef Keyed* sort(Keyed* items, size_t count) noexcept nogil
cdef int sort_plays(PlayList* found) except -1 nogil
