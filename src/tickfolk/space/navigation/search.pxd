cimport cython
from tickfolk.core.widths cimport i32, i64, u8

from tickfolk.core cimport constants as core
from tickfolk.space cimport constants as space
from tickfolk.space.navigation cimport graph as graph_
from tickfolk.space.navigation cimport heap, measure

@cython.final
cdef class Search:
    cdef i32[::1] toward
    cdef i64 steps
    cdef graph_.Graph _graph
    cdef heap.Heap _heap
    cdef i64[::1] _left, _entry
    cdef i32[::1] _touched
    cdef i64 _touches, _best, _first, _guide_x, _guide_y

    cdef int begin(self, graph_.VisibleCorners goal, i64 guide_x, i64 guide_y) except -1
    cdef int begin_at(self, i64 corner) except -1
    cdef int _reset(self, i64 guide_x, i64 guide_y) except -1
    cdef int _reach(self, i64 corner, i64 cost, i64 toward) except -1
    cdef i64 settle(self)
    cdef i64 first_corner(self, graph_.VisibleCorners start)
    cdef bint _may_improve(self) except -1
    cdef int _weigh(self, i64 corner, i64 entry) except -1
