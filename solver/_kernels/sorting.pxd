from lexicon._kernels.basics cimport u64
from solver._kernels.choice cimport Choice, Turn
from solver._kernels.layout cimport PlayList

# Where an item is, and what to sort it by.
cdef struct Keyed:
    u64 key
    size_t index

cdef int sort_plays(PlayList* found) except -1 nogil
cdef Choice* rank_choices(Turn* turn, bint has_plays, bint has_exchanges, u64* total) except NULL nogil
