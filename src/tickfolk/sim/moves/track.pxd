cimport cython

from tickfolk.core cimport fixed
from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.beat cimport Beat
from tickfolk.space.navigation.waypoint_router cimport WaypointRouter

cdef i64 REACHED_WITHIN, PLANNING, FINISHED, NO_WAYPOINTS, ROUTE

cpdef void run(Beat beat, i64 move)
@cython.locals(found=WaypointRouter)
cpdef WaypointRouter network(Beat beat, i64 slot)
cdef void plan(Beat beat, i64 slot)
cdef bint find_route(Beat beat, i64 slot, i64 target)
cdef void go_on(Beat beat, i64 slot)
cpdef i64 following(Beat beat, i64 slot, i64 node)
