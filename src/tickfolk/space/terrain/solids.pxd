cimport cython

from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i64, u8
from tickfolk.space.terrain cimport constants as land


@cython.final
cdef class Solids:
    cdef u8[::1] cells
    cdef public u8[::1] marks, topped
    cdef readonly i64[::1] halves, talls
    cdef readonly i64 width, height
    cdef public i64 edits
    cdef public bint has_tops, has_ladders

    cpdef i64 plane(self, i64 half, i64 tall) noexcept
    cpdef bint hit(self, i64 x, i64 y, i64 half, i64 tall, i64 plane) noexcept
    @cython.locals(column=i64)
    cpdef i64 marked(self, i64 left, i64 right, i64 row, i64 mark) noexcept
    @cython.locals(row=i64, found=i64)
    cpdef bint has_ladder(self, i64 column, i64 top, i64 bottom) noexcept
    cpdef i64 first(self, i64 left, i64 top, i64 right, i64 bottom, i64 way) noexcept
    cpdef i64 lift(self, i64 x, i64 y, i64 half, i64 tall, i64 most) noexcept
    cpdef i64 ray(self, i64 x, i64 y, i64 end_x, i64 end_y) noexcept
