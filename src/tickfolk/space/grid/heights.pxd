cimport cython

from tickfolk.core.widths cimport i64, u8
from tickfolk.space.grid cimport cell_walk

cdef i64 BRIDGE, SHELTERED, BARRED, DECK_BARRED, PLAYABLE
cdef double GRAZE


@cython.final
cdef class HeightField:
    cdef readonly i64 columns, rows, cell, level, deck, step
    cdef readonly bint flat, hides
    cdef cell_walk.CellWalk _walk
    cdef const u8[::1] land, heights, marks

    cdef i64 cell_at(self, i64 x, i64 y)
    cdef i64 ground(self, i64 index)
    cpdef i64 surface(self, i64 x, i64 y)
    cpdef i64 floor(self, i64 x, i64 y, bint beneath)
    @cython.locals(ground=i64, deck=i64, early=double, late=double)
    cpdef double clear_share(self, i64 x, i64 y, i64 z, i64 dx, i64 dy, i64 dz) except? -1
    cdef i64 beneath(self, i64 x, i64 y, i64 z)
    @cython.locals(step=i64)
    cdef bint over_deck(self, i64 x, i64 y, i64 z)
    cdef bint bridged(self, i64 index)
    cdef bint sheltered(self, i64 index)
    cdef bint barred(self, i64 index, bint on_deck)
    cdef bint lies_open(self, i64 index, i64 land)
