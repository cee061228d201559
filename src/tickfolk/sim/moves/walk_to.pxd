cimport cython

from tickfolk.core cimport constants as core
from tickfolk.core cimport angles, fixed
from tickfolk.core.widths cimport i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.beat cimport Beat

cdef i64 PLACE, PLACES, WITHIN, STARTING, GOING, THERE

cpdef void run(Beat beat, i64 move)
cdef void set_off(Beat beat, i64 slot)
cdef bint near_enough(Beat beat, i64 slot)
@cython.locals(own=bint)
cdef (i64, i64) place_of(Beat beat, i64 slot)
