from lexicon._kernels.basics cimport i32, u8, u32
from solver._kernels.layout cimport CODES, MAX_RACK, Grid, Lane, PlayList, Rack, Setting

# The score so far is word * multiplier + cross.
cdef struct Tally:
    i32 word
    i32 cross
    i32 multiplier

cdef struct Walker:
    Setting* setting
    u32* gaddag
    Lane* lane
    PlayList* found
    i32 number
    u32 open_left  # the squares that the walk left may cover
    i32 turn       # the square where the walk right begins
    i32 first      # the square of the first new tile
    i32 start      # its place in `placed`, which fills outwards from the middle
    bint out_of_memory
    u8 placed[3 * MAX_RACK]
    u8 counts[CODES]

cdef i32 list_lane(
    Setting* setting, Lane* lane, i32 number, Rack* rack, PlayList* found
) except -1 nogil
cdef i32 list_all(Setting* setting, Grid* grid, Rack* rack, PlayList* found) except -1 nogil
