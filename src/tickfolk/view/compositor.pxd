cimport cython
from libc cimport math

from tickfolk.art cimport sprites
from tickfolk.core.widths cimport i32, i64
from tickfolk.view cimport constants as view
from tickfolk.view.canvas cimport Canvas
from tickfolk.view.drawlist cimport DrawList


@cython.final
cdef class Compositor:
    cdef readonly Canvas canvas
    cdef readonly object pack, pictures, pool, strips
    cdef i64[::1] stride, height, plain, bare, first_strip, end_strip
    cdef double[::1] left, top
    cdef i32[::1] strip_x, strip_y, strip_height, strip_hard

    @cython.locals(body=bint)
    cpdef void draw(self, DrawList items, i64 first, i64 end)
    cdef void upright(self, i64 picture, i64 source, double x, double y)
    cdef void transformed(self, i64 picture, i64 source, double x, double y, double scale_x, double scale_y, double rotation)


@cython.locals(rounded=i64)
cdef i64 nearest(double value) noexcept
@cython.locals(fraction=i64)
cdef i64 texels(double value) noexcept
