"""pool.py, compiled. The GIL guards these variables, and `busy` all that is in pool.h."""

import os
import time

cdef extern from "tickfolk/core/pool.h" nogil:
    long hire(long wanted)
    bint are_awake()
    void dismiss()
    void run_pass(Work work, object subject, i64 count, i64 piece, long threads)

cdef long wanted = 1
cdef bint busy = False, eager = False
cdef i64 FEWEST_TO_SHARE = 4, FEWEST_TO_WAKE = 16  # pieces


cdef int share(Work work, object subject, i64 count, i64 piece) except -1:
    global busy, wanted
    if eager:
        piece = 1
    elif count < piece * (FEWEST_TO_SHARE if are_awake() else FEWEST_TO_WAKE):
        work(subject, 0, count, 0)
        return 0
    if busy or wanted == 1:
        with nogil:
            work(subject, 0, count, 0)
        return 0
    busy = True
    cdef long threads = hire(wanted)
    wanted = threads
    with nogil:
        run_pass(work, subject, count, piece, threads)
    busy = False
    return 0


def resize(threads, always=False):
    global wanted, eager
    close()
    wanted, eager = threads, always
    reopen()


def close():
    global busy
    while busy:
        time.sleep(0)
    busy = True
    dismiss()


def reopen():
    global busy
    busy = False


if hasattr(os, "register_at_fork"):  # both processes start their helpers anew, when they next need them
    os.register_at_fork(before=close, after_in_parent=reopen, after_in_child=reopen)
