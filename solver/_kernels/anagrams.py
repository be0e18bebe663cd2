"""Building and checking the anagram index.

The table is two cells with the number of bits in a slot and in a bucket, padded to a cache line;
the completions; the sieve; the buckets, and one more for the end; and the words.
"""

import cython
from cython import address, cast, declare, pointer, sizeof, void
from cython.cimports.lexicon._kernels.basics import (
    bit,
    i32,
    lowest,
    p_u8,
    p_u32,
    p_u64,
    u8,
    u8x256,
    u32,
    u64,
    zeroed,
)
from cython.cimports.lexicon._kernels.flat import ROOT_CELL, is_word, next_link, next_tiles
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memcpy
from cython.cimports.solver._kernels.anagrams import (
    FOLDED,
    KEY_BYTES,
    Index,
    letter_key,
    second_slot,
    sieve_bits,
)

HEADER_CELLS = declare(cython.const[u32], 8)  # a bytes object's data starts half-way into a line
MOST_BITS = declare(cython.const[u32], 26)
SIEVE_SAVING = declare(cython.const[u32], 3)  # The sieve's places have this many bits fewer.


@cython.cfunc
@cython.exceptval(check=False)
def cells_before_words(slot_bits: u32, bucket_bits: u32) -> u64:
    sieve_cells = 2 * bit(bucket_bits - SIEVE_SAVING)
    return HEADER_CELLS + bit(slot_bits) + sieve_cells + bit(bucket_bits) + 1


def view(index: pointer[Index], table: p_u8) -> void:
    cells = cast(p_u32, table)
    index.completion_shift = 64 - cells[0]
    index.bucket_shift = 64 - cells[1]
    index.completions = address(cells[HEADER_CELLS])
    index.sieve_shift = index.bucket_shift + SIEVE_SAVING
    index.sieve = cast(p_u64, address(index.completions[bit(cells[0])]))
    index.buckets = cast(p_u32, address(index.sieve[bit(cells[1] - SIEVE_SAVING)]))
    index.words = cast(p_u8, address(index.buckets[bit(cells[1]) + 1]))


@cython.final
@cython.cclass
class Indexer:
    """Walks the words three times: to size the table, to size the buckets, and to fill them."""

    dawg: p_u32
    longest: i32
    word: u8x256
    index: Index
    walk: i32
    word_count: u64
    letter_count: u64

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def visit(self, link: u32, length: i32, key: u64) -> void:
        if is_word(link) and length > 1:
            self.add(length, key)
        tiles = remaining = next_tiles(self.dawg, link) if length < self.longest else 0
        while remaining:
            letter = lowest(remaining)
            remaining &= remaining - 1
            self.word[length] = letter
            onwards = next_link(self.dawg, link, tiles, letter)
            self.visit(onwards, length + 1, key + letter_key(letter))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add(self, length: i32, key: u64) -> void:
        if self.walk == 0:
            self.word_count += 1
            self.letter_count += length
            return
        index = address(self.index)
        bucket = address(index.buckets[key >> index.bucket_shift])
        if self.walk == 1:
            bucket[0] += KEY_BYTES + 1 + length
            return
        bucket[0] -= KEY_BYTES + 1 + length
        entry = address(index.words[bucket[0]])
        memcpy(entry, address(key), KEY_BYTES)
        entry[KEY_BYTES] = length
        memcpy(address(entry[KEY_BYTES + 1]), self.word, length)
        index.sieve[key >> index.sieve_shift] |= sieve_bits(key)
        for i in range(length):
            rest = key - letter_key(self.word[i])
            slot: u32 = rest >> index.completion_shift
            index.completions[slot] |= bit(self.word[i] & FOLDED)
            index.completions[second_slot(slot, rest)] |= bit(self.word[i] & FOLDED)


def build(dawg: bytes, longest: u8) -> bytes:
    """The index of the words of 2 to `longest` tiles in a flat DAWG."""
    indexer: Indexer = Indexer()
    indexer.dawg = cast(p_u32, cast(cython.p_char, dawg))
    indexer.longest = longest
    root = indexer.dawg[ROOT_CELL]
    indexer.visit(root, 0, 0)
    slot_bits: u32 = min(max(int(indexer.letter_count).bit_length(), 4), MOST_BITS)
    bucket_bits: u32 = min(max(int(indexer.word_count).bit_length(), 4), MOST_BITS)
    cell_count = cells_before_words(slot_bits, bucket_bits)
    size = cell_count * sizeof(u32) + indexer.word_count * (KEY_BYTES + 1) + indexer.letter_count
    cells = cast(p_u32, zeroed(size, 1))
    cells[0], cells[1] = slot_bits, bucket_bits
    view(address(indexer.index), cast(p_u8, cells))
    with cython.nogil:
        indexer.walk = 1
        indexer.visit(root, 0, 0)
        for bucket in range(bit(bucket_bits)):
            indexer.index.buckets[bucket + 1] += indexer.index.buckets[bucket]
        indexer.walk = 2  # fills each bucket from its end back to its start
        indexer.visit(root, 0, 0)
    try:
        return cast(cython.p_char, cells)[:size]
    finally:
        free(cells)


def is_sound(table: bytes, letter_count: u8) -> bool:
    """Whether the buckets hold whole words, and the words only letters."""
    cells = cast(p_u32, cast(cython.p_char, table))
    size: u64 = len(table)
    if size < HEADER_CELLS * sizeof(u32) or not (4 <= cells[0] <= MOST_BITS >= cells[1] >= 4):
        return False
    start = cells_before_words(cells[0], cells[1]) * sizeof(u32)
    if size < start:
        return False
    index = declare(Index)
    view(address(index), cast(p_u8, cells))
    at: u64 = 0
    for bucket in range(bit(cells[1]) + 1):
        end = index.buckets[bucket]
        if start + end > size:
            return False
        while at + KEY_BYTES < end:
            first = at + KEY_BYTES + 1
            at = first + index.words[at + KEY_BYTES]
            for i in range(first, min(at, end)):
                if not 0 < index.words[i] <= letter_count:
                    return False
        if at != end:
            return False
    return start + at == size
