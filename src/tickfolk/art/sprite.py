"""Handles on one sprite and on many, and the pool that they point into."""

from __future__ import annotations

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from tickfolk.art import colors
from tickfolk.art import constants as art
from tickfolk.art.attributes import Attribute
from tickfolk.art.clip import Clip
from tickfolk.art.colors import Rgb
from tickfolk.art.lettering import Label
from tickfolk.art.library import Library, Node, Pose
from tickfolk.art.look import Look
from tickfolk.art.playback import Playback
from tickfolk.art.program import Program
from tickfolk.art.sprites import Sprites, turned
from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.columns import Names
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.core.handles import Handle, Members
from tickfolk.core.inputs import Floats
from tickfolk.core.limits import MAX_SECONDS

MAX_NESTING = 32
FLASH_SECONDS = 0.2
_SHORTEST_STRETCH = 0.001
_PROGRAM_NUMBERS = 32767


class SpritePool:
    """The base of `Animator`: the storage and playback that handles and painters work on."""

    def __init__(self, seed: int) -> None:
        self._library = Library()
        self._sprites = Sprites(self._library.timelines, inputs.seed(seed))
        self._playback = Playback(self._sprites)
        self._programs = Names()
        self._painter: object = None  # kept here by the layer that draws

    def _note_asked(self, slots: Any, node: int) -> None:
        """One program leads to another, so the one asked for is kept apart. The column is made on first need."""
        table, asked = self._sprites.table, self._library.nodes[node].asked
        if isinstance(asked, Program) or "asked" in table.arrays:
            table.ints("asked", "h")
            table.arrays["asked"][slots] = self._asked_number(asked)

    def _plays(self, slots: Any, node: int) -> Any:
        """Whether each plays that node's clip, or is anywhere in the course of its program."""
        columns, nodes = self._sprites.table.arrays, self._library.nodes
        asked = nodes[node].asked
        if isinstance(asked, Program) and "asked" in columns:
            in_a_program = self._library.timelines.nodes.arrays["pick"][columns["node"][slots]] != core.NONE
            return in_a_program & (columns["asked"][slots] == self._asked_number(asked))
        if isinstance(slots, int):
            return nodes[columns["node"][slots]].asked is asked
        return np.array([known.asked is asked for known in nodes])[columns["node"][slots]]

    def _flash(self, slots: NDArray[np.int32], color: colors.Color, seconds: float) -> None:
        packed, now = colors.pack(colors.rgb(color, "The flash's color")), self._playback.now
        end = now + round(inputs.number(seconds, "seconds", 0, MAX_SECONDS) * art.SECOND)
        self._sprites.start_flashes(slots.data, packed, now, end)

    def _asked_number(self, asked: Clip | Program) -> int:
        return self._programs.number(asked.name) % _PROGRAM_NUMBERS + 1 if isinstance(asked, Program) else 0


