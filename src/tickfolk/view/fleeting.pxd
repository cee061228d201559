cimport cython

from tickfolk.art.playback cimport Playback
from tickfolk.art.sprites cimport Sprites
from tickfolk.core.widths cimport i32, i64


@cython.final
cdef class Fleeting:
    cdef Playback playback
    cdef Sprites sprites
    cdef readonly object table
    cdef readonly i64 count
    cdef i32[::1] slot, serial
    cdef i64[::1] end, length
    cdef double[::1] above, rise

    cpdef i64 add(self, i64 node, double x, double y, double z, i64 layer, i64 flicks)
    cpdef void float_last(self, double above, double rise)
    @cython.locals(kept=i64, left=double)
    cpdef void move_on(self, i64 now)
