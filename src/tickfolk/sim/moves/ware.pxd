from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i64
from tickfolk.sim.beat cimport Beat

cdef i64 LYING, CARRIED

cpdef void run(Beat beat, i64 move)
