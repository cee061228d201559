cimport cython
from tickfolk.core.widths cimport i32, i64, u8

from tickfolk.core cimport constants as core
from tickfolk.space cimport constants as space
from tickfolk.space.grid cimport walls as walls_
from tickfolk.space.navigation cimport clearings, graph, hubs, mesh, search

@cython.final
cdef class Router:
    cdef clearings.Clearings _clearings
    cdef readonly walls_.Walls walls
    cdef readonly i64 radius, then_x, then_y
    cdef readonly i64[::1] points
    cdef mesh.Mesh _mesh
    cdef graph.Graph _graph
    cdef hubs.Hubs _hubs
    cdef search.Search _search, _field
    cdef graph.VisibleCorners _start, _goal
    cdef i64 _memory, _version, _layout, _aim_x, _aim_y, _field_x, _field_y, _field_room
    cdef bint _aimed
    cdef object _labelling

    cdef (i64, i64, i64) _locate(self, i64 x, i64 y)
    cdef bint _are_joined(self, i64 room, i64 other) except -1
    @cython.locals(count=i64)
    cpdef i64 route(self, i64 x, i64 y, i64 goal_x, i64 goal_y)
    cdef i64 _read_corners(self)
    @cython.locals(count=i64, corner=i64)
    cdef i64 _search_corners(self)
    cdef int _put(self, i64 number, i64 x, i64 y) except -1
    cpdef void aim_field(self, i64 goal_x, i64 goal_y)
    cdef int _begin_field(self) except -1
    cpdef (i64, i64) field_leg(self, i64 x, i64 y)
