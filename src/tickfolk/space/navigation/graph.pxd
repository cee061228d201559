cimport cython
from tickfolk.core.widths cimport i32, i64, u8

from tickfolk.core cimport constants as core
from tickfolk.space cimport constants as space
from tickfolk.space.navigation cimport measure, sweep
from tickfolk.space.navigation cimport mesh as mesh_
from tickfolk.space.navigation cimport visibility_builder

@cython.final
cdef class VisibleCorners:
    cdef i64 x, y, count
    cdef i32[::1] corner
    cdef i64[::1] cost

@cython.final
cdef class Graph:
    cdef readonly mesh_.Mesh mesh
    cdef readonly bint stored
    cdef readonly i64 bytes
    cdef bint _built
    cdef visibility_builder.VisibilityBuilder visibility
    cdef sweep.Sweep _sweep
    cdef i32[::1] _first_sight, _sights, _sifted, _marks
    cdef i64 _marked_room

    cdef bint is_open(self, i64 x, i64 y, i64 link) except -1
    @cython.locals(kept=i64, link=i64)
    cdef int find_visible(self, i64 x, i64 y, i64 room, i64 other_room, VisibleCorners visible) except -1
    @cython.locals(count=i64)
    cdef i64 _gather(self, i64 room, i64 other_room)
    cdef inline i64 _corner_of(self, i64 sight)
    @cython.locals(count=i64, tag=i64, low=i64, high=i64)
    cdef i64 _sift(self, i64 x, i64 y, i64 sights)
