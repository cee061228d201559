cimport cython

from tickfolk.art cimport constants as art
from tickfolk.art.chooser cimport Chooser
from tickfolk.art.sprites cimport Sprites
from tickfolk.art.timelines cimport Timelines
from tickfolk.core cimport constants as core
from tickfolk.core.eventlog cimport EventLog
from tickfolk.core.widths cimport i32, i64


@cython.final
cdef class Playback:
    cdef readonly Sprites sprites
    cdef readonly Timelines timelines
    cdef readonly EventLog log
    cdef readonly i64 now
    cdef readonly Chooser chooser
    cdef double spare
    cdef bint quiet, overdue
    cdef i32[::1] due

    @cython.locals(flicks=i64, count=i64)
    cpdef void advance(self, double seconds)
    cdef void step_on(self, i64 count)
    cdef void catch_up(self, i64 slot)
    cdef i64 skip_rings(self, i64 slot, i64 time)
    cdef void finish(self, i64 slot, i64 time)
    cdef void stop(self, i64 slot, i64 time)
    cdef void begin(self, i64 slot, i64 node, i64 time)
    cdef void leave(self, i64 slot, i64 keep, i64 time)
    cdef void enter(self, i64 slot, i64 node, i64 keep, i64 time)
    cdef void open(self, i64 slot, i64 keep, i64 time)
    cdef void show(self, i64 slot, i64 step, i64 time)
    cdef void schedule(self, i64 slot, i64 time)
    @cython.locals(scaled=i64)
    cdef void wait(self, i64 slot, i64 time, i64 length)
    cdef double rate(self, i64 slot)
    cpdef void play(self, i64 slot, i64 node, double over, bint at_random)
    @cython.locals(flicks=i64)
    cpdef void resume(self, i64 slot, i64 node, double over, double seconds, bint quiet)
    cdef void seek(self, i64 slot, i64 offset)
    @cython.locals(left=i64)
    cpdef void retime(self, i64 slot, double speed, bint paused)
    cpdef void set_stage(self, i64 slot, i64 stage)
    cpdef void remove(self, i64 slot)
    cdef void emit_marks(self, i64 slot, i64 time)
    @cython.locals(mark=i64)
    cdef void emit_spans(self, i64 slot, i64 spans, bint closing, i64 time)
    @cython.locals(fixed_x=i64, fixed_y=i64)
    cdef void emit(self, i64 slot, i64 name, i64 time)
    cdef bint plays(self, i64 slot, i64 node)
    cdef void ask(self, i64 slot, i64 node, double over, bint at_random, bint restart)
    cpdef void ask_many(self, i32[::1] slots, i64 node, double over, bint at_random, bint restart)
