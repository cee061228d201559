from tickfolk.core.widths cimport i64

ctypedef void (*Work)(object, i64, i64, i64) noexcept nogil

cdef int share(Work work, object subject, i64 count, i64 piece) except -1
