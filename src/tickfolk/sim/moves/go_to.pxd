from tickfolk.core.widths cimport i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.beat cimport Beat

cdef i64 HOME, LAST_SEEN, POINT, STARTING, GOING, THERE, TO

cpdef void run(Beat beat, i64 move)
cdef void choose(Beat beat, i64 slot)
