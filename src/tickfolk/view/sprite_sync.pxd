cimport cython

from tickfolk.art cimport constants as art
from tickfolk.art.playback cimport Playback
from tickfolk.art.sprites cimport Sprites
from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i32, i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.state.actors cimport Actors
from tickfolk.space.grid.heights cimport HeightField
from tickfolk.view cimport constants as view


@cython.final
cdef class SpriteSync:
    cdef HeightField heights
    cdef readonly Actors actors
    cdef Playback playback
    cdef readonly Sprites sprites
    cdef readonly object resolver, table
    cdef dict clip_cache, colors, actor_slots
    cdef i64 tick_rate, used, ware_point, deck_layers, tick, turn, rate
    cdef double between, lag
    cdef public bint easing
    cdef double[::1] off_x, off_y
    cdef i64[::1] serial, hidden
    cdef i32[::1] sprite, sprite_serial, kind, look, action, starts, timing, team, raised, late

    @cython.locals(fresh=bint)
    cpdef void update(self, bint jumped)
    @cython.locals(fresh=bint)
    cpdef void update_some(self, i64[::1] slots)
    cdef inline bint match(self, i64 slot)
    cdef inline void place(self, i64 slot)
    cdef inline void sync_stage(self, i64 slot)
    @cython.locals(raised=i64)
    cdef void sync_deck(self, i64 slot)
    cdef void sync_attachment(self, i64 slot)
    cdef void detach_actors(self, i64 sprite)
    cdef double substeps_behind(self, i64 tick, double between, i64 rate)
    cpdef bint has_sprite(self, i64 slot)
    @cython.locals(slot=i64)
    cpdef i64 actor_of(self, i64 sprite, i64 serial)
    cpdef void remove_all(self)
    cpdef void reload_clips(self)
    @cython.locals(node=i64)
    cdef void replace_sprite(self, i64 slot)
    @cython.locals(team=i64)
    cdef void sync_team_color(self, i64 slot)
    @cython.locals(node=i64, timing=i64)
    cdef (i64, i64) clip_for(self, i64 look, i64 action)
    @cython.locals(timed=bint, in_time=bint, fresh=bint, late=bint, unheard=bint)
    cdef void play_action(self, i64 slot, i64 why)
