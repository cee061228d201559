from tickfolk.core.widths cimport i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.beat cimport Beat
from tickfolk.sim.moves cimport man_gun

cpdef void run(Beat beat, i64 move)
