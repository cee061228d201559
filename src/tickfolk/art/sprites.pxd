cimport cython
from libc cimport math

from tickfolk.art cimport constants as art
from tickfolk.art.timelines cimport Timelines
from tickfolk.core cimport constants as core
from tickfolk.core cimport rng
from tickfolk.core.widths cimport i16, i32, i64, u8


@cython.final
cdef class Sprites:
    cdef readonly Timelines timelines
    cdef readonly object table
    cdef readonly i64 seed, used, count, epoch, made, free
    cdef i64[::1] deadline, budget
    cdef i32[::1] serial, node, step, rng, heading, tint, team_color, parent, child, sibling, point
    cdef i16[::1] layer
    cdef u8[::1] flags
    cdef double[::1] speed, x, y
    cdef float[::1] stretch, z, floor, scale_x, scale_y, rotation, opacity

    cpdef i64 claim(self)
    cpdef void claim_many(self, i32[::1] slots)
    cdef void release(self, i64 slot)
    cdef i64 draw(self, i64 slot, i64 bound)
    cpdef void attach(self, i64 slot, i64 parent, i64 point)
    cpdef void detach(self, i64 slot)
    cpdef i64 facing(self, i64 slot)
    cpdef i64 pose(self, i64 slot)
    cpdef (double, double, double, double, double) placement(self, i64 slot)


cpdef (double, double) turned(double x, double y, double degrees) noexcept
