cimport cython
from libc cimport math
from tickfolk.core.widths cimport i64

from tickfolk.core cimport constants as core
from tickfolk.space.navigation cimport router as router_

cdef double _MAX_COORDINATE, _ROUNDER

@cython.final
cdef class FloatRouter:
    cdef router_.Router _router
    cdef bint _eager
    cdef object _array
    cdef list _heads
    cdef double[::1] _floats

    cdef i64 _route(self, double x, double y, double goal_x, double goal_y)
    cdef int _keep_end(self, i64 at, double x, double y) except -1
    @cython.locals(number=i64, at=i64)
    cpdef void field_legs(self, i64[::1] points)

cdef bint _is_valid(double value) noexcept
cdef i64 _to_fixed(double value) noexcept
