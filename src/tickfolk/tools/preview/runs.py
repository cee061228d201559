"""Plays a look in a real Animator and writes down what shows, so that no preview knows a rule of playback."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass

from tickfolk.art import constants as art
from tickfolk.art.animator import Animator
from tickfolk.art.clip import Clip
from tickfolk.art.facings import NAMED_HEADINGS
from tickfolk.art.flow import Flow, Turn
from tickfolk.art.look import Look, Named
from tickfolk.art.program import Program
from tickfolk.core import constants as core
from tickfolk.core import inputs

HELD_MS = 1000  # how long a preview shows a frame that stays for ever
PROGRAM_MS = 120_000
MOST_STEPS = 600  # of a run, unless one cycle of its clip is longer
_HEADING_NAMES = {heading: name for name, heading in reversed(NAMED_HEADINGS.items())}


@dataclass(frozen=True, slots=True)
class Step:
    """`poses` has a row of the Animator's pose table for each of the run's headings."""

    start_ms: float
    clip: str
    turn: Turn | None  # where it is in a program
    poses: tuple[int, ...]
    events: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Run:
    headings: tuple[float, ...]
    steps: list[Step]
    length_ms: float
    holds: bool  # its last step never ends

    @property
    def labels(self) -> list[str]:
        """A word for each heading; none where there is just one."""
        return [_HEADING_NAMES.get(h, f"{h:.4g}°") if len(self.headings) > 1 else "" for h in self.headings]


class Player:
    """Its runs number their poses as `poses` does."""

    def __init__(self, look: Look) -> None:
        # Copies in which no action hides the name of a program, nor a program that of a clip.
        self._programs, self._clips = copy(look), copy(look)
        self._programs.actions = self._clips.actions = Named((), "")
        self._clips.programs = Named((), "")
        self._animator = Animator(seed=1)
        self.poses = self._animator._library.poses
        self.flow = Flow(look.programs)
        self._turns: dict[int, Turn] = {}

    def clip(self, clip: Clip) -> Run:
        """One cycle of a loop, or all of a clip that ends."""
        steps = min(clip.steps_in(clip.passes), MOST_STEPS)
        most = max(steps, len(clip.cycle()))
        return self._run(self._clips, clip.name, clip.table.headings, most, float("inf"))

    def program(self, name: str) -> Run:
        """One of the runs that a program may make."""
        headings = max((clip.table.headings for clip in self._clips.clips.values()), key=len)
        if not self._turns:  # the library gives the flow's turns their nodes in order
            library = self._animator._library
            library.node(self._programs, name)
            rows = [row for row, node in enumerate(library.nodes) if isinstance(node.asked, Program)]
            self._turns = dict(zip(rows, self.flow.turns, strict=True))
        return self._run(self._programs, name, headings, MOST_STEPS, PROGRAM_MS)

    def _run(self, look: Look, name: str, headings: tuple[float, ...], most: int, longest_ms: float) -> Run:
        animator = self._animator
        sprite = animator.add(look, name)
        began, events = animator._playback.now, animator.advance(0)
        steps: list[Step] = []
        poses: dict[int, tuple[int, ...]] = {}
        now_ms, holds = 0.0, False
        while len(steps) < most and now_ms < longest_ms and not sprite.finished:
            if (row := sprite._get("step")) not in poses:
                pose = animator._library.timelines.pose
                poses[row] = tuple(pose(row, inputs.to_fixed(heading) % core.TURN) for heading in headings)
            turn = self._turns.get(sprite._get("node"))
            steps.append(Step(now_ms, sprite.clip, turn, poses[row], tuple(e.name for e in events)))
            if (deadline := sprite._get("deadline")) >= art.FROZEN:
                now_ms, holds = now_ms + HELD_MS, True
                break
            events = animator.advance((deadline - animator._playback.now) / art.SECOND)
            now_ms = round((animator._playback.now - began) / art.MILLISECOND, 3)
        sprite.remove()
        animator.advance(0)
        return Run(headings, steps, now_ms, holds)
