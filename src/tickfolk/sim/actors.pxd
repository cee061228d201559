cimport cython

from tickfolk.core cimport angles, dice, fixed
from tickfolk.core cimport constants as core
from tickfolk.core.eventlog cimport EventLog
from tickfolk.core.widths cimport i32, i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.rules cimport Rules


@cython.final
cdef class Actors:
    cdef readonly Rules rules
    cdef readonly EventLog log
    cdef readonly object table
    cdef readonly i64 seed, used, count, made, free, epoch
    cdef i64[::1] serial, health, x, y, z, want_x, want_y, moved_x, moved_y, home_x, home_y
    cdef i64[::1] goal_x, goal_y, way_x, way_y, target_serial, seen_x, seen_y, owner_serial
    cdef i32[::1] kind, flags, team, dice, heading, tilt, home_heading
    cdef i32[::1] state, age, luck, action, starts, stage, signals, orders, phase, timer, replan, path, path_step
    cdef i32[::1] target, unseen, owner, reload, yielding
    cdef i32[::1] input_x, input_y, input_forward, input_turn, input_tilt, input_aim, buttons

    cpdef i64 spawn(self, i64 kind, i64 x, i64 y, i64 z, i64 heading, i64 team)
    cpdef void spawn_many(self, i64[::1] slots, i64 kind, const i64[::1] xs, const i64[::1] ys, const i64[::1] headings, i64 team)
    cpdef void remove(self, i64 slot)
    @cython.locals(going=bint)
    cpdef void enter(self, i64 slot, i64 state)
    cdef i64 offspring(self, i64 slot, i64 kind, i64 x, i64 y, i64 z)
    cdef i64 culprit(self, i64 slot)
    cpdef void order(self, i64 slot, i64 orders)
    cpdef void begin_action(self, i64 slot, i64 action)
    cpdef void hurt(self, i64 slot, i64 amount, i64 attacker)
    cpdef void die(self, i64 slot)
    cpdef bint living(self, i64 slot)
    cdef bint tangible(self, i64 slot)
    cdef i64 radius(self, i64 slot)
    cdef i64 speed(self, i64 slot)
    cdef i64 setting(self, i64 slot, i64 place)
    cdef i64 draw(self, i64 slot, i64 bound)
    cdef i64 draw_time(self, i64 slot, i64 place)
    cdef i64 lucky_time(self, i64 slot, i64 least, i64 most)
    cpdef void aim_at(self, i64 slot, i64 target)
    cpdef i64 living_target(self, i64 slot)
    cdef i64 distance(self, i64 slot, i64 other)
    cdef i64 gap(self, i64 slot, i64 other)
    cdef i64 turn_to(self, i64 slot, i64 heading)
    cdef bint approach(self, i64 slot, i64 x, i64 y)
    cdef void lose_route(self, i64 slot)
    cdef void emit(self, i64 slot, i64 name, i64 other, i64 value)
