# Walking a flat table, which lexicon._tables.gaddag describes.

from lexicon._kernels.basics cimport all_if, bit, i32, popcount, prefetch, u32, u64

cdef enum:
    ROOT_CELL = 2
    FIRST_NODE = 4
    MASK_CELLS = 2  # a node's mask of tiles, before its links

cdef inline u32 node_of(u32 link) noexcept nogil:
    return link >> 1

cdef inline u32* links(u32* table, u32 link) noexcept nogil:
    return table + node_of(link) + MASK_CELLS

cdef inline u64 next_tiles(u32* table, u32 link) noexcept nogil:
    return table[node_of(link)] | <u64>table[node_of(link) + <size_t>1] << 32

cdef inline u32 next_link(u32* table, u32 link, u64 tiles, u32 tile) noexcept nogil:
    """The link for one of `tiles`, which are the node's own."""
    return links(table, link)[popcount(tiles & (bit(tile) - 1))]

cdef inline u32 step(u32* table, u32 link, u32 tile) noexcept nogil:
    """The link after any tile; 0 leads nowhere."""
    cdef u64 tiles = next_tiles(table, link)
    return next_link(table, link, tiles, tile) if tiles & bit(tile) else 0

cdef inline bint is_word(u32 link) noexcept nogil:
    return link & 1

cdef inline u32 step_without_branch(u32* table, u32 link, u32 tile) noexcept nogil:
    """As `step`. For a tile that the node lacks, it reads a cell of the mask and discards that."""
    cdef u64 tiles = next_tiles(table, link)
    cdef i32 found = all_if(tiles >> tile & 1)
    return links(table, link)[popcount(tiles & (bit(tile) - 1)) | ~found] & found

cdef inline void expect(u32* table, u32 link) noexcept nogil:
    prefetch(table + node_of(link))
