cimport cython

from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.beat cimport Beat
from tickfolk.sim.terrain cimport body as bodies
from tickfolk.sim.terrain cimport constants as side
from tickfolk.sim.terrain cimport flight
from tickfolk.sim.terrain.body cimport Body
from tickfolk.sim.terrain.routine cimport Routine

cdef i64 CLIMB, DROP, FAR_PROBE, CLOSE_PROBE, ROOF, JUMP_ANGLE, JUMP_SPEED, AT_EDGE, AT_WALL
cdef i64 STEERED, FACE_DRIFT, TRAIL, TRAIL_AT, LEAP, HOP, FALL, TURN, STOP, CROWD, PASSES


@cython.final
cdef class Walker:
    cdef Body body
    cdef i64 speed, drop, roof, far_x, far_y, close_x, close_y, trail, moving, still
    cdef bint far, close, steered

    cdef void learn(self)
    @cython.locals(plain=bint)
    cdef bint teach(self, Routine routine)
    cdef void start(self)
    @cython.locals(covered=bint)
    cdef i64 walk(self)
    cdef i64 obey(self)
    cdef bint probe(self, i64 forward, i64 up, i64 reason)
    cdef bint stride(self, i64 length, bint covered)
    cdef bint climb(self, i64 to, bint covered)
    cdef bint edge(self, i64 to, bint covered)
    cdef bint put(self, i64 to, i64 row)
    cdef void jump(self, i64 name, i64 reason, i64 spot)
    cdef void leave_trail(self)

cpdef void run(Beat beat, i64 move)
cdef i64 eventful(Beat beat, i64 move, Walker walker)
