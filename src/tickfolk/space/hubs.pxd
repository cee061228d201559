cimport cython
from tickfolk.core.widths cimport i32, i64, u8

from tickfolk.core cimport constants as core
from tickfolk.space cimport constants as space
from tickfolk.space cimport graph as graph_
from tickfolk.space cimport mesh as mesh_

@cython.final
cdef class Hubs:
    cdef i32[::1] route
    cdef mesh_.Mesh _mesh
    cdef readonly i32[::1] _first, _corner, _hub, _onward
    cdef i64[::1] _cost, _to_hub
    cdef i64 _drop, _floor

    cdef void _add_wings(self, i32[::1] parts, i32[::1] toward)
    @cython.locals(count=i64, end=i64)
    cdef i64 find(self, graph_.Outlook start, graph_.Outlook goal)
    cdef (i64, i64) _part(self, graph_.Outlook outlook, i64 number)
    @cython.locals(hub=i64)
    cdef void _spread(self, graph_.Outlook start)
    @cython.locals(entry=i64, best=i64)
    cdef i64 _meet(self, graph_.Outlook goal)
    @cython.locals(entry=i64)
    cdef i64 _entry_to(self, graph_.Outlook start, i64 hub)
    cdef i64 _follow(self, i64 entry, i64 at)
