from lexicon._kernels.basics cimport u32
from lexicon._kernels.graph cimport Graph

# One depth of a walk: the edges left to try, and the length of the text so far.
cdef struct Frame:
    u32 edge
    u32 end
    u32 spelled

cdef object walk_from(Graph graph, object spelling, u32* prefix, u32 count)
