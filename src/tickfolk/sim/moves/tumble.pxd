from tickfolk.core.widths cimport i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.beat cimport Beat
from tickfolk.sim.terrain cimport constants as side
from tickfolk.sim.terrain cimport flight
from tickfolk.sim.terrain.body cimport Body

cpdef void run(Beat beat, i64 move)
