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
    cdef readonly object table, adornments, links, wishes
    cdef readonly dict labels, letters
    cdef readonly i64 seed, used, count, epoch, made, free
    cdef i64[::1] deadline, budget, flash_start, flash_end
    cdef i32[::1] serial, node, step, rng, heading, tint, team_color, parent, child, sibling, elder, point
    cdef i32[::1] flash, status_tint, bar, label_color
    cdef i16[::1] layer, asked
    cdef u8[::1] flags, in_world
    cdef double[::1] speed, x, y
    cdef float[::1] stretch, z, floor, scale_x, scale_y, rotation, opacity, above, label_x, label_y

    cpdef void adorn(self, i64 slot)
    cpdef void set_flag(self, i64 slot, i64 flag, bint on)
    cpdef void start_flash(self, i64 slot, i64 color, i64 start, i64 end)
    cdef void note_asked(self, i64 slot, i64 program)
    cpdef void start_flashes(self, i32[::1] slots, i64 color, i64 start, i64 end)
    @cython.locals(strength=i64)
    cpdef i64 flash_at(self, i64 slot, i64 now)
    cpdef i64 color_of(self, i64 slot)
    cpdef void set_label(self, i64 slot, object label, tuple letters, i64 color)
    cpdef void reserve(self, i64 more)
    cpdef i64 claim(self)
    cdef void unclaim(self, i64 slot)
    cpdef void claim_many(self, i32[::1] slots)
    cdef void release(self, i64 slot)
    cdef i64 draw(self, i64 slot, i64 bound)
    cpdef void attach(self, i64 slot, i64 parent, i64 point)
    cpdef void detach(self, i64 slot)
    cpdef void let_go(self, i64 slot)
    cpdef bint carries(self, i64 slot, i64 other)
    cpdef i64 depth(self, i64 slot)
    cpdef bint is_within(self, i64 slot, i64 depth)
    cpdef i64 facing(self, i64 slot)
    cpdef i64 pose(self, i64 slot)
    cpdef (double, double, double, double, double) placement(self, i64 slot)


@cython.locals(both=i64, shift=i64)
cpdef i64 mixed(i64 one, i64 other) noexcept
cpdef (double, double) turned(double x, double y, double degrees) noexcept
cdef double cosine(double degrees) noexcept nogil
cdef double sine(double degrees) noexcept nogil
