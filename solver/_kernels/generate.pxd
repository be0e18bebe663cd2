from lexicon._kernels.basics cimport i32, u8, u16, u32, u64
from solver._kernels.layout cimport CODES, MAX_RACK, Grid, Lane, PlayList, Rack, Setting

cdef enum:
    BATCH = 64  # walks that are worth advancing together
    LETTER_BITS = 6
    LEFT = 0
    RIGHT = 1

# A word in the making. Its score so far is word * multiplier + cross.
cdef struct Walk:
    u64 letters  # of the new tiles, from the low bits up
    u32 link
    i32 word
    i32 cross
    i32 multiplier
    u16 blanks   # which of the new tiles are blanks
    u16 held     # a mask of the rack
    u8 number    # of the lane
    u8 at        # the square to fill next
    u8 end       # going left, the square where it turns; going right, that of its first new tile
    u8 room      # going left, the squares that it may still fill

# Walks with the same direction and count of new tiles.
cdef struct Batch:
    i32 size
    Walk walks[2 * BATCH]

# A walk of a batch, and the letters that it can go on with.
cdef struct Fork:
    u64 letters
    Walk* walk

ctypedef Fork Forks[2 * BATCH + 1]
ctypedef u8 Picks[2 * BATCH + 1]

cdef struct Walker:
    Setting* setting
    u32* gaddag
    Lane* lanes
    PlayList* found
    bint out_of_memory
    u16 places[CODES]            # by tile, a mask of the rack
    u64 letters[1 << MAX_RACK]   # by mask of the rack, a mask of tiles
    Batch batches[MAX_RACK + 1][2]

cdef i32 list_plays(Setting* setting, Grid* grid, u64 lanes, Rack* rack, PlayList* found) except -1 nogil
