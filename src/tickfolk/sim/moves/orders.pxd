from tickfolk.core.widths cimport i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.beat cimport Beat

cpdef void run(Beat beat, i64 move)
cdef bint gun_holds(Beat beat, i64 slot)
