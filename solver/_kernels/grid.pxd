from lexicon._kernels.basics cimport u8, u64
from solver._kernels.layout cimport MAX_SIDE, Grid, Lane, Play, Run, Setting

# A run that is being read backwards.
cdef struct Reading:
    Lane* lane
    Run run

ctypedef Reading Readings[MAX_SIDE * (MAX_SIDE + 1)]

cdef void note_hooks(Setting* setting) noexcept nogil
cdef void copy_grid(Setting* setting, Grid* grid, Grid* source) noexcept nogil
cdef void restore(Grid* grid, Grid* source, u64 changed) noexcept nogil
cdef void load(Setting* setting, Grid* grid, u8* cells) noexcept nogil
cdef u64 place(Setting* setting, Grid* grid, Play* play) noexcept nogil
