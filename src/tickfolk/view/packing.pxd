cimport cython

from tickfolk.core.widths cimport i32, i64, u32
from tickfolk.view cimport canvas
from tickfolk.view cimport constants as view


@cython.locals(pixel=u32, opaque=u32)
cpdef void premultiply(const u32[::1] rgba, i64 width, u32[::1] pool, i64 at, i64 stride)
@cython.locals(some=u32, soft=u32, team=u32, every=u32, alpha=u32, sort=u32)
cpdef void sort_chunks(u32[::1] pool, i64 at, i64 stride, i64 height, i64 shades, i64 sorts)
@cython.locals(count=i64, before=i64, sort=i64)
cpdef i64 cut_strips(u32[::1] pool, i64 sorts, i64 chunks, i64 height, i32[::1] strips)
