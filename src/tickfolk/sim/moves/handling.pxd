cimport cython

from tickfolk.core cimport angles, fixed
from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.beat cimport Beat
from tickfolk.sim.moves cimport walk_to, ware
from tickfolk.sim.nearby cimport Nearby

cdef i64 AWAITED, WANTED, REACH, USE_UP, DONE, GLANCE

cpdef void wait_for(Beat beat, i64 move)
cpdef void pick_up(Beat beat, i64 move)
cpdef void put_down(Beat beat, i64 move)
@cython.locals(roster=Nearby)
cdef i64 lying(Beat beat, i64 x, i64 y, i64 within, i64 kind)
@cython.locals(roster=Nearby)
cdef i64 load_of(Beat beat, i64 slot)
