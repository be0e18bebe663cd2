from lexicon._kernels.basics cimport i32, u8, u32

cdef enum:
    LONGEST_WORD = 25
    PIECE_ROOM = 16  # characters, for a tile with its brackets and the mark of a blank
    CELL_CODES = 128
    BLANK_FLAG = 64

cpdef enum:
    # What to write of a play.
    MOVE = 0
    WORD = 1
    SQUARE = 2

cdef struct Piece:
    i32 length
    u32 characters[PIECE_ROOM]

ctypedef Piece Pieces[CELL_CODES]
ctypedef u32 Text[PIECE_ROOM * (LONGEST_WORD + 1)]

# A play's main word on the board. Squares count row by row, and tiles are coded as in a board.
cdef struct Line:
    i32 start   # the square of its first tile
    i32 stride
    bint down
    i32 length
    u32 new     # a mask of the new tiles
    u8 tiles[LONGEST_WORD]

cdef class Scribe:
    cdef i32 rows
    cdef i32 cols
    cdef dict codes
    cdef list longer
    cdef bint has_digraphs
    cdef Pieces plain
    cdef Pieces written
    cdef Pieces bracketed
    cdef bint read(self, bytes cells, object placements, Line* line) except -1
    cdef void lay(self, u8* cells, i32 square, bint down, u8* tiles, i32 count, Line* line) noexcept
    cdef void lay_along(self, u8* cells, i32 square, bint down, u8* tiles, i32 count, Line* line) noexcept
    cdef str text(self, Line* line, i32 form)
