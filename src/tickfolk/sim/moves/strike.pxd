cimport cython

from tickfolk.core cimport angles
from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.beat cimport Beat

cdef i64 DAMAGE, DELAY, REACH

@cython.locals(seeking=bint)
cpdef void run(Beat beat, i64 move)
