cimport cython

from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.beat cimport Beat

cdef i64 POINTS, BACK_AND_FORTH, REST, RESTING, WALKING

@cython.locals(lost=bint, moving=bint)
cpdef void run(Beat beat, i64 move)
cdef bint crowded_out(Beat beat, i64 slot)
@cython.locals(own=bint)
cdef void set_off(Beat beat, i64 slot)
