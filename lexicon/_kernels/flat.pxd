# Walking a flat table, which lexicon._tables.gaddag describes.

from lexicon._kernels.basics cimport bit, popcount, u32, u64

cdef inline u64 next_tiles(u32* table, u32 link) noexcept nogil:
    return table[link >> 1] | <u64>table[(link >> 1) + 1] << 32

cdef inline u32 next_link(u32* table, u32 link, u64 tiles, u32 tile) noexcept nogil:
    """The link for one of `tiles`, which are the node's own."""
    return table[(link >> 1) + 2 + popcount(tiles & (bit(tile) - 1))]

cdef inline u32 step(u32* table, u32 link, u32 tile) noexcept nogil:
    """The link after any tile; 0 leads nowhere."""
    cdef u64 tiles = next_tiles(table, link)
    return next_link(table, link, tiles, tile) if tiles & bit(tile) else 0

cdef inline bint is_word(u32 link) noexcept nogil:
    return link & 1
