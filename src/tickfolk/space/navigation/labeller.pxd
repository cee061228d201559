cimport cython
from tickfolk.core.widths cimport i32, i64, u8

from tickfolk.core cimport constants as core
from tickfolk.space cimport constants as space
from tickfolk.space.navigation cimport graph as graph_
from tickfolk.space.navigation cimport heap, ranking

@cython.final
cdef class Labeller:
    cdef graph_.Graph _graph
    cdef heap.Heap _heap
    cdef i32[::1] _begin, _size, _hub, _next, _next_entry, _toward, _touched
    cdef i64[::1] _cost, _hub_cost, _reached
    cdef i64 _pool_end, _steps, _touches, _rank
    cdef readonly bint fitted

    @cython.locals(pause=i64)
    cpdef bint run(self, ranking.Ranking ranks, i64 memory) except -1
    cdef int _spread(self, i64 hub, i64 rank) except -1
    cdef int _reach(self, i64 corner, i64 cost, i64 toward) except -1
    @cython.locals(at=i64)
    cdef bint _is_covered(self, i64 corner) except -1
    cdef int _relax(self, i64 corner) except -1
    cdef int _add(self, i64 corner, i64 rank) except -1
    cdef int _move(self, i64 corner, i64 room) except -1
