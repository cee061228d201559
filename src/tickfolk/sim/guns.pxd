from tickfolk.core cimport angles
from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.beat cimport Beat

cdef i64 fire(Beat beat, i64 slot, i64 shot, i64 muzzle)
cdef (i64, i64) beside(Beat beat, i64 slot, i64 heading, i64 offset)
