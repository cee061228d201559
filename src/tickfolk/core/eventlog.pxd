cimport cython

from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i64


@cython.final
cdef class EventLog:
    cdef i64[::1] rows
    cdef readonly i64 count
    cdef public bint overflowed

    cpdef i64 push(self, i64 name, i64 slot, i64 serial, i64 x, i64 y, i64 z)


@cython.locals(numbers="const i64[::1]", row=i64, name=i64, last=i64, is_wanted=bint)
cpdef bytes named(bytes data, object names, object wanted)
