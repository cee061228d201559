cdef extern from "tickfolk/core/processor.h":
    bint has_avx2()

cdef bint avx2
