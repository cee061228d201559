cimport cython
from tickfolk.core.widths cimport i32, i64, u8

from tickfolk.core cimport constants as core
from tickfolk.space cimport constants as space
from tickfolk.space.grid cimport walls as walls_

@cython.final
cdef class Mesh:
    cdef readonly walls_.Walls walls
    cdef readonly i64 radius, rooms, corners
    cdef readonly bint cramped
    cdef readonly i64[::1] bounds, x, y
    cdef i32[::1] first_neighbour, neighbours, region, home, first_resident, residents
    cdef readonly u8[::1] gated, quadrant, active
    cdef i64 _breadth, _slack, _patch_columns
    cdef i32[::1] _room_of, _flooded
    cdef list _gates, _gated_corners

    cdef int _follow_gate(self, i64 room, i64 left, i64 top, i64 right, i64 bottom) except -1
    @cython.locals(quadrant=i64, left=i64, top=i64)
    cdef int _follow_corner(self, i64 corner, i64 column, i64 row) except -1
    @cython.locals(waiting=i64)
    cdef int _find_regions(self) except -1
    cdef i64 locate(self, i64 x, i64 y)
    cdef i64 _patch(self, i64 value)
    cdef i64 _open_room(self, i64 column, i64 row)
