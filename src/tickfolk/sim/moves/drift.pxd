from tickfolk.core cimport fixed
from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.beat cimport Beat
from tickfolk.sim.terrain.body cimport Body

cdef i64 RISE, WIND, SCATTER

cpdef void run(Beat beat, i64 move)
cpdef void hang(Beat beat, i64 move)
