cimport cython

from tickfolk.core.widths cimport i32, i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.actors cimport Actors
from tickfolk.sim.routes cimport Routes
from tickfolk.sim.senses cimport Senses
from tickfolk.space.grid.heights cimport HeightField
from tickfolk.sim.terrain cimport constants as side
from tickfolk.sim.terrain.body cimport Body
from tickfolk.space.grid.walls cimport Walls


@cython.final
cdef class Beat:
    cdef readonly Actors actors
    cdef readonly Walls walls
    cdef readonly HeightField relief
    cdef readonly Body body
    cdef readonly Senses senses
    cdef readonly Routes routes
    cdef readonly object waypoints
    cdef dict linked
    cdef object table
    cdef i64 tick, tick_rate, moves, count, noticed
    cdef i32[::1] awake, slots, verdict, cause, starts

    cpdef i64 start_tick(self, i64 tick, i64 kinds)
    @cython.locals(usual=i64, alike=bint)
    cpdef i64 gather(self, i64 beat)
    cdef i64 sort(self)
    cpdef void remove_sunk(self)
    cdef bint runs_move(self, i64 slot)
    cdef void file(self, i64 slot, i64 run)
