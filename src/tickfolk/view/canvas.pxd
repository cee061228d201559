cimport cython

from tickfolk.core.widths cimport i64, u32
from tickfolk.view cimport constants as view


@cython.locals(even=u32, odd=u32)
cdef u32 times(u32 pixel, u32 factor) noexcept
cdef u32 over(u32 pixel, u32 under) noexcept
@cython.locals(red=u32, green=u32, blue=u32)
cdef u32 tinted(u32 pixel, u32 tint) noexcept
cdef u32 flashed(u32 pixel, u32 flash) noexcept


@cython.final
cdef class Canvas:
    cdef public u32[::1] pool
    cdef u32[::1] target
    cdef readonly i64 pitch, left, top, right, bottom
    cdef i64 shades
    cdef u32 team, tint, flash

    cpdef void ink(self, u32 team, i64 shades, u32 tint, u32 flash) noexcept
    cdef void strip(self, i64 at, i64 stride, i64 x, i64 y, i64 height, bint hard) noexcept
    @cython.locals(out=u32[8], keep=u32)
    cdef inline void stamp(self, i64 at, i64 to) noexcept
    @cython.locals(out=u32[8])
    cdef inline void blend(self, i64 at, i64 to) noexcept
    @cython.locals(pixel=u32)
    cdef inline void dot(self, i64 at, i64 to) noexcept
    cdef void sampled(self, i64 source, i64 stride, i64 height, i64 x, i64 end_x, i64 y, i64 u, i64 v, i64 du, i64 dv) noexcept
    @cython.locals(plain=bint, sort=u32)
    cdef void level(self, i64 at, i64 stride, i64 sorts, i64 x, i64 end_x, i64 y, i64 u, i64 du) noexcept
    cdef inline void copy(self, i64 at, i64 start, i64 stop, i64 u, i64 du) noexcept
