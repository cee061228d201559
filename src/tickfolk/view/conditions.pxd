cimport cython

from tickfolk.art cimport constants as art
from tickfolk.art.sprites cimport Sprites
from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i32, i64
from tickfolk.sim cimport constants as sim
from tickfolk.sim.state.actors cimport Actors
from tickfolk.view.sprite_sync cimport SpriteSync


@cython.final
cdef class Conditions:
    cdef SpriteSync sync
    cdef Actors actors
    cdef Sprites sprites
    cdef readonly object dress, kinds, names, table
    cdef i32[::1] empty_bar, bar_pixels, hide_full, shown_on, shown_team
    cdef i64[::1] bit, shown
    cdef float[::1] above

    cpdef void update(self, bint bars, bint statuses)
    @cython.locals(hidden=bint, pixels=i64)
    cdef void show_bar(self, i64 slot)
    @cython.locals(bits=i64)
    cdef void show_statuses(self, i64 slot)
