cimport cython

from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.actors cimport Actors
from tickfolk.sim.terrain cimport constants as side
from tickfolk.space.terrain.solids cimport Solids


@cython.final
cdef class Body:
    cdef Actors actors
    cdef Solids solids
    cdef object land
    cdef i64[::1] names
    cdef i64 slot, state, settings, half, tall, plane, x, y, way, from_x, from_y
    cdef i64 falling, deep, wind, sunk, stage_every
    cdef bint wet, in_use

    cpdef void begin(self)
    cdef bint take(self, i64 slot)
    cdef void measure(self)
    cdef i64 setting(self, i64 place)
    cdef bint hit(self, i64 x, i64 y)
    cdef i64 spot(self, i64 x, i64 y)
    cdef bint sees(self, i64 slot, i64 other)
    cdef i64 eye(self, i64 slot)
    cdef void rise_free(self)
    cdef void face(self, i64 way)
    cdef void throw(self, i64 vx, i64 vy)
    cdef void note(self, i64 reason, i64 spot)
    cdef void tell(self, i64 name, i64 reason, i64 spot, i64 amount)
    cdef bint finish(self, i64 action)
    cdef void drown(self)

cpdef i64 pixel(i64 position) noexcept
cpdef i64 half_of(i64 radius) noexcept
cpdef i64 tall_of(i64 height) noexcept
