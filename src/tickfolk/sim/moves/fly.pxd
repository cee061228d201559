cimport cython

from tickfolk.core cimport angles, fixed
from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.beat cimport Beat

cdef i64 DAMAGE, LIFETIME, HARMLESS_WITHIN, PASSES_LOWER, WALL_HEIGHT

cpdef void run(Beat beat, i64 move)
cdef i64 part(i64 step, i64 share)
@cython.locals(inside=bint)
cdef i64 open_share(Beat beat, i64 slot, i64 dx, i64 dy, i64 dz)
cdef i64 first_body(Beat beat, i64 slot, i64 dx, i64 dy, i64 dz, i64 share)
cdef (i64, i64) overlap(i64 start, i64 step, i64 half, i64 early, i64 late)
cdef void strike(Beat beat, i64 slot, i64 victim)
