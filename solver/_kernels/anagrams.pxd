# The anagram index: from a multiset of letters to the words that it makes.
# The key of a multiset is the sum of its letters' keys, so keys add and subtract as tiles do.

from lexicon._kernels.basics cimport bit, i32, scramble, u8, u32, u64
from libc.string cimport memcpy

cdef enum:
    KEY_BYTES = 8
    FOLDED = 31  # masks a letter to its bit among the completions
    NEARBY = 7   # masks a key to an offset within a cache line

# A view of the table that `build` makes.
cdef struct Index:
    u32* completions
    u64* sieve
    u32* buckets  # where each bucket's words start
    u8* words     # each is its key, its length and its letters
    i32 completion_shift
    i32 sieve_shift
    i32 bucket_shift

cdef void view(Index* index, u8* table) noexcept nogil

cdef inline u64 letter_key(u32 letter) noexcept nogil:
    return scramble(letter + 0x9E3779B97F4A7C15ULL)

cdef inline u32 second_slot(u32 slot, u64 key) noexcept nogil:
    return slot ^ (1 + (key & NEARBY))

cdef inline u32 completions(Index* index, u64 key) noexcept nogil:
    """The letters, modulo 32, that make a word with this multiset, and now and then one more.

    It is a Bloom filter: each letter is noted in two slots of a cache line, so none is missed.
    """
    cdef u32 slot = key >> index.completion_shift
    return index.completions[slot] & index.completions[second_slot(slot, key)]

cdef inline u64 sieve_bits(u64 key) noexcept nogil:
    return bit(key) | bit(key >> 6) | bit(key >> 12)

cdef inline bint may_be_word(Index* index, u64 key) noexcept nogil:
    """Another Bloom filter, which is small enough to stay in the processor's cache."""
    return not sieve_bits(key) & ~index.sieve[key >> index.sieve_shift]

cdef inline u64 key_at(u8* word) noexcept nogil:
    cdef u64 key
    memcpy(&key, word, KEY_BYTES)
    return key
