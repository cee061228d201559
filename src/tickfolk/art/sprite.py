"""Handles on one sprite and on many."""

from __future__ import annotations

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from tickfolk.art import colors
from tickfolk.art import constants as art
from tickfolk.art.attributes import Attribute, seconds_of
from tickfolk.art.colors import Rgb
from tickfolk.art.handle import SpriteHandle
from tickfolk.art.lettering import Label
from tickfolk.art.pool import SpritePool
from tickfolk.art.sprites import turned
from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.columns import groups
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.core.handles import Members
from tickfolk.core.inputs import Floats

MAX_NESTING = 32
FLASH_SECONDS = 0.2


class Sprite(SpriteHandle):
    """One playing instance of a look. Made by `Animator.add`."""

    __slots__ = ()

    def play(
        self, name: str, *, restart: bool = False, random_phase: bool = False, over: float | None = None
    ) -> None:
        """Play a clip or program. One that is playing already, or has played to its end, is left alone
        unless `restart` is set. `over` stretches one playing across that many seconds.
        """
        self._play(name, restart, random_phase, over)

    def flash(self, color: colors.Color = "white", seconds: float = FLASH_SECONDS) -> None:
        """Turn wholly to a colour at once, and fade back."""
        self._animator._sprites.start_flash(self._live(), *self._animator._flash(color, seconds))

    def in_span(self, name: str) -> bool:
        """Whether the clip has a span of this name open."""
        spans = list(self._node().clip.spans)
        return name in spans and bool(self._open_spans() >> spans.index(name) & 1)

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
        slot = self._parent_slot()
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
        sprites, onto = self._animator._sprites, parent._live()
        if sprites.carries(slot, onto):
            raise TickfolkError(
                "A sprite cannot be attached to itself or to what it carries. Detach that first."
            )
        if not sprites.is_within(slot, MAX_NESTING - sprites.depth(onto) - 1):
            raise TickfolkError(f"Attachments would be more than {MAX_NESTING} deep. Make the chain shorter.")
        sprites.attach(slot, onto, place)
        sprites.set_flag(slot, art.OWN_HEADING, not turn)

    def detach(self) -> None:
        """Let go of the parent, and stay where the point was."""
        self._animator._sprites.let_go(self._live())

    def remove(self) -> None:
        """Remove it, and whatever is attached to it. Open spans close."""
        self._animator._playback.remove(self._live())

    def _get(self, column: str) -> int:
        return int(self._animator._sprites.table.arrays[column][self._live()])

    def _place(self, canvas_x: float, canvas_y: float) -> tuple[float, float]:
        x, y, scale_x, scale_y, rotation = self._animator._sprites.placement(self._slot)
        dx, dy = self._pose().offset(canvas_x, canvas_y)
        dx, dy = turned(dx * scale_x, dy * scale_y, rotation)
        return x + dx, y + dy

    def _require(self, name: str, sort: str) -> None:
        if name not in (known := self.look._markings(sort)):
            advice = suggest(name, sorted(known))
            raise TickfolkError(f"{name!r} is not among the {sort} of {self.look.name!r}. {advice}")

    def __reduce__(self) -> tuple[Any, ...]:
        return _sprite_of, (type(self), self._animator, self._slot, self._serial), self.__getstate__()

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
        animator, slots, seconds = self._animator, self._live(), seconds_of(over)
        random_phase, restart = inputs.flag(random_phase, "random_phase"), inputs.flag(restart, "restart")
        library, playing = animator._library, animator._sprites.table.arrays["node"][slots]
        next_nodes = np.zeros(len(library.nodes), np.int32)
        for node in np.flatnonzero(np.bincount(playing)).tolist():
            next_nodes[node] = library.node(library.nodes[node].look, name)
        for node, some in groups(next_nodes[playing]):
            animator._playback.ask_many(slots[some].data, node, seconds, random_phase, restart)

    def flash(self, color: colors.Color = "white", seconds: float = FLASH_SECONDS) -> None:
        """As `Sprite.flash`, for all."""
        self._animator._sprites.start_flashes(self._live().data, *self._animator._flash(color, seconds))

    def remove(self) -> None:
        """Remove all of them."""
        for sprite in self:
            if sprite.alive:  # it may have gone with its parent
                sprite.remove()

    def _one(self, slot: int) -> Sprite:
        return Sprite(self._animator, slot)

    def _some(self, slots: NDArray[Any]) -> Self:
        return type(self)(self._animator, slots)


def _sprite_of(sort: type[Sprite], animator: SpritePool, slot: int, serial: int) -> Sprite:
    """A subclass may have a constructor of its own, which a copy must not call."""
    sprite = sort.__new__(sort)
    SpriteHandle.__init__(sprite, animator, slot, serial)
    return sprite
