cimport cython
from tickfolk.core.widths cimport i32, i64, u8

from tickfolk.core cimport constants as core
from tickfolk.space cimport constants as space
from tickfolk.space.navigation cimport measure, sweep
from tickfolk.space.navigation cimport mesh as mesh_

@cython.final
cdef class VisibilityBuilder:
    cdef i32[::1] links
    cdef i64[::1] costs
    cdef mesh_.Mesh _mesh
    cdef sweep.Sweep _sweep
    cdef i32[::1] _first_link, _end_link, _lists, _sights
    cdef i64 _memory, _count, _link_count, _swept
    cdef bint fitted

    @cython.locals(corner=i64)
    cdef bint run(self, i64 corners) except -1
    cdef (i64, i64) links_of(self, i64 corner)
    cdef i64 _find_links(self, i64 corner, i64 at)
    @cython.locals(blind=bint)
    cdef int _keep_sights(self, i64 corner, i64 first_link, i64 end_link) except -1
    @cython.locals(flattest=i64, steepest=i64)
    cdef (i64, i64) _ways_on(self, i64 corner, i64 first_link, i64 end_link)
    cdef bint _is_close(self, i64 corner, i64 room) except -1
    cdef i64 _ray_slope(self, i64 ray)

cdef i64 _slope(i64 x, i64 y)
