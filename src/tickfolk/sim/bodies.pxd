cimport cython

from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.beat cimport Beat

@cython.locals(going=bint)
cpdef void run(Beat beat)
cdef bint glide(Beat beat, i64 slot)
