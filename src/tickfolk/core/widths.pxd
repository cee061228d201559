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
