cimport cython

from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i32, i64, u8, u32
from tickfolk.sim.beat cimport Beat
from tickfolk.sim.terrain cimport constants as side


@cython.final
cdef class Routine:
    cdef Beat beat
    cdef u8[::1] cells
    cdef i64 width, height, plane, speed, climb, drop, roof, far_x, far_y, close_x, close_y
    cdef i64 left, right, top, bottom, gravity, top_speed, walking, rising, falling

    cdef void fence(self)
    @cython.locals(
        pending=i32[::1], states=i32[::1], ages=i32[::1], flags=i32[::1], headings=i32[::1], actions=i32[::1],
        xs=i64[::1], ys=i64[::1], vxs=i64[::1], vys=i64[::1], moved_x=i64[::1], moved_y=i64[::1],
        slot=i64, way=i64, dx=i64, dy=i64, rest=i64, across=i64, down=i64,
        room=i64, shown=i64, steps=u32, wide=u32, tall=u32,
    )
    cdef i64 run(self, i64 count, i64 state)
    cdef inline i64 step(self, i64 spot, i64 way, i64 across)
    @cython.locals(met=i64)
    cdef inline bint is_clear(self, i64 x, i64 y, i64 dx, i64 dy, i64 steps)
