from tickfolk.core cimport angles, fixed
from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.beat cimport Beat
from tickfolk.sim.terrain cimport constants as side
from tickfolk.sim.terrain.body cimport Body

cdef i64 CRATER, DAMAGE, REACH, KNOCK, SHARD, SHARDS, SHARD_SPEED, SHARD_SPREAD

cpdef void run(Beat beat, i64 move)
cpdef void after_rules(Beat beat, i64 move)
cdef i64 reason_for(Beat beat, i64 slot)
cdef bint go_off(Beat beat, i64 slot, i64 why)
cdef void strike(Beat beat, i64 slot, i64 x, i64 y)
cdef void scatter(Body body, i64 slot, i64 x, i64 y)
