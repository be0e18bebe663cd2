from lexicon._kernels.basics cimport i32, u32
from solver._kernels.anagrams cimport Index
from solver._kernels.layout cimport Grid, Play, Rack, Setting

cdef class Engine:
    cdef Setting setting
    cdef Index index
    cdef object gaddag
    cdef object anagrams
    cdef readonly object rules
    cdef tuple tiles
    cdef dict codes
    cdef dict placements
    cdef i32 read_board(self, object board, Grid* grid) except -1
    cdef i32 read_rack(self, object tiles, Rack* rack) except -1
    cdef object make_move(self, Play* play, u32 kept, Rack* rack, object board)
    cdef object make_play(self, Play* play, object board)
