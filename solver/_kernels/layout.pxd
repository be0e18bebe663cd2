# The data that the kernels share: rules, board, rack and play.

from lexicon._kernels.basics cimport i32, i64, u8, u16, u32, u64
from solver._kernels.anagrams cimport Index

cdef enum:
    MAX_SIDE = 25
    MAX_RACK = 10
    CODES = 64      # letters count from 1
    BLANK = 0       # on a rack
    SEPARATOR = 0   # in the GADDAG
    BLANKED = 64    # added to the letter that a played blank stands for
    LETTER = 63     # masks that off again
    ALL_LANES = -1  # as a mask
    TRANSFER = 1    # `going_out` is 2 for double, this, or 0 for none

# A square, as a play along one lane sees it. Under a tile, premiums and cross words count no more.
cdef struct Square:
    u64 allowed      # the cross-check; on a tile its letter, and on a wall none
    i32 cross_score  # of the tiles already in the cross word
    u8 tile
    u8 letter_multiplier
    u8 word_multiplier
    u8 cross_multiplier  # the word multiplier if there is a cross word, else 0

# An unbroken run of tiles, noted at both of its ends.
cdef struct Run:
    u64 key   # in the anagram index
    u32 link  # where the GADDAG is after reading it backwards
    u16 score
    u8 first
    u8 last

# A row or a column. Squares count from 1, with a wall at each end. The masks have a bit a square.
cdef struct Lane:
    u32 filled
    u32 walls
    u32 touched  # squares with a cross word, or the start square of an empty board
    Square squares[MAX_SIDE + 2]
    Run runs[MAX_SIDE + 2]

# The rows, then the columns.
cdef struct Grid:
    i32 tile_count
    i32 played[CODES]  # by tile, as on a rack
    Lane lanes[2 * MAX_SIDE]

# The lexicon and the rules. Searches only read them, so threads share them.
cdef struct Setting:
    u32* gaddag
    u32 root
    Index* index  # NULL until it is first needed
    i32 rows
    i32 cols
    i32 start_row
    i32 start_col
    i32 letter_count
    i32 rack_size
    i64 bingo
    u64 letters
    i32 tile_count
    i32 exchange_minimum
    i32 scoreless_limit
    i32 scoreless_limit_at_zero
    i32 pass_limit
    i32 going_out
    bint zero_play_is_scoreless
    bint rack_penalty
    bint last_turns
    i32 counts[CODES]
    u64 keys[CODES]  # in the index
    i32 values[2 * CODES]
    u64 hooks_before[CODES]  # the cross-checks beside a lone tile
    u64 hooks_after[CODES]
    Grid empty

# Tiles in ascending order, so blanks come first.
cdef struct Rack:
    i32 size
    u8 tiles[MAX_RACK]

# New tiles from the first onwards, stepping over old ones. A lone tile is never `down`.
cdef struct Play:
    i64 score
    u8 down
    u8 row
    u8 col
    u8 count
    u8 lane  # where it was found
    u8 tiles[MAX_RACK + 1]

cdef struct PlayList:
    Play* plays
    size_t count
    size_t room

cdef inline void add_tile(Rack* rack, u8 tile) noexcept nogil:
    cdef i32 i = rack.size
    while i > 0 and rack.tiles[i - 1] > tile:
        rack.tiles[i] = rack.tiles[i - 1]
        i -= 1
    rack.tiles[i] = tile
    rack.size += 1

cdef inline bint has(u32 squares, i32 at) noexcept nogil:
    return squares >> at & 1

cdef inline u32 anchors(Lane* lane) noexcept nogil:
    return (lane.touched | lane.filled << 1 | lane.filled >> 1) & ~(lane.filled | lane.walls)

cdef inline void locate(Play* play, Setting* setting, i32 lane, i32 at) noexcept nogil:
    """Set the square of the first new tile. The count must be set."""
    cdef bint down = lane >= setting.rows
    play.lane = lane
    play.down = down & (play.count > 1)
    play.row = at - 1 if down else lane
    play.col = lane - setting.rows if down else at - 1

cdef inline i64 compare(Play* a, Play* b) noexcept nogil:
    """Below zero if `a` comes first: by score, then direction, square and tiles."""
    if a.score != b.score:
        return b.score - a.score
    if a.down != b.down or a.row != b.row or a.col != b.col:
        return ((a.down - b.down) * MAX_SIDE + a.row - b.row) * MAX_SIDE + a.col - b.col
    cdef i32 i
    for i in range(min(a.count, b.count)):
        if a.tiles[i] != b.tiles[i]:
            return a.tiles[i] - b.tiles[i]
    return a.count - b.count
