cimport cython

from tickfolk.core cimport constants as core
from tickfolk.core cimport fixed
from tickfolk.core.widths cimport i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.drill cimport arms
from tickfolk.sim.drill cimport constants as drill
from tickfolk.sim.drill.runs cimport Runs

cpdef i64 run(Runs runs, i64 heard)
cpdef i64 finish(Runs runs, i64 heard)
cdef i64 listen(Runs runs, i64 heard)
cdef void frighten(Runs runs, i64 row)
@cython.locals(moving=bint, aloft=bint)
cdef void live(Runs runs, i64 slot)
cdef void obey(Runs runs, i64 slot)
cdef bint pace(Runs runs, i64 slot)
cdef bint overshoots(Runs runs, i64 slot, i64 step)
cdef void halt(Runs runs, i64 slot)
cdef bint hover(Runs runs, i64 slot, bint moving)
cdef void sink(Runs runs, i64 slot)
cdef void duck(Runs runs, i64 slot, bint moving)
cdef i64 going_run(Runs runs, i64 slot)
cdef void end_run(Runs runs, i64 slot, i64 usual)
cdef void fidget(Runs runs, i64 slot)
cdef void lie_dying(Runs runs, i64 slot)
