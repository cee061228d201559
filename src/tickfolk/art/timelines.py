# cython: boundscheck=False
"""The flat tables that looks are compiled to. `library` fills them, and the kernels read them.

Bounds checks are off. Steps and poses are rows that `library` has made, and every heading is stored modulo TURN.
"""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core.columns import Table


class Timelines:
    """Steps, nodes and poses of every look that an Animator has met.

    A *step* shows one position of a clip for a time. A *node* is something that can be played, a clip or a
    program: a ring of steps, a time, and weighted successors. A *pose* is a frame with a hotspot and a flip.
    A *pick* is a run of weighted choices. A *scope* is a running program that has a sound, or that sets a time
    for the programs nested in it.
    """

    def __init__(self) -> None:
        self.steps = Table()
        self.marks = Table()
        self.nodes = Table()
        self.picks = Table()
        self.choices = Table()
        self.scopes = Table()
        self.degrees = Table()
        self.sectors = Table()
        self.shown = Table()
        self.poses = Table()
        self.points = Table()
        self.memories = 0  # the most picks that one look has to remember
        self.timers = 0  # the most scopes that a timed one is within, itself included
        self.bind()

    def bind(self) -> None:
        """Take the views again, after rows were appended."""
        self.step_length = self.steps.ints("length", "q")
        self.step_next = self.steps.ints("next", "i")
        self.step_busy = self.steps.ints("busy", "B")  # entering it from the one before makes events
        self.step_spans = self.steps.ints("spans", "q")  # a bit for each span that is open
        self.step_span_names = self.steps.ints("span_names", "i")  # marks: open, close, open, close...
        self.step_marks = self.steps.ints("marks", "i")
        self.step_mark_count = self.steps.ints("mark_count", "i")
        self.step_shown = self.steps.ints("shown", "i")
        self.step_degrees = self.steps.ints("degrees", "i")
        self.step_reach = self.steps.floats("reach", "f")  # the most of its poses
        self.mark_name = self.marks.ints("name", "i")

        self.node_first = self.nodes.ints("first", "i")
        self.node_steps = self.nodes.ints("steps", "i")
        self.node_ring = self.nodes.ints("ring", "q")  # the length of all its steps
        self.node_silent = self.nodes.ints("silent", "B")  # no step is busy
        self.node_least = self.nodes.ints("least", "q")
        self.node_most = self.nodes.ints("most", "q")
        self.node_pick = self.nodes.ints("pick", "i")  # NONE where it just ends
        self.node_scopes = self.nodes.ints("scopes", "i")  # the outermost first
        self.node_depth = self.nodes.ints("depth", "i")
        self.node_program = self.nodes.ints("program", "h")  # a number for its name; 0 for a clip
        self.node_top = self.nodes.floats("top", "f")  # how tall its look stands above the hotspot

        self.scope_start = self.scopes.ints("start", "i")  # the names of its sound's events, or NONE
        self.scope_stop = self.scopes.ints("stop", "i")
        self.scope_least = self.scopes.ints("least", "q")
        self.scope_most = self.scopes.ints("most", "q")  # 0 if it sets no time
        self.scope_pick = self.scopes.ints("pick", "i")  # made when that time is up

        self.pick_first = self.picks.ints("first", "i")
        self.pick_memory = self.picks.ints("memory", "i")  # which of a sprite's memories it uses, or NONE
        self.choice_node = self.choices.ints("node", "i")  # NONE where a further pick is made
        self.choice_pick = self.choices.ints("pick", "i")
        self.choice_keep = self.choices.ints("keep", "i")  # how many scopes go on
        self.choice_bound = self.choices.ints("bound", "q")  # running sum of weights, ending on LOW_31

        self.degree_sector = self.degrees.ints("sector", "i")  # 360 rows for each facing table
        self.sector_end = self.sectors.ints("end", "i")
        self.sector_facing = self.sectors.ints("facing", "i")
        self.shown_pose = self.shown.ints("pose", "i")  # a row for each facing of each position

        self.pose_reach = self.poses.floats("reach", "f")  # how far from the hotspot anything is drawn
        self.pose_height = self.poses.ints("height", "h")  # of its body
        self.pose_shaded = self.poses.ints("shaded", "B")
        self.pose_points = self.poses.ints("points", "i")
        self.pose_point_count = self.poses.ints("point_count", "i")
        self.point_name = self.points.ints("name", "i")
        self.point_x = self.points.floats("x", "d")  # from the hotspot
        self.point_y = self.points.floats("y", "d")
        self.point_behind = self.points.ints("behind", "B")

    def pose(self, step: int, heading: int) -> int:
        """The pose of a step for a heading from 0 up to TURN."""
        sector = self.degree_sector[self.step_degrees[step] + (heading >> core.SHIFT)]
        while heading >= self.sector_end[sector]:
            sector += 1
        return self.shown_pose[self.step_shown[step] + self.sector_facing[sector]]

    def point(self, pose: int, name: int) -> int:
        """The row of a pose's point, or NONE."""
        first = self.pose_points[pose]
        for row in range(first, first + self.pose_point_count[pose]):
            if self.point_name[row] == name:
                return row
        return core.NONE
