cimport cython
from tickfolk.core.widths cimport i32, i64, u8

from tickfolk.core cimport constants as core
from tickfolk.space cimport constants as space
from tickfolk.space.navigation cimport graph as graph_
from tickfolk.space.navigation cimport mesh as mesh_

@cython.final
cdef class Hubs:
    cdef i32[::1] route
    cdef mesh_.Mesh _mesh
    cdef i32[::1] _first, _corner, _hub, _onward, _start_parts, _goal_parts
    cdef i64[::1] _cost, _to_hub
    cdef i64 _drop, _floor

    cdef int _add_sectors(self, i32[::1] parts, i32[::1] toward) except -1
    cdef inline i64 _sector(self, i64 corner, i64 dx, i64 dy)
    @cython.locals(count=i64, end=i64)
    cdef i64 find(self, graph_.VisibleCorners start, graph_.VisibleCorners goal)
    @cython.locals(before=i64, after=i64)
    cdef int _find_parts(self, graph_.VisibleCorners visible, i32[::1] parts) except -1
    @cython.locals(hub=i64)
    cdef int _spread(self, graph_.VisibleCorners start) except -1
    @cython.locals(entry=i64, best=i64)
    cdef i64 _meet(self, graph_.VisibleCorners goal)
    @cython.locals(entry=i64)
    cdef i64 _entry_to(self, graph_.VisibleCorners start, i64 hub)
    cdef i64 _follow(self, i64 entry, i64 at)
