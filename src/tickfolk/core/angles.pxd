from tickfolk.core.widths cimport i64

from tickfolk.core cimport constants as core
from tickfolk.core cimport fixed

cdef i64[::1] _SINES, _ARCS

cpdef i64 sine(i64 heading) except? -1
cpdef i64 along_x(i64 heading, i64 distance) except? -1
cpdef i64 along_y(i64 heading, i64 distance) except? -1
cpdef i64 heading_of(i64 dx, i64 dy) except -1
cpdef i64 between(i64 start, i64 end) noexcept
