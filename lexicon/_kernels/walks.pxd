from lexicon._kernels.basics cimport u32

# One depth of a walk: the edges left to try, and the length of the text so far.
cdef struct Frame:
    u32 edge
    u32 end
    u32 spelled
