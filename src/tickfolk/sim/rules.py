"""The flat tables that kinds are compiled to. `rulebook` fills them, and the kernels read them."""

from __future__ import annotations

from tickfolk.core.columns import Table


class Rules:
    """Kinds, states, rules and conditions of one world. Lengths are fixed point, and times are beats.

    A *beat* is a tick at the kind's own rate.
    """

    def __init__(self) -> None:
        self.kinds = Table()
        self.states = Table()
        self.rules = Table()
        self.tests = Table()
        self.settings = Table()
        self.paths = Table()
        self.bind()

    def bind(self) -> None:
        """Take the views again, after rows were appended."""
        self.kind_name = self.kinds.ints("name", "q")
        self.kind_rate = self.kinds.ints("rate", "q")
        self.kind_beats = self.kinds.ints("beats", "q")  # how many it has in the present tick
        self.kind_health = self.kinds.ints("health", "q")
        self.kind_turn = self.kinds.ints("turn", "q")
        self.kind_radius = self.kinds.ints("radius", "q")
        self.kind_height = self.kinds.ints("height", "q")
        self.kind_apart = self.kinds.ints("apart", "q")
        self.kind_push = self.kinds.ints("push", "q")
        self.kind_give_way = self.kinds.ints("give_way", "q")
        self.kind_team = self.kinds.ints("team", "q")
        self.kind_targets = self.kinds.ints("targets", "q")
        self.kind_start = self.kinds.ints("start", "q")
        self.kind_death = self.kinds.ints("death", "q")
        self.kind_drill = self.kinds.ints("drill", "q")  # a place in `setting`, or NONE

        self.state_move = self.states.ints("move", "q")
        self.state_under_orders = self.states.ints("under_orders", "q")
        self.state_airborne = self.states.ints("airborne", "q")
        self.state_passable = self.states.ints("passable", "q")
        self.state_speed = self.states.ints("speed", "q")
        self.state_action = self.states.ints("action", "q")  # NONE if a drill chooses
        self.state_run = self.states.ints("run", "q")  # this and the next are places in the drill, or NONE
        self.state_weapon = self.states.ints("weapon", "q")
        self.state_still_action = self.states.ints("still_action", "q")
        self.state_stage_every = self.states.ints("stage_every", "q")
        self.state_least = self.states.ints("least", "q")  # its length, or 0 if no time ends it
        self.state_most = self.states.ints("most", "q")
        self.state_event = self.states.ints("event", "q")
        self.state_spawn = self.states.ints("spawn", "q")
        self.state_settings = self.states.ints("settings", "q")
        self.state_first_rule = self.states.ints("first_rule", "q")
        self.state_end_rule = self.states.ints("end_rule", "q")

        self.rule_go = self.rules.ints("go", "q")
        self.rule_first_test = self.rules.ints("first_test", "q")
        self.rule_end_test = self.rules.ints("end_test", "q")
        self.test_code = self.tests.ints("code", "q")
        self.test_a = self.tests.ints("a", "q")
        self.test_b = self.tests.ints("b", "q")
        self.test_c = self.tests.ints("c", "q")

        self.setting = self.settings.ints("number", "q")
        self.path = self.paths.ints("number", "q")  # for each path: a count of points, then x, y, x, y...
