# cython: boundscheck=False, initializedcheck=False
# The C types of columns and kernels. These match the memoryview formats q, i, I, h and B everywhere.
ctypedef long long i64
ctypedef int i32
ctypedef unsigned int u32
ctypedef short i16
ctypedef unsigned char u8

# Cython takes tuples that two modules spell alike for two types, which a method cannot then override.
ctypedef (i64, i64) Tuple2
ctypedef (i64, i64, i64) Tuple3
ctypedef (i64, i64, i64, i64) Tuple4

# A result after which a caller asks Python for an error. Cython's own choice is -1, which is common here.
cdef enum:
    MAYBE_FAILED = -0x7FFFFFFF

cdef inline float single(double value) noexcept nogil:
    return <float>value

cdef extern from *:
    """
    #if defined(__GNUC__)
    #define tickfolk_prefetch(values, at) __builtin_prefetch((void *)((size_t)(values) + 4 * (size_t)(at)))
    #elif defined(_M_X64) && !defined(_M_ARM64EC)
    #include <xmmintrin.h>
    #define tickfolk_prefetch(values, at) _mm_prefetch((const char *)((size_t)(values) + 4 * (size_t)(at)), _MM_HINT_T0)
    #else
    #define tickfolk_prefetch(values, at) ((void)0)
    #endif
    """
    void tickfolk_prefetch(i32* values, i64 at) noexcept nogil

cdef inline void prefetch(i32[::1] values, i64 at) noexcept nogil:
    tickfolk_prefetch(&values[0], at)
