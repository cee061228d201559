cimport cython

from tickfolk.core cimport constants as core
from tickfolk.core.widths cimport i16, i32, i64, u8


@cython.final
cdef class Timelines:
    cdef readonly object steps, marks, nodes, picks, choices, scopes, degrees, sectors, shown, poses, points
    cdef public i64 memories, timers
    cdef i64[::1] step_length, step_spans, node_ring, node_least, node_most, choice_bound, scope_least, scope_most
    cdef i32[::1] step_next, step_span_names, step_marks, step_mark_count, step_shown, step_degrees, mark_name
    cdef i32[::1] node_first, node_steps, node_pick, node_scopes, node_depth
    cdef i32[::1] scope_start, scope_stop, scope_pick, pick_first, pick_memory, choice_node, choice_pick, choice_keep
    cdef i32[::1] degree_sector, sector_end, sector_facing, shown_pose, pose_points, pose_point_count, point_name
    cdef i16[::1] pose_height, node_program
    cdef u8[::1] step_busy, node_silent, pose_shaded, point_behind
    cdef float[::1] pose_reach, node_top, step_reach
    cdef double[::1] point_x, point_y

    @cython.locals(sector=i64)
    cpdef i64 pose(self, i64 step, i64 heading) noexcept
    cpdef i64 point(self, i64 pose, i64 name)
