cimport cython
from tickfolk.core.widths cimport i32, i64, u8

from tickfolk.core cimport constants as core
from tickfolk.space cimport constants as space
from tickfolk.core cimport fixed
from tickfolk.space.grid cimport walls as walls_
from tickfolk.space.navigation cimport heap, measure

@cython.final
cdef class WaypointRouter:
    cdef readonly i64 count
    cdef readonly i64[::1] x, y
    cdef walls_.Walls _walls
    cdef i64 _radius, _link_range, _start_range, _target_range, _version
    cdef u8[::1] _linked, _planned
    cdef i32[::1] _before
    cdef i64[::1] _distance
    cdef heap.Heap _heap

    @cython.locals(linked=bint)
    cpdef void refresh(self)
    cdef i64 _length(self, i64 node, i64 other)
    @cython.locals(nearest=i64)
    cpdef i64 start_node(self, i64 x, i64 y)
    @cython.locals(nearest=i64)
    cpdef i64 target_node(self, i64 x, i64 y)
    cpdef i64 next_node(self, i64 start, i64 current, i64 target)
    cdef int _plan(self, i64 start) except -1
    @cython.locals(is_shortest=bint)
    cdef int _settle(self, i64 start, i64 node) except -1
