cimport cython
from tickfolk.core.widths cimport i32, i64, u8

from tickfolk.core cimport constants as core
from tickfolk.space cimport constants as space
from tickfolk.space.navigation cimport measure
from tickfolk.space.navigation cimport mesh as mesh_

@cython.final
cdef class Sweep:
    cdef i64[::1] cones
    cdef i32[::1] found
    cdef i64 end, steps
    cdef mesh_.Mesh _mesh
    cdef i64[::1] _stack, _latest
    cdef i32[::1] _found_at
    cdef i64 _top, _begin, _x, _y, _quadrant, _gated, _low_x, _low_y, _high_x, _high_y

    @cython.locals(quadrant=i64)
    cdef int from_point(self, i64 x, i64 y, i64 room) except -1
    cdef int from_corner(self, i64 corner) except -1
    @cython.locals(count=i64, known=bint)
    cdef i64 find_corners(self)
    cdef bint _grazes(self, i64 cone, i64 corner) except -1
    cdef i64 _past(self, i64 ray, i64 x, i64 y)
    cdef int _cast(self, i64 x, i64 y, i64 room, i64 quadrant) except -1
    cdef int _push(self, i64 room, i64 low_x, i64 low_y, i64 high_x, i64 high_y) except -1
    cdef i64 _pop(self)
    cdef bint _record(self, i64 room) except -1
    cdef int _pass_on(self, i64 room) except -1
    cdef bint _is_mirrored(self, i64 side) noexcept
    cdef inline i64 _bound(self, i64 room, i64 side)
    @cython.locals(count=i64, backward=bint)
    cdef int _pass_side(self, i64 room, i64 side) except -1
    cdef int _narrow(self, i64 room, i64 low_x, i64 low_y, i64 high_x, i64 high_y) except -1

cdef i64 _turn(i64 ax, i64 ay, i64 bx, i64 by) noexcept
