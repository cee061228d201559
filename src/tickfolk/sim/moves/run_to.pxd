from tickfolk.core cimport angles, fixed
from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.beat cimport Beat

cdef i64 LAND, SEARCH, BIAS, LEGS, GRAIN, CLIMB, GRAVITY, FASTEST_FALL, STRIDE, FALL_ACTION, SPLASH, SPLASH_HEIGHT
cdef i64 STARTING, RUNNING, FALLING, ENDED, WAYS
cdef i64[::1] WAY_X, WAY_Y

cpdef void run(Beat beat, i64 move)
cdef void advance(Beat beat, i64 slot)
cdef void step_to(Beat beat, i64 slot, i64 x, i64 y)
cdef i64 climb(Beat beat, i64 slot)
cdef void arrive(Beat beat, i64 slot)
cdef void head_for(Beat beat, i64 slot, i64 cell)
cdef void end(Beat beat, i64 slot)
cdef void begin_fall(Beat beat, i64 slot)
cdef void fall(Beat beat, i64 slot)
cdef i64 next_cell(Beat beat, i64 slot)
cdef i64 nearest_land(Beat beat, i64 slot, i64 column, i64 row)
cdef i64 enterable(Beat beat, i64 slot, i64 column, i64 row)
