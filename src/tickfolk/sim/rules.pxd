cimport cython

from tickfolk.core.widths cimport i64


@cython.final
cdef class Rules:
    cdef readonly object kinds, states, rules, tests, settings, paths
    cdef i64[::1] kind_name, kind_rate, kind_beats, kind_health, kind_turn, kind_radius, kind_height, kind_apart
    cdef i64[::1] kind_push, kind_give_way, kind_team, kind_targets, kind_start, kind_death, kind_drill
    cdef i64[::1] state_move, state_under_orders, state_airborne, state_passable, state_speed, state_action
    cdef i64[::1] state_still_action, state_run, state_weapon, state_stage_every, state_least, state_most, state_event, state_spawn
    cdef i64[::1] state_settings, state_first_rule, state_end_rule
    cdef i64[::1] rule_go, rule_first_test, rule_end_test, test_code, test_a, test_b, test_c, setting, path
