cimport cython

from tickfolk.core.widths cimport i32, i64, u32
from tickfolk.view cimport constants as view


@cython.final
cdef class Tiling:
    cdef u32[::1] tiles
    cdef i32[::1] index
    cdef i64 width, height, columns, rows
    cdef u32 outside

    cpdef void fill(self, u32[::1] out, i64 pitch, i64 u0, i64 v0, i64 ux, i64 vx, i64 uy, i64 vy)
    cdef void fill_level(self, u32[::1] out, i64 to, i64 end, i64 u, i64 v, i64 ux)