class Sprite(Handle):
    """One playing instance of a look. Made by `Animator.add`."""

    __slots__ = ("_animator",)

    x = Attribute[float]()
    y = Attribute[float]()
    z = Attribute[float]()
    heading = Attribute[float]()
    scale = Attribute[float | tuple[float, float]]()
    rotation = Attribute[float]()
    opacity = Attribute[float]()
    tint = Attribute[Rgb | None]()
    team_color = Attribute[Rgb | None]()
    layer = Attribute[int]()
    label = Attribute[str | Label | None]()
    visible = Attribute[bool]()
    paused = Attribute[bool]()
    speed = Attribute[float]()

    def __init__(self, animator: SpritePool, slot: int, serial: int | None = None) -> None:
        sprites = animator._sprites
        super().__init__(sprites, slot, serial or int(sprites.table.arrays["serial"][slot]))
        self._animator = animator

    def play(
        self, name: str, *, restart: bool = False, random_phase: bool = False, over: float | None = None
    ) -> None:
        """Play a clip or program. One that is playing already, or has played to its end, is left alone
        unless `restart` is set. `over` stretches one playing across that many seconds.
        """
        node = self._animator._library.node(self.look, name)
        seconds, random_phase = _seconds(over), inputs.flag(random_phase, "random_phase")
        if inputs.flag(restart, "restart") or not self._animator._plays(self._slot, node):
            self._animator._playback.play(self._slot, node, seconds, random_phase)
            self._animator._note_asked(self._slot, node)

    def flash(self, color: colors.Color = "white", seconds: float = FLASH_SECONDS) -> None:
        """Turn wholly to a colour at once, and fade back."""
        self._animator._flash(np.array([self._live()], np.int32), color, seconds)

    @property
    def look(self) -> Look:
        return self._node().look

    @property
    def clip(self) -> str:
        """The name of the clip that shows."""
        return self._node().clip.name

    @property
    def program(self) -> str | None:
        """The name of the program that is running, if one is."""
        asked = self._node().asked
        return asked.name if isinstance(asked, Program) else None

    @property
    def frame(self) -> int:
        """The look's number of the frame that shows."""
        return self._pose().number

    @property
    def mirrored(self) -> bool:
        """Whether the frame is drawn flipped left to right."""
        return self._pose().mirrored

    @property
    def finished(self) -> bool:
        """Whether a clip has played to its end. Its last frame still shows."""
        return bool(self._get("flags") & art.ENDED)

    @property
    def stage(self) -> int:
        """The step that shows, from 0. Setting it stops time until another is played, or this is restarted."""
        if self._get("flags") & art.STAGED:
            return self._get("budget")
        return self._get("step") - int(
            self._animator._library.timelines.nodes.arrays["first"][self._get("node")]
        )

    @stage.setter
    def stage(self, stage: int) -> None:
        self._animator._playback.set_stage(self._live(), inputs.whole(stage, "stage", 0, core.LOW_31))

    def in_span(self, name: str) -> bool:
        """Whether the clip has a span of this name open."""
        spans = list(self._node().clip.spans)
        bits = int(self._animator._library.timelines.steps.arrays["spans"][self._get("step")])
        return name in spans and not self.finished and bool(bits >> spans.index(name) & 1)

    def point(self, name: str) -> tuple[float, float] | None:
        """Where a named point is drawn, or None if this frame lacks it."""
        point = self._pose().frame.points.get(inputs.text(name, "The point"))
        if point is None:
            self._require(name, "points")
            return None
        return self._place(point[0], point[1])

    def box(self, name: str) -> tuple[float, float, float, float] | None:
        """Left, top, width and height around a named box as it is drawn, or None if this frame lacks it."""
        box = self._pose().frame.boxes.get(inputs.text(name, "The box"))
        if box is None:
            self._require(name, "boxes")
            return None
        left, top, width, height = box
        xs, ys = zip(
            *(self._place(x, y) for x in (left, left + width) for y in (top, top + height)), strict=True
        )
        return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)

    @property
    def parent(self) -> Sprite | None:
        """The sprite that this one is attached to."""
        slot = self._get("parent")
        return None if slot == core.NONE else Sprite(self._animator, slot)

    def attach(
        self, parent: Sprite, point: str | None = None, *, turn: bool = True, behind: bool = False
    ) -> None:
        """Ride on a point of another sprite, taking on its scale, rotation, opacity, layer and, with `turn`,
        its heading. This sprite is hidden while the parent or the point is, and is removed with the parent.

        With no point it rides on the hotspot, in front of the parent unless `behind` is set.
        """
        slot = self._live()
        if not isinstance(parent, Sprite) or parent._animator is not self._animator:
            raise TickfolkError(f"The parent is {parent!r}. Give a sprite of the same Animator.")
        place = art.BEHIND if inputs.flag(behind, "behind") else art.IN_FRONT
        if point is not None:
            parent._require(inputs.text(point, "The point"), "points")
            if behind:
                raise TickfolkError(
                    "A point's own depth says what is behind. Leave out `behind`, or the point."
                )
            place = self._animator._library.names.number(point)
        turn = inputs.flag(turn, "turn")
        line = [parent]
        while (above := line[-1].parent) is not None:
            line.append(above)
        if self in line:
            raise TickfolkError(
                "A sprite cannot be attached to itself or to what it carries. Detach that first."
            )
        if len(line) + self._height() > MAX_NESTING:
            raise TickfolkError(f"Attachments would be more than {MAX_NESTING} deep. Make the chain shorter.")
        self._animator._sprites.attach(slot, parent._live(), place)
        flags = self._store.table.arrays["flags"]
        flags[slot] = (int(flags[slot]) & ~art.OWN_HEADING) | (0 if turn else art.OWN_HEADING)

    def detach(self) -> None:
        """Let go of the parent, and stay where the point was."""
        sprites = self._animator._sprites
        slot = self._live()
        arrays = sprites.table.arrays
        arrays["x"][slot], arrays["y"][slot] = sprites.placement(slot)[:2]
        arrays["heading"][slot] = sprites.facing(slot)
        sprites.detach(slot)

    def remove(self) -> None:
        """Remove it, and whatever is attached to it. Open spans close."""
        self._animator._playback.remove(self._live())

    def _get(self, column: str) -> int:
        return int(self._store.table.arrays[column][self._live()])

    def _node(self) -> Node:
        return self._animator._library.nodes[self._get("node")]

    def _pose(self) -> Pose:
        return self._animator._library.poses[self._animator._sprites.pose(self._live())]

    def _place(self, canvas_x: float, canvas_y: float) -> tuple[float, float]:
        x, y, scale_x, scale_y, rotation = self._animator._sprites.placement(self._slot)
        dx, dy = self._pose().offset(canvas_x, canvas_y)
        dx, dy = turned(dx * scale_x, dy * scale_y, rotation)
        return x + dx, y + dy

    def _height(self) -> int:
        height, slot = 0, self._get("child")
        while slot != core.NONE:
            child = Sprite(self._animator, slot)
            height, slot = max(height, 1 + child._height()), child._get("sibling")
        return height

    def _require(self, name: str, sort: str) -> None:
        look = self.look
        if not any(name in getattr(frame, sort) for frame in look.frames):
            known = sorted({known for frame in look.frames for known in getattr(frame, sort)})
            raise TickfolkError(f"{name!r} is not among the {sort} of {look.name!r}. {suggest(name, known)}")

    def __repr__(self) -> str:
        if not self.alive:
            return f"<Sprite {self._serial}, gone>"
        return f"<Sprite {self._serial}: {self.look.name} {self.clip} at ({self.x:g}, {self.y:g})>"


