cimport cython
from tickfolk.core.widths cimport i32, i64

from tickfolk.core cimport constants as core

@cython.final
cdef class Heap:
    cdef i64 size
    cdef i64[::1] _keys
    cdef i32[::1] _items, _places

    @cython.locals(known=i64)
    cdef int reserve(self, i64 count) except -1
    cdef i64 item(self, i64 place)
    cdef i64 least(self)
    cdef int clear(self) except -1
    @cython.locals(place=i64)
    cdef int push(self, i64 item, i64 key) except -1
    @cython.locals(place=i64, below=i64)
    cdef i64 pop(self)
    cdef inline int _put(self, i64 place, i64 item, i64 key) except -1
