cimport cython
from tickfolk.core.widths cimport i32, i64, u8

from tickfolk.core cimport constants as core
from tickfolk.space cimport constants as space

@cython.final
cdef class RectDecomposer:
    cdef readonly object rooms, boxes
    cdef i64 _rows, _columns, _longest, _count
    cdef u8[::1] _uncut
    cdef i32[::1] _rooms, _boxes

    cdef int _cut_squares(self, i64 size) except -1
    cdef bint _is_uncut(self, i64 left, i64 top, i64 right, i64 bottom) except -1
    cdef int _spread(self, i64 left, i64 top, i64 right, i64 bottom) except -1
    cdef int _claim(self, i64 left, i64 top, i64 right, i64 bottom) except -1
