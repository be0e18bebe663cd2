from lexicon._kernels.basics cimport i32, u8, u64
from solver.guessing._kernels.table cimport Table

cdef class HardRule:
    cdef Table table
    cdef i32 size
    cdef u64* placed  # by letter and position: the guesses that have it there
    cdef u64* repeated  # by letter and n: the guesses that have it more than n times
    cdef u8* spare
    cdef void allow_all(self, u64* legal) noexcept nogil
    cdef u64 narrow(self, u64* legal, u64* before, i32 guess, i32 target) noexcept nogil
