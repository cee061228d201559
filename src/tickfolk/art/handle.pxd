cimport cython

from tickfolk.art cimport constants as art
from tickfolk.art.playback cimport Playback
from tickfolk.art.sprites cimport Sprites
from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i64


cdef double _FARTHEST
cdef object _LEAST_EXACT, _MOST_EXACT


cdef class SpriteHandle:
    cdef public object _animator
    cdef Playback _playback
    cdef Sprites _sprites
    cdef public i64 _slot, _serial

    cpdef i64 _live(self) except -1


cdef bint _is_plain(object value) except -1
@cython.locals(plain=double)
cdef double _number(object value, str name, double low, double high) except? -1
cdef bint _flag(object value, str name) except -1
@cython.locals(plain=double)
cdef double _degrees(object value, str name) except? -1
cdef double _tidy(double value) except? -1
