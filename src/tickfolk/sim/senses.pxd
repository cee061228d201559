cimport cython

from tickfolk.core cimport angles
from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.actors cimport Actors
from tickfolk.sim.nearby cimport Nearby
from tickfolk.sim.terrain.body cimport Body
from tickfolk.space.grid.walls cimport Walls


@cython.final
cdef class Senses:
    cdef Actors actors
    cdef Walls walls
    cdef Body body
    cdef dict rosters
    cdef i64 stamp

    cpdef void forget(self)
    @cython.locals(roster=Nearby)
    cpdef Nearby roster(self, i64 who, i64 own_team)
    cdef bint answers_to(self, i64 slot, i64 who, i64 own_team)
    cdef i64 nearest(self, i64 slot, i64 who, i64 within, i64 half_cone)
    cdef bint beats(self, i64 other, i64 measure, i64 best, i64 least)
    cdef bint in_sight(self, i64 slot, i64 other, i64 half_cone)
    cdef i64 touching(self, i64 slot, i64 who)
    cdef i64 target(self, i64 slot)
    cdef i64 retarget(self, i64 slot)
    cdef void note(self, i64 slot, i64 other)
