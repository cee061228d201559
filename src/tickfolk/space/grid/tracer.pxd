cimport cython
from tickfolk.core.widths cimport i64, u8

from tickfolk.core cimport constants as core
from tickfolk.core cimport fixed
from tickfolk.space cimport constants as space

@cython.final
cdef class Tracer:
    cdef u8[::1] _cells
    cdef i64 _mask, _stride, _cell, _shift, _width, _height, _gone_x, _gone_y
    cdef i64 _cliffs, _sheet, _home, _base, _from_x, _from_y
    cdef bint _bridged

    cdef i64 index(self, i64 value) noexcept
    cdef inline bint _stops(self, i64 at) except -1
    cdef i64 _at(self, i64 column, i64 row) noexcept
    @cython.locals(row=i64, at=i64)
    cdef inline bint block_is_clear(self, i64 left, i64 top, i64 right, i64 bottom) except -1
    cdef bint _has_cliff(self, i64 left, i64 top, i64 right, i64 bottom) except -1
    @cython.locals(row=i64, at=i64)
    cdef bint block_has(self, i64 left, i64 top, i64 right, i64 bottom, i64 bits) except -1
    cdef bint on_bridge(self, i64 x, i64 y, i64 radius) except -1
    cdef bint _has_bridge(self, i64 left, i64 top, i64 right, i64 bottom) except -1
    cdef bint ended_beneath(self, i64 x, i64 y, i64 radius) except -1
    cdef bint box_is_clear(self, i64 left, i64 top, i64 right, i64 bottom) except -1
    cdef bint fits(self, i64 x, i64 y, i64 radius) except -1
    cdef (i64, i64) advance(self, i64 x, i64 y, i64 dx, i64 dy, i64 radius)
    cdef bint _is_pinched(self, i64 x, i64 y, i64 dx, i64 dy) except -1
    cdef bint _trace(self, i64 x, i64 y, i64 dx, i64 dy, i64 radius) except -1
    cdef i64 _run(self, i64 origin, i64 step, i64 side_step, i64 along, i64 across, i64 way)
    cdef bint _trace_point(self, i64 origin, i64 step_x, i64 step_y, i64 x, i64 y, i64 dx, i64 dy) except -1
    cdef bint _trace_square(
        self, i64 origin, i64 step_x, i64 step_y, i64 x, i64 y, i64 dx, i64 dy, i64 radius
    ) except -1
    cdef inline bint _side_hits(self, i64 at, i64 ahead, i64 step, i64 lag, i64 speed, i64 radius) except -1
    cdef bint _is_cliff(self, i64 at, i64 step) except -1
    @cython.locals(left=i64, top=i64, right=i64, bottom=i64)
    cdef bint _change_sheet(self, i64 step_x, i64 step_y, i64 gap_x, i64 gap_y, i64 radius) except -1
    cdef bint _stop(self, i64 gap_x, i64 gap_y, i64 lag, i64 dx, i64 dy) except -1
