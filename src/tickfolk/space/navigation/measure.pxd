cimport cython
from libc cimport math
from tickfolk.core.widths cimport i64

from tickfolk.core cimport constants as core
from tickfolk.space cimport constants as space

@cython.locals(mask=i64)
cpdef i64 turn(i64 ax, i64 ay, i64 bx, i64 by) noexcept
@cython.locals(root=i64)
cpdef i64 span(i64 dx, i64 dy) noexcept
cpdef i64 cost(i64 x0, i64 y0, i64 x1, i64 y1) noexcept
