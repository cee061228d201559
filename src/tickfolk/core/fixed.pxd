cimport cython
from libc cimport math
from tickfolk.core.widths cimport i64

from tickfolk.core cimport constants as core

@cython.locals(root=i64)
cpdef i64 isqrt(i64 n) noexcept
cpdef i64 length(i64 dx, i64 dy) noexcept
cpdef i64 divide(i64 a, i64 b) except? -1
cpdef i64 scale(i64 value, i64 top, i64 bottom) except? -1
cpdef i64 clamp(i64 value, i64 low, i64 high) noexcept
@cython.locals(product=double)
cpdef i64 times(i64 value, double factor, i64 most) noexcept
