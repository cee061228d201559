cimport cython

from tickfolk.core.widths cimport i64, u32
from tickfolk.view cimport constants as view


@cython.locals(even=u32, odd=u32)
cdef u32 times(u32 pixel, u32 factor) noexcept
cdef u32 over(u32 pixel, u32 under) noexcept
@cython.locals(red=u32, green=u32, blue=u32)
cdef u32 tinted(u32 pixel, u32 tint) noexcept
cdef u32 flashed(u32 pixel, u32 flash) noexcept
cdef void fill(u32[::1] target, i64 start, i64 stop, u32 pixel) noexcept
cdef void copy(u32[::1] target, i64 start, i64 stop, u32[::1] source, i64 at, i64 u, i64 du) noexcept
@cython.locals(pixel=u32)
cdef void lay(u32[::1] target, i64 start, i64 stop, u32[::1] source, i64 at, i64 stride, i64 u, i64 v, i64 du, i64 dv) noexcept


@cython.final
cdef class Canvas:
    cdef public u32[::1] pool
    cdef u32[::1] target
    cdef readonly i64 pitch, left, top, right, bottom
    cdef bint is_plain
    cdef i64 shades
    cdef u32 team, tint, flash

    cpdef void ink(self, u32 team, i64 shades, u32 tint, u32 flash) noexcept
    cdef void strip(self, i64 at, i64 stride, i64 x, i64 y, i64 height, i64 sort) noexcept
    cdef void block(self, i64 at, i64 stride, i64 x, i64 y, i64 width, i64 height) noexcept
    @cython.locals(out=u32[8], keep=u32)
    cdef inline void stamp(self, i64 at, i64 to) noexcept
    @cython.locals(out=u32[8], keep=u32, flash=u32, factor=u32, dimmed=u32, pixel=u32)
    cdef inline void stamp_flashed(self, i64 at, i64 to) noexcept
    @cython.locals(out=u32[8])
    cdef inline void blend(self, i64 at, i64 to) noexcept
    @cython.locals(pixel=u32)
    cdef inline void dot(self, i64 at, i64 to) noexcept
    cdef void sampled(self, i64 source, i64 stride, i64 height, i64 x, i64 end_x, i64 y, i64 u, i64 v, i64 du, i64 dv) noexcept
    @cython.locals(sort=u32)
    cdef void level(self, i64 at, i64 stride, i64 sorts, i64 x, i64 end_x, i64 y, i64 u, i64 du) noexcept