class SpriteGroup(Members[Sprite]):
    """Made by `Animator.add_many` and `View.sprites`. Settings read as arrays, and take one value or many."""

    __slots__ = ("_animator",)

    x = Attribute[Floats]()
    y = Attribute[Floats]()
    z = Attribute[Floats]()
    heading = Attribute[Floats]()
    scale = Attribute[Floats | tuple[Floats, Floats]]()
    rotation = Attribute[Floats]()
    opacity = Attribute[Floats]()
    tint = Attribute[list[Rgb | None]]()
    team_color = Attribute[list[Rgb | None]]()
    layer = Attribute[NDArray[np.int16]]()
    label = Attribute[list[str | Label | None]]()
    visible = Attribute[NDArray[np.bool_]]()
    paused = Attribute[NDArray[np.bool_]]()
    speed = Attribute[Floats]()

    def __init__(self, animator: SpritePool, slots: NDArray[np.int32]) -> None:
        super().__init__(animator._sprites, slots)
        self._animator = animator

    @property
    def frame(self) -> NDArray[np.int64]:
        """The look's number of the frame that each shows."""
        poses, pose = self._animator._library.poses, self._animator._sprites.pose
        return inputs.read_only(
            np.array([poses[pose(slot)].number for slot in self._live().tolist()], np.int64)
        )

    def play(
        self, name: str, *, restart: bool = False, random_phase: bool = False, over: float | None = None
    ) -> None:
        """As `Sprite.play`, for all."""
        animator, slots, seconds = self._animator, self._live(), _seconds(over)
        random_phase, restart = inputs.flag(random_phase, "random_phase"), inputs.flag(restart, "restart")
        library, playing = animator._library, animator._sprites.table.arrays["node"][slots]
        next_nodes = np.zeros(len(library.nodes), np.int32)
        for node in np.flatnonzero(np.bincount(playing)).tolist():
            next_nodes[node] = library.node(library.nodes[node].look, name)
        wanted = next_nodes[playing]
        for node in np.flatnonzero(np.bincount(wanted)).tolist():
            some = slots[wanted == node]
            some = some if restart else some[~animator._plays(some, node)]
            animator._playback.play_many(some.data, node, seconds, random_phase)
            animator._note_asked(some, node)

    def flash(self, color: colors.Color = "white", seconds: float = FLASH_SECONDS) -> None:
        """As `Sprite.flash`, for all."""
        self._animator._flash(self._live(), color, seconds)

    def remove(self) -> None:
        """Remove all of them."""
        for sprite in self:
            if sprite.alive:  # it may have gone with its parent
                sprite.remove()

    def _one(self, slot: int) -> Sprite:
        return Sprite(self._animator, slot)

    def _some(self, slots: NDArray[Any]) -> Self:
        return type(self)(self._animator, slots)


def _seconds(over: float | None) -> float:
    return 0 if over is None else inputs.number(over, "over", _SHORTEST_STRETCH, MAX_SECONDS)
