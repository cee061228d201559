cimport cython

from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i64
from tickfolk.sim.actors cimport Actors
from tickfolk.sim.beat cimport Beat
from tickfolk.sim.drill cimport constants as drill


@cython.final
cdef class Runs:
    cdef Beat beat
    cdef Actors actors
    cdef i64[::1] numbers, holder, run, stage, wait, held, posture, fear, idle, firing, lift, death
    cdef i64[::1] cause, cause_holder

    cdef bint drilled(self, i64 slot)
    cdef i64 number(self, i64 slot, i64 field)
    cdef i64 present(self, i64 slot, i64 field)
    cdef i64 role(self, i64 slot, i64 role)
    cdef bint playable(self, i64 run)
    cdef bint holding(self, i64 slot)
    cdef bint locked(self, i64 slot)
    cdef bint start(self, i64 slot, i64 run, bint forced)
    cdef void advance(self, i64 slot)
    cdef void wind_idle(self, i64 slot)
    cdef i64 spawn(self, i64 slot, i64 kind, i64 x, i64 y, i64 z)
