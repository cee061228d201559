from tickfolk.core cimport angles
from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.drill cimport constants as drill
from tickfolk.sim.drill.runs cimport Runs

cdef void fire(Runs runs, i64 slot, bint moving)
cdef bint take_aim(Runs runs, i64 slot, bint moving)
cdef void scan(Runs runs, i64 slot, i64 weapon)
cdef i64 in_range(Runs runs, i64 slot, i64 weapon)
cdef i64 firing_run(Runs runs, i64 slot, i64 weapon)
cdef void face(Runs runs, i64 slot, i64 target)
cdef void shoot(Runs runs, i64 slot, i64 weapon, i64 target)
cdef void die(Runs runs, i64 slot)
cdef bint fits(i64 wanted, i64 actual)
cdef void vanish(Runs runs, i64 slot)
