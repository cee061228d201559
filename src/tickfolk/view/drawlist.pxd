cimport cython

from tickfolk.art cimport constants as art
from tickfolk.art.sprites cimport Sprites
from tickfolk.art.timelines cimport Timelines
from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i32, i64, u32
from tickfolk.view cimport constants as view


@cython.final
cdef class DrawList:
    cdef Sprites sprites
    cdef Timelines timelines
    cdef readonly object table, sorting
    cdef readonly i64 rows, count
    cdef i64 root, order
    cdef double xx, xy, x0, yx, yy, y0, lift, zoom, width, height, root_x, root_y
    cdef i32[::1] slot, pose
    cdef float[::1] x, y, shadow_y, scale_x, scale_y, rotation
    cdef u32[::1] tint, team_color
    cdef readonly i64[::1] keys

    cdef void gather(self)
    cdef void add(self, i64 slot, double opacity)
    @cython.locals(shown=bint)
    cdef void add_children(self, i64 slot, i64 pose, double opacity, bint behind)
    @cython.locals(alpha=i64)
    cdef void place(self, i64 slot, i64 pose, double opacity)


@cython.locals(depth=i64)
cpdef i64 sort_key(i64 layer, double ground_y) noexcept
