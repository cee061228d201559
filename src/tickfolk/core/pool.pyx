"""pool.py, compiled. The GIL guards these variables, and all that is in pool.h.

The caller keeps it through a pass. Beside a busy Python thread, getting it back would take 5 ms each time.
"""

import os

cdef extern from "tickfolk/core/pool.h":
    long hire(long wanted)
    bint are_awake()
    void dismiss()
    void run_pass(Work work, object subject, i64 count, i64 piece, long threads)

cdef long wanted = 1
cdef long forking = 0  # threads that are about to fork; other hooks may let a tick run meanwhile
cdef bint eager = False
cdef i64 FEWEST_TO_SHARE = 4, FEWEST_TO_WAKE = 16  # pieces


cdef int share(Work work, object subject, i64 count, i64 piece) except -1:
    global wanted
    cdef bint is_small = not eager and count < piece * (FEWEST_TO_SHARE if are_awake() else FEWEST_TO_WAKE)
    if is_small or forking or wanted == 1:
        work(subject, 0, count, 0)
    else:
        wanted = hire(wanted)
        run_pass(work, subject, count, 1 if eager else piece, wanted)
    return 0


def resize(threads, always=False):
    global wanted, eager
    dismiss()
    wanted, eager = threads, always


def _before_fork():
    global forking
    forking += 1
    dismiss()


def _in_parent():
    global forking
    forking -= 1


def _in_child():
    global forking
    forking = 0


if hasattr(os, "register_at_fork"):  # both processes start their helpers anew, when they next need them
    os.register_at_fork(before=_before_fork, after_in_parent=_in_parent, after_in_child=_in_child)
