from tickfolk.core cimport angles, fixed
from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.beat cimport Beat
from tickfolk.sim cimport guns

cdef i64 SHOT, MUZZLE, SEAT, RELOAD, SEAT_WITHIN, REARM_BEYOND, AIM_SPEED, PAN, TILT, ARMED, KEYS_DOWN, MANNED, LEFT

cpdef void run(Beat beat, i64 move)
cpdef bint holds(Beat beat, i64 gunner)
cdef i64 nearest_free(Beat beat, i64 gun)
cdef void offer_seat(Beat beat, i64 gun)
cdef void vacate(Beat beat, i64 gun, i64 gunner)
cdef bint keys_down(Beat beat, i64 gunner)
cdef void obey(Beat beat, i64 gun, i64 gunner)
cdef void point(Beat beat, i64 gun, i64 gunner, i64 pan, i64 tilt)
