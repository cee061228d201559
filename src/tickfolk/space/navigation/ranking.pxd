cimport cython
from tickfolk.core.widths cimport i32, i64, u8

from tickfolk.core cimport constants as core
from tickfolk.space cimport constants as space
from tickfolk.space.navigation cimport graph as graph_
from tickfolk.space.navigation cimport heap, search

@cython.final
cdef class Ranking:
    cdef i64 _corners, _trees, _grown
    cdef list _active
    cdef search.Search _routes
    cdef i32[::1] _weight, _parent, _child, _sibling, _work
    cdef i64[::1] _score
    cdef heap.Heap _heap

    @cython.locals(count=i64, corner=i64)
    cdef int _grow(self, search.Search routes, i64 tree, i64 root) except -1
    cdef i64 _key(self, i64 corner)
    cdef i64 take(self)
    @cython.locals(waiting=i64)
    cdef int _cover(self, i64 tree, i64 corner) except -1
