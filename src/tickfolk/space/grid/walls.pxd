cimport cython
from tickfolk.core.widths cimport i64

from tickfolk.core cimport constants as core
from tickfolk.core cimport fixed
from tickfolk.space cimport constants as space
from tickfolk.space.grid cimport cells as cells_
from tickfolk.space.grid cimport tracer

@cython.final
cdef class Walls:
    cdef readonly cells_.Cells cells
    cdef readonly i64 footing, mask, columns, rows, cell
    cdef readonly bint beneath, layered, bridged
    cdef tracer.Tracer _bodies, _land, _sight

    cpdef bint fits(self, i64 x, i64 y, i64 radius) except -1
    cpdef bint passable(self, i64 x0, i64 y0, i64 x1, i64 y1, i64 radius) except -1
    cpdef bint reaches(self, i64 x0, i64 y0, i64 x1, i64 y1, i64 radius) except -1
    cdef inline (i64, i64) _advance(self, i64 x, i64 y, i64 dx, i64 dy, i64 radius)
    cpdef bint on_bridge(self, i64 x, i64 y, i64 radius) except -1
    cdef int _stand(self, i64 x, i64 y, i64 radius) except -1
    cdef bint _leads(self, i64 x, i64 y, i64 to_x, i64 to_y) except -1
    cpdef bint sees(self, i64 x0, i64 y0, i64 x1, i64 y1) except -1
    cpdef (i64, i64) ray(self, i64 x0, i64 y0, i64 x1, i64 y1)
    cpdef (i64, i64) move_and_slide(self, i64 x, i64 y, i64 dx, i64 dy, i64 radius)
    cdef (i64, i64) _slide(self, i64 x, i64 y, i64 dx, i64 dy, i64 radius)
    cpdef (i64, i64) nearest_fit(self, i64 x, i64 y, i64 radius, i64 reach)
    cpdef (i64, i64) settle(self, i64 x, i64 y, i64 radius, i64 reach)
    @cython.locals(best=i64, best_x=i64, best_y=i64)
    cdef (i64, i64) _nearest(self, i64 x, i64 y, i64 radius, i64 reach, bint directly)
    cdef i64 _next_try(self, i64 value, i64 own, i64 radius) noexcept
    cpdef bint block_is_clear(self, i64 left, i64 top, i64 right, i64 bottom) except -1
    cpdef bint is_shut(self, i64 column, i64 row) except -1
    cpdef bint block_has(self, i64 left, i64 top, i64 right, i64 bottom, i64 bits) except -1
