from lexicon._kernels.basics cimport i32, u8, u16, u32, u64

cdef enum:
    BLOCK = 32        # the guesses whose replies share a cache line
    LONGEST = 40      # 3 ** 40 Wordle replies fit 64 bits
    WIN = 0           # the reply when the guess is the target

cdef class Table:
    cdef object memory
    cdef u16* cells
    cdef size_t stride
    cdef readonly i32 target_count
    cdef readonly i32 guess_count
    cdef i32 kinds  # every number in the table is below this
    cdef public bint is_stopped  # which leaves the table part filled
    cdef readonly i32 branching  # no guess has more replies than this, besides the win
    cdef u16* letters
    cdef i32 length
    cdef i32 letter_count
    cdef u64* seen  # scratch for `set_column`: a hash table from reply to number
    cdef u16* numbers
    cdef size_t seen_room
    cdef i32 set_words(self, object words) except -1
    cdef void set_column(self, i32 guess, u64* replies) noexcept nogil

cdef u64 wordle_reply(u16* guess, u16* target, i32 length, u8* spare) noexcept nogil
