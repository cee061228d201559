from tickfolk.core cimport fixed
from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.beat cimport Beat
from tickfolk.sim.terrain cimport body as bodies
from tickfolk.sim.terrain cimport constants as side
from tickfolk.sim.terrain cimport flight
from tickfolk.sim.terrain.body cimport Body

cdef i64 TUNNEL, JUMP_ANGLE, JUMP_SPEED

cpdef void run(Beat beat, i64 move)
cdef void start(Body body)
cdef void burrow(Body body)
cdef i64 clear(Body body, i64 x, i64 y, i64 diameter)
