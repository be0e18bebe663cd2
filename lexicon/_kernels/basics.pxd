# Integer types, bit tricks and memory, shared by every kernel.

from cpython.buffer cimport PyBUF_ND, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, realloc

ctypedef uint8_t u8
ctypedef uint16_t u16
ctypedef uint32_t u32
ctypedef uint64_t u64
ctypedef int16_t i16
ctypedef int32_t i32
ctypedef int64_t i64
ctypedef u8* p_u8
ctypedef u16* p_u16
ctypedef u32* p_u32
ctypedef u64* p_u64
ctypedef i32* p_i32
ctypedef i64* p_i64
ctypedef double* p_double
ctypedef u8 u8x256[256]
ctypedef u8 u8x2048[2048]
ctypedef u16 u16x2048[2048]
ctypedef i32 i32x16[16]
ctypedef i32 i32x64[64]
ctypedef i64 i64x64[64]
ctypedef u32 u32x256[256]
ctypedef u64 u64x256[256]

cdef extern from *:
    """
    #ifdef __GNUC__
    #define fetch_early(address) __builtin_prefetch(address)
    #else
    #define fetch_early(address) ((void)0)
    #endif
    """
    void fetch_early(void* address) noexcept nogil

cdef inline void prefetch(void* address) noexcept nogil:
    """Start to bring memory into the cache. Any address is safe."""
    fetch_early(address)

cdef inline u64 all_if(bint condition) noexcept nogil:
    """Every bit or none, to choose by a mask where a branch would be hard to predict."""
    return -<u64>(condition != 0)

cdef inline u64 bit(u32 index) noexcept nogil:
    return (<u64>1) << (index & 63)

cdef inline u64 halves(u32 high, u32 low) noexcept nogil:
    return <u64>high << 32 | low

cdef inline u32 high_half(u64 x) noexcept nogil:
    return x >> 32

cdef inline i32 popcount(u64 x) noexcept nogil:
    # Compilers turn this into one instruction where there is one.
    x = x - ((x >> 1) & 0x5555555555555555ULL)
    x = (x & 0x3333333333333333ULL) + ((x >> 2) & 0x3333333333333333ULL)
    x = (x + (x >> 4)) & 0x0F0F0F0F0F0F0F0FULL
    return <i32>((x * 0x0101010101010101ULL) >> 56)

cdef inline i32 lowest(u64 x) noexcept nogil:
    """The index of the lowest set bit."""
    return popcount((x - 1) & ~x)

cdef inline u64 scramble(u64 x) noexcept nogil:
    """The finalizer of SplitMix64: each bit of the input stirs all of the output."""
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9ULL
    x = (x ^ (x >> 27)) * 0x94D049BB133111EBULL
    return x ^ (x >> 31)

cdef inline void* zeroed(size_t count, size_t size) except NULL nogil:
    cdef void* block = calloc(count + 1, size)
    if block == NULL:
        with gil:
            raise MemoryError
    return block

cdef inline void* resized(void* block, size_t count, size_t size) except NULL nogil:
    block = realloc(block, (count + 1) * size)
    if block == NULL:
        with gil:
            raise MemoryError
    return block

# Not a typed memoryview: those add seconds of compiling to every module that can see one.
cdef inline void* items(object buffer, size_t size) except? NULL:
    """A buffer's items of this size. Good for as long as it lives and keeps its length."""
    cdef Py_buffer view
    PyObject_GetBuffer(buffer, &view, PyBUF_ND)
    start, found = view.buf, <size_t>view.itemsize
    PyBuffer_Release(&view)
    if found != size:
        raise TypeError("the buffer's items are of the wrong size")
    return start
