cimport cython

from tickfolk.core cimport angles, dice, fixed
from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i32, i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.actors cimport Actors
from tickfolk.sim.nearby cimport Nearby

cdef i64 SPELL_SHIFT, PATIENCE


@cython.final
cdef class Crowd:
    cdef Actors actors
    cdef Nearby bodies
    cdef object table
    cdef i64 lookahead
    cdef i64[::1] radius, last_x, last_y
    cdef i32[::1] push, close

    @cython.locals(fastest=i64)
    cpdef void run(self, i64 beat)
    @cython.locals(count=i64)
    cdef i64 find_close(self, i64 place)
    @cython.locals(courteous=bint)
    cdef void react(self, i64 place, i64 count)
    cdef (i64, i64) intent(self, i64 place, i64 count)
    cdef (i64, i64, i64) direction(self, i64 place, i64 other)
    @cython.locals(there=bint)
    cdef bint meet(self, i64 slot, i64 other)
    cdef i64 way_to_go(self, i64 slot)
    cdef void jostle(self, i64 slot, i64 dx, i64 dy)
