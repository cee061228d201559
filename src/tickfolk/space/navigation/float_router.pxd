cimport cython
from libc cimport math
from tickfolk.core.widths cimport i64

from tickfolk.core cimport constants as core
from tickfolk.space.navigation cimport router as router_
from tickfolk.space.navigation.chunks cimport router as chunks

cdef double _MAX_COORDINATE, _ROUNDER

@cython.final
cdef class FloatRouter:
    cdef router_.Router _router
    cdef chunks.ChunkRouter _chunked
    cdef i64 _radius
    cdef bint _eager
    cdef object _array
    cdef list _heads
    cdef double[::1] _floats

    cdef i64 _route(self, double x, double y, double goal_x, double goal_y)
    cdef i64 _find(self, i64 x, i64 y, i64 goal_x, i64 goal_y)
    cdef inline i64 _point(self, i64 at)
    cdef int _keep_end(self, i64 at, double x, double y) except -1
    @cython.locals(number=i64, at=i64)
    cpdef void next_points(self, i64[::1] points, i64 goal_x, i64 goal_y)

cdef bint _is_valid(double value) noexcept
cdef i64 _to_fixed(double value) noexcept
