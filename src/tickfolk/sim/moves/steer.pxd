from tickfolk.core cimport angles, fixed
from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.beat cimport Beat
from tickfolk.sim cimport guns

cdef i64 TURN_SPEED, SHOT, MUZZLE, RELOAD, AUTOMATIC

cpdef void run(Beat beat, i64 move)
cdef void walk(Beat beat, i64 slot)
