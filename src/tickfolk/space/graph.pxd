cimport cython
from tickfolk.core.widths cimport i32, i64, u8

from tickfolk.core cimport constants as core
from tickfolk.space cimport constants as space
from tickfolk.space cimport measure, sweep
from tickfolk.space cimport mesh as mesh_

@cython.final
cdef class Outlook:
    cdef i64 x, y, count
    cdef i32[::1] corner
    cdef i64[::1] cost

@cython.final
cdef class Graph:
    cdef readonly mesh_.Mesh mesh
    cdef readonly bint stored
    cdef readonly i64 bytes
    cdef readonly i32[::1] links
    cdef i64[::1] costs
    cdef sweep.Sweep _sweep
    cdef i32[::1] _first_link, _first_sight, _sights, _rooms, _near
    cdef i64 _sight_count

    cdef bint _survey(self, i64 memory) except -1
    cdef i64 _find_links(self, i64 corner, i64 at)
    cdef void _keep_sights(self, i64 corner)
    cdef i64 _slope(self, i64 ray)
    cdef i64 _cost(self, i64 x, i64 y, i64 corner)
    cdef (i64, i64) links_of(self, i64 corner)
    cdef bint is_open(self, i64 x, i64 y, i64 link) except -1
    cdef void look(self, i64 x, i64 y, i64 room, Outlook outlook)
    cdef void _offer(self, Outlook outlook, i64 link)
    @cython.locals(count=i64)
    cdef i64 _sift(self, i64 x, i64 y, i64 room)
    cdef i64 _link_of(self, i64 x, i64 y, i64 at)
    cdef (i64, i64) _mirrored(self, i64 x, i64 y, i64 tag)
