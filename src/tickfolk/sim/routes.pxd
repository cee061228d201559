cimport cython

from tickfolk.core cimport constants as core
from tickfolk.core cimport dice
from tickfolk.core.widths cimport i32, i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.actors cimport Actors
from tickfolk.space.grid.walls cimport Walls
from tickfolk.space.navigation.router cimport Router

cdef i64 BLOCKED_BEATS, FAR_PERIODS


@cython.final
cdef class Routes:
    cdef Actors actors
    cdef Walls walls
    cdef dict routers
    cdef object table
    cdef i32[::1] behind, heads
    cdef i64 waiting

    @cython.locals(router=Router)
    cpdef Router router(self, i64 radius)
    cdef void send(self, i64 slot, i64 x, i64 y)
    cdef void ask(self, i64 slot)
    cdef void answer(self)
    @cython.locals(pack=i64)
    cdef void answer_bucket(self, i64 head)
    cdef bint same_errand(self, i64 slot, i64 other)
    cdef void take_leg(self, i64 slot, i64 x, i64 y)
    cdef bint walk(self, i64 slot)
    cdef bint stays(self, i64 slot)
