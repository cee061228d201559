cimport cython
from libc cimport math

from tickfolk.art cimport constants as art
from tickfolk.art.playback cimport Playback
from tickfolk.art.sprites cimport Sprites
from tickfolk.art.timelines cimport Timelines
from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i32, i64, u8, u32
from tickfolk.view cimport constants as view
from tickfolk.view.culling cimport Culler


@cython.final
cdef class DrawList:
    cdef Playback playback
    cdef Sprites sprites
    cdef Culler culler
    cdef Timelines timelines
    cdef readonly object table, sorting, layers
    cdef u8[::1] moves
    cdef double[::1] shift_x, shift_y, repeat_x, repeat_y
    cdef readonly i64 rows, count
    cdef readonly double width, height
    cdef bint culls
    cdef i64 root, order
    cdef double xx, xy, x0, yx, yy, y0, lift, zoom, root_x, root_y, raised
    cdef i32[::1] slot, pose, style
    cdef float[::1] x, y, shadow_y, scale_x, scale_y, rotation
    cdef u32[::1] tint, team_color, flash
    cdef readonly i64[::1] keys

    cdef inline int make_room(self, i64 rows) except -1
    @cython.locals(scale_x=double, scale_y=double, opacity=double)
    cpdef void gather(self, i64 lowest, i64 highest)
    cdef inline void begin_root(self, i64 slot, double x, double ground) noexcept
    @cython.locals(layer=i64, columns=i64, rows=i64)
    cdef void add_copies(self, i64 slot, double x, double ground)
    @cython.locals(x=double, y=double, tint=i64)
    cdef void add(self, i64 slot, double opacity)
    @cython.locals(shown=bint, point=i64)
    cdef void add_children(self, i64 slot, i64 pose, double opacity, bint behind)
    @cython.locals(color=i64, adorned=bint)
    cdef inline void place(
        self, i64 slot, i64 pose, double opacity, double x, double ground, double scale_x, double scale_y, double rotation
    ) noexcept
    cdef inline i64 add_row(self, i64 slot, i64 pose, double x, double y, i64 tint) noexcept
    cdef inline double add_bar(self, i64 slot, double opacity, double x, double ground, double scale_y) noexcept
    @cython.locals(across=i64, down=i64)
    cdef void add_letters(self, i64 slot, tuple letters, double x, double y, i64 tint)
    cdef inline void add_mark(self, i64 slot, i64 pose, double x, double y, i64 tint) noexcept


@cython.locals(alpha=i64)
cdef i64 alpha_of(double opacity) noexcept
@cython.locals(count=i64, step=double)
cdef (double, double, i64) copies(double place, double period, double side, double reach)
@cython.locals(depth=i64)
cpdef i64 sort_key(i64 layer, double ground_y) noexcept
