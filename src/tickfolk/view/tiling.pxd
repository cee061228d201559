cimport cython

from tickfolk.core.widths cimport i32, i64, u8, u32
from tickfolk.view cimport canvas
from tickfolk.view cimport constants as view


@cython.final
cdef class Tiling:
    cdef u32[::1] tiles, rim, out
    cdef u8[::1] sorts
    cdef i32[::1] index
    cdef i64 width, height, columns, rows, rim_top, u0, v0, ux, vx, uy, vy
    cdef Tiling under

    cpdef void fill(self, u32[::1] out, i64 pitch)
    @cython.locals(tile=i64, sort=i64)
    cdef void line(self, i64 first, i64 y, i64 x, i64 end) noexcept
    cdef inline void underlay(self, i64 first, i64 y, i64 x, i64 end) noexcept
    cdef inline void lay_tile(self, i64 start, i64 stop, i64 tile, i64 u, i64 v, bint opaque) noexcept
    cdef inline i64 rim_row(self, i64 v) noexcept
    @cython.locals(one=u32, other=u32)
    cdef inline i64 rim_sort(self, i64 v, i64 last_v) noexcept
    @cython.locals(pixel=u32)
    cdef inline void lay_rim(self, i64 start, i64 stop, i64 v) noexcept


cdef inline i64 stay(i64 place, i64 step) noexcept
cdef inline i64 wait(i64 place, i64 step, i64 count) noexcept
