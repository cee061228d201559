cimport cython

from tickfolk.art.sprites cimport Sprites
from tickfolk.art.timelines cimport Timelines
from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i64, u8


@cython.final
cdef class Chooser:
    cdef Sprites sprites
    cdef Timelines timelines
    cdef i64 rows, memories, timers
    cdef readonly u8[:, ::1] last
    cdef readonly i64[:, ::1] left

    cdef void forget(self, i64 slot)
    cdef void grow(self)
    @cython.locals(level=i64, scope=i64)
    cdef i64 choose(self, i64 slot)
    @cython.locals(low=i64, barred=i64, before=i64, choice=i64)
    cdef i64 draw(self, i64 slot, i64 pick)
    @cython.locals(time=i64)
    cdef i64 allow(self, i64 slot, i64 keep)
    cdef i64 between(self, i64 slot, i64 least, i64 most)
