"""Compiles looks into an Animator's timelines."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np

from tickfolk.art import constants as art
from tickfolk.art.clip import Clip
from tickfolk.art.facings import FacingTable
from tickfolk.art.flow import Flow
from tickfolk.art.frame import Frame
from tickfolk.art.lettering import USUAL_SIZE, Alphabet
from tickfolk.art.linking import limits, link
from tickfolk.art.look import Look
from tickfolk.art.program import Program
from tickfolk.art.timelines import Timelines
from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.columns import Names
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.core.limits import MAX_PICTURE_SIDE

_PROGRAM_NUMBERS = 32767
_KEPT_TEXTS = 4096


@dataclass(frozen=True, slots=True)
class Pose:
    """A frame as a clip shows it. `hotspot` is on the unflipped canvas."""

    frame: Frame
    number: int
    mirrored: bool
    hotspot: tuple[float, float]

    def offset(self, x: float, y: float) -> tuple[float, float]:
        """Where a position on the canvas is drawn, from the hotspot."""
        return (self.hotspot[0] - x if self.mirrored else x - self.hotspot[0]), y - self.hotspot[1]

    def reach(self) -> float:
        """The farthest that anything is drawn from the hotspot."""
        patches = [self.frame.body, self.frame.shadow or self.frame.body]
        return max(
            math.hypot(*self.offset(x, y))
            for p in patches
            for x in (p.x, p.x + p.pixels.shape[1])
            for y in (p.y, p.y + p.pixels.shape[0])
        )


@dataclass(frozen=True, slots=True)
class Node:
    """What a row of the node table stands for. `asked` is what a caller names to start it."""

    look: Look
    clip: Clip
    asked: Clip | Program


class Library:
    """Every look that one Animator has met. Each is compiled once, when it is first played."""

    def __init__(self) -> None:
        self.timelines = Timelines()
        self.names = Names(["end"])
        self.nodes: list[Node] = []
        self.poses: list[Pose] = []
        self.versions: dict[Look, list[Look]] = {}  # of looks that were loaded again, oldest first
        self._entries: dict[Look, dict[Clip | Program, int]] = {}
        self._found: dict[tuple[Look, str | None], int] = {}
        self._programs = Names()
        self._texts: dict[tuple[str, int, object], tuple[int, ...]] = {}
        self._pose_numbers: dict[Pose, int] = {}
        self._degrees: dict[FacingTable, int] = {}
        self._tops: dict[Look, float] = {}
        self._alphabets: dict[tuple[int, object], Alphabet] = {}

    @property
    def looks(self) -> list[Look]:
        return list(self._entries)

    def node(self, look: Look, name: str | None) -> int:
        """The node that a name starts. With no name: "idle" if there is one, or else the first clip."""
        try:
            return self._found[look, name]
        except (KeyError, TypeError):
            pass
        self._found[look, name] = node = self._find(look, name)
        return node

    def succeed(self, old: Look, new: Look) -> list[Look]:
        """From now on `old` stands for `new`. Returns all its versions."""
        self.versions[new] = versions = self.versions.setdefault(old, [old])
        versions.append(new)
        self._found.clear()
        return versions

    def _find(self, look: Look, name: str | None) -> int:
        if not isinstance(look, Look):
            raise TickfolkError(
                f"The look is {look!r}. Give what tickfolk.load or tickfolk.make_look returns."
            )
        if self.versions:
            having = (v for v in reversed(self.versions.get(look, ())) if name is None or v.find(name))
            look = next(having, look)
        if name is None:
            found = look.find("idle") or next(iter(look.clips.values()), None)
        else:
            found = look.find(inputs.text(name, "The clip"))
        if found is None:
            advice = suggest(name, [*look.programs, *look.clips, *look.actions])
            raise TickfolkError(f"The look {look.name!r} has no clip or program {name!r}. {advice}")
        if look not in self._entries:
            self._entries[look] = self._compile(look)
            self.timelines.bind()
        return self._entries[look][found]

    def newest(self, look: Look) -> Look:
        return self.versions.get(look, [look])[-1]

    def top(self, look: Look) -> float:
        """How far above the hotspot it reaches in its usual clip. Labels and bars stand there, whatever it plays."""
        if look not in self._tops:
            clip = look.clips.get("idle") or look.clips.get("stand") or next(iter(look.clips.values()))
            frames = [look.frames[n] for n in {n for track in clip.tracks for n in track.frames}]
            ys = [y for _, y in filter(None, clip.hotspots)]
            self._tops[look] = max(
                (max(ys, default=f.hotspot[1]) - f.body.y for f in frames if f.body.pixels.size), default=0
            )
        return self._tops[look]

    def still(self, frame: Frame) -> int:
        """The pose of a frame that belongs to no look."""
        t = self.timelines
        room = t.poses.capacity, t.points.capacity
        pose = self._pose(Pose(frame, 0, False, frame.hotspot))
        if room != (t.poses.capacity, t.points.capacity):
            t.bind()
        return pose

    def letters(self, text: str, size: int = USUAL_SIZE, font: object = None) -> tuple[int, ...]:
        """The pose, x and y of each."""
        if (known := self._texts.get((text, size, font))) is not None:
            return known
        if (size, font) not in self._alphabets:
            self._alphabets[size, font] = Alphabet(size, font)
        if len(self._texts) == _KEPT_TEXTS:
            self._texts.clear()
        laid = self._alphabets[size, font].laid_out(text)
        letters = tuple(part for frame, x, y in laid for part in (self.still(frame), x, y))
        self._texts[text, size, font] = letters
        return letters

    def _compile(self, look: Look) -> dict[Clip | Program, int]:
        rings = {
            clip: self._ring(look, clip, clip.cycle())
            for clip in (*look.clips.values(), *look.clips._unlisted.values())
        }
        entries: dict[Clip | Program, int] = {}
        for clip, ring in rings.items():
            time = _time(clip, clip.passes) if clip.passes else art.HOLD
            entries[clip] = self._node(Node(look, clip, clip), ring, time, time)
        flow = Flow(look.programs)
        timed = {program: self._timed(look, program, rings) for program in flow.starts if not program.nested}
        nodes = {}
        for turn in flow.turns:
            clip = look.clips[turn.clip or turn.stack[-1].play]
            if turn.clip is None:
                ring, least, most = timed[turn.stack[-1]]
            else:
                ring = rings[clip]
                least = most = _time(clip, _passes_of_one_playing(clip))
            nodes[turn] = self._node(Node(look, clip, turn.stack[0]), ring, least, most)
        link(flow, nodes, self.timelines, self.names)
        return entries | {program: nodes[turn] for program, turn in flow.starts.items()}

    def _timed(self, look: Look, program: Program, rings: dict[Clip, range]) -> tuple[range, int, int]:
        """The steps of a program that plays a clip, and the least and most time that it takes."""
        clip = look.clips[program.play]
        ring = rings[clip]
        if program.hotspot is not None:
            clip = replace(clip, hotspots=(program.hotspot,) * len(clip.lengths_ms))
            ring = self._ring(look, clip, clip.cycle())
        if program.for_ms is None:
            times = 1 if program.times is None else program.times
            time = max(1, _time(clip, times * _passes_of_one_playing(clip)))
            return ring, time, time
        if len(clip.lengths_ms) == 1 and not clip.events:  # nothing changes, so it need not be woken
            ring = self._ring(look, clip, [0], hold_last=True)
        elif clip.passes:
            ring = self._ring(look, clip, _positions(clip, clip.passes), hold_last=True)
        return ring, *limits(program.for_ms)

    def _node(self, node: Node, ring: range, least: int, most: int) -> int:
        steps = self.timelines.steps.arrays
        self.nodes.append(node)
        is_program = isinstance(node.asked, Program)
        return self.timelines.nodes.append(
            1,
            first=ring.start,
            steps=len(ring),
            ring=min(sum(steps["length"][ring.start : ring.stop].tolist()), art.HOLD),
            silent=not steps["busy"][ring.start : ring.stop].any(),
            least=least,
            most=most,
            pick=core.NONE,
            program=self._programs.number(node.asked.name) % _PROGRAM_NUMBERS + 1 if is_program else 0,
            top=self.top(node.look),
        )

    def _ring(self, look: Look, clip: Clip, positions: list[int], hold_last: bool = False) -> range:
        t = self.timelines
        lengths = [_flicks(clip.lengths_ms[position]) for position in positions]
        if hold_last:
            lengths[-1] = art.HOLD
        marks: dict[int, list[int]] = {position: [] for position in positions}
        for name, marked in clip.events.items():
            for position in marked:
                marks[position].append(self.names.number(name))
        first_mark = {position: t.marks.append(len(names), name=names) for position, names in marks.items()}
        span_names = [self.names.number(f"{name}:{end}") for name in clip.spans for end in ("open", "close")]
        spans = [
            sum(1 << bit for bit, (low, high) in enumerate(clip.spans.values()) if low <= position <= high)
            for position in positions
        ]
        shown = {position: self._shown(look, clip, position) for position in marks}
        ring = range(t.steps.length, t.steps.length + len(positions))
        t.steps.append(
            len(ring),
            length=lengths,
            next=np.roll(ring, -1),
            busy=[bool(marks[p]) or spans[i] != spans[i - 1] for i, p in enumerate(positions)],
            spans=spans,
            span_names=t.marks.append(len(span_names), name=span_names),
            marks=[first_mark[position] for position in positions],
            mark_count=[len(marks[position]) for position in positions],
            shown=[shown[position][0] for position in positions],
            reach=[shown[position][1] for position in positions],
            degrees=self._facing_table(clip.table),
        )
        return ring

    def _shown(self, look: Look, clip: Clip, position: int) -> tuple[int, float]:
        """Its first row of poses, and how far they reach."""
        hotspot = clip.hotspots[position] if clip.hotspots else None
        poses = []
        for track in clip.tracks:
            number = track.frames[position]
            frame = look.frames[number]
            poses.append(self._pose(Pose(frame, number, track.mirrored, hotspot or frame.hotspot)))
        reaches = self.timelines.poses.arrays["reach"]
        return self.timelines.shown.append(len(poses), pose=poses), max(reaches[pose] for pose in poses)

    def _pose(self, pose: Pose) -> int:
        if pose not in self._pose_numbers:
            t = self.timelines
            first = t.points.length
            for name, (x, y, depth) in pose.frame.points.items():
                dx, dy = pose.offset(x, y)
                t.points.append(1, name=self.names.number(name), x=dx, y=dy, behind=depth < 0)
            self.poses.append(pose)
            self._pose_numbers[pose] = t.poses.append(
                1,
                reach=pose.reach(),
                height=min(len(pose.frame.body.pixels), MAX_PICTURE_SIDE),
                shaded=pose.frame.shadow is not None and pose.frame.shadow.pixels.size > 0,
                points=first,
                point_count=len(pose.frame.points),
            )
        return self._pose_numbers[pose]

    def _facing_table(self, table: FacingTable) -> int:
        if table not in self._degrees:
            t = self.timelines
            ends = [*table.starts[1:], core.TURN]
            first = t.sectors.append(len(ends), end=ends, facing=table.facings)
            sectors = first + np.searchsorted(ends, np.arange(0, core.TURN, core.ONE), side="right")
            self._degrees[table] = t.degrees.append(len(sectors), sector=sectors)
        return self._degrees[table]


def _flicks(ms: float) -> int:
    return max(1, round(ms * art.MILLISECOND)) if ms else art.HOLD


def _positions(clip: Clip, passes: int) -> list[int]:
    cycle = clip.cycle()
    return [cycle[step % len(cycle)] for step in range(clip.steps_in(passes))]


def _passes_of_one_playing(clip: Clip) -> int:
    return clip.passes or (2 if clip.direction.startswith("pingpong") else 1)


def _time(clip: Clip, passes: int) -> int:
    lengths = [_flicks(clip.lengths_ms[position]) for position in clip.cycle()]
    rounds, rest = divmod(clip.steps_in(passes), len(lengths))
    return min(rounds * sum(lengths) + sum(lengths[:rest]), art.HOLD)
