cimport cython

from tickfolk.art cimport constants as art
from tickfolk.art.playback cimport Playback
from tickfolk.art.sprites cimport Sprites
from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i32, i64
from tickfolk.view cimport constants as view


@cython.final
cdef class Fleeting:
    cdef Playback playback
    cdef Sprites sprites
    cdef readonly object table
    cdef readonly i64 count
    cdef i32[::1] slot, serial
    cdef i64[::1] end, length
    cdef double[::1] start_y, rise

    cpdef i64 add(self, i64 node, double x, double y, double z, i64 layer, i64 flicks)
    @cython.locals(first_y=i64)
    cpdef void float_last(self, i64 over, double top, double aside, double rise)
    @cython.locals(kept=i64, left=double)
    cpdef void move_on(self, i64 now)
