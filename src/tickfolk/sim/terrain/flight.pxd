from tickfolk.core cimport angles, fixed
from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.terrain cimport body as bodies
from tickfolk.sim.terrain cimport constants as side
from tickfolk.sim.terrain.body cimport Body

cdef i64 CLEAR, SIDE, END

cdef void launch(Body body, i64 angle, i64 speeds)
cdef bint footing(Body body)
cdef void face_drift(Body body)
cdef bint pull(Body body, i64 gravity)
cdef bint fly(Body body)
cdef i64 sweep(Body body, i64 dx, i64 dy)
cdef void touch(Body body, i64 contact)
cdef i64 kept(i64 speed, i64 share)
cdef bint lost(Body body)
