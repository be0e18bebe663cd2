from lexicon._kernels.basics cimport i32, u32
from solver._kernels.anagrams cimport Index
from solver._kernels.layout cimport Grid, Play, Rack, Setting
from solver._model._kernels.scribe cimport Scribe

cdef extern from "Python.h":
    void PyObject_GC_UnTrack(void* thing)

cdef inline object bare(type kind):
    """An instance with no fields set. A frozen dataclass's `__init__` would take most of the time."""
    return kind.__new__(kind)

cdef inline void spare_collector(object thing) noexcept:
    """For an immutable object that can be in no cycle. Collecting took a third of the time."""
    PyObject_GC_UnTrack(<void*>thing)

cdef class Engine:
    cdef Setting setting
    cdef Index index
    cdef object gaddag
    cdef object anagrams
    cdef readonly object rules
    cdef tuple tiles
    cdef dict codes
    cdef list placements  # each made once, by square and tile
    cdef Scribe scribe
    cdef i32 read_board(self, object board, Grid* grid) except -1
    cdef i32 read_rack(self, object tiles, Rack* rack) except -1
    cdef object part_of(self, Rack* rack, u32 mask)
    cdef object make_move(self, Play* play, u32 kept, Rack* rack, object board)
    cdef object make_play(self, Play* play, object board, bytes cells)
