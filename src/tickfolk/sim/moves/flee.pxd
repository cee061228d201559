from tickfolk.core cimport angles, fixed
from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.beat cimport Beat

cdef i64 DASH, DIRECTIONS, SHORTENINGS

cpdef void run(Beat beat, i64 move)
cdef void choose(Beat beat, i64 slot, i64 target)
