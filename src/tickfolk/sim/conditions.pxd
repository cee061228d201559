cimport cython

from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.beat cimport Beat

cpdef void run(Beat beat)
cdef i64 judge(Beat beat, i64 slot)
cdef bint holds(Beat beat, i64 slot, i64 test)
@cython.locals(lost=bint, near=bint)
cdef bint senses(Beat beat, i64 slot, i64 code, i64 a, i64 within, i64 half_cone)
