from tickfolk.core cimport angles, fixed
from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i64
from tickfolk.sim.beat cimport Beat
from tickfolk.sim cimport guns

cdef i64 SHOT, RELOAD, MUZZLE, AIM_WITHIN, LEAD, LEAD_ROUNDS, LONGEST_LEAD

cpdef void run(Beat beat, i64 move)
cdef (i64, i64) meeting_point(Beat beat, i64 slot, i64 target)
