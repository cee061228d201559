cimport cython
from libc cimport math

from tickfolk.art cimport sprites
from tickfolk.core.widths cimport i32, i64, u32
from tickfolk.view cimport constants as view
from tickfolk.view.canvas cimport Canvas
from tickfolk.view.drawlist cimport DrawList


@cython.final
cdef class Page:
    cdef readonly u32[::1] pixels


@cython.final
cdef class Compositor:
    cdef readonly Canvas canvas
    cdef readonly object pack, pictures, strips
    cdef readonly list pages
    cdef i64 open_page
    cdef i64[::1] stride, width, height, is_block, page, sorts, plain, bare, first_strip, end_strip
    cdef double[::1] left, top
    cdef i32[::1] strip_x, strip_y, strip_height, strip_sort

    @cython.locals(page=Page)
    cdef void turn_to(self, i64 number)
    @cython.locals(body=bint)
    cpdef void draw(self, DrawList items, i64 first, i64 end)
    cdef void upright(self, i64 picture, i64 source, double x, double y)
    cdef void level(self, i64 picture, i64 source, i64 row, i64 x, i64 end_x, i64 y, i64 u, i64 du)
    cdef void transformed(self, i64 picture, i64 source, double x, double y, double scale_x, double scale_y, double rotation)


@cython.locals(rounded=i64)
cdef i64 nearest(double value) noexcept
@cython.locals(fraction=i64)
cdef i64 texels(double value) noexcept
