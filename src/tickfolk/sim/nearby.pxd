cimport cython

from tickfolk.core cimport constants as core
from tickfolk.core cimport fixed
from tickfolk.core.widths cimport i32, i64
from tickfolk.sim.actors cimport Actors


@cython.final
cdef class Nearby:
    cdef Actors actors
    cdef object members, buckets
    cdef i64 count, size, stride, widest, cell, left, top, right, bottom, stamp
    cdef i32[::1] added, key, slot, start
    cdef readonly i32[::1] found
    cdef i64[::1] x, y

    cdef void clear(self)
    cdef void add(self, i64 slot)
    cdef i64 fair_cell(self)
    cdef void build(self, i64 cell)
    cdef i64 column(self, i64 x)
    cdef i64 row(self, i64 y)
    cdef i64 bucket(self, i64 column, i64 row) noexcept
    cdef (i64, i64) run(self, i64 column, i64 row, i64 width)
    cpdef i64 gather(self, i64 left, i64 top, i64 right, i64 bottom)
