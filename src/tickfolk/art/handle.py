"""The compiled part of `Sprite`: its attributes, read and written straight in the columns.

Plain values are checked on the spot. Any other goes to `inputs`, which takes it or words the refusal.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tickfolk.art import colors
from tickfolk.art import constants as art
from tickfolk.art.attributes import check_names, label_of, layer_refusal, seconds_of
from tickfolk.art.program import Program
from tickfolk.core import constants as core
from tickfolk.core import inputs, limits
from tickfolk.core.handles import gone

if TYPE_CHECKING:
    from tickfolk.art.colors import Rgb
    from tickfolk.art.lettering import Label
    from tickfolk.art.library import Node, Pose
    from tickfolk.art.look import Look
    from tickfolk.art.pool import SpritePool

_FARTHEST = limits.MAX_COORDINATE
_LEAST_EXACT, _MOST_EXACT = -(2**52), 2**52


class SpriteHandle:
    """Names a slot and the serial number of its occupant, so that a stale handle is never taken for another."""

    __slots__ = ("_animator", "_playback", "_serial", "_slot", "_sprites")

    def __init__(self, animator: SpritePool, slot: int, serial: int | None = None) -> None:
        self._animator = animator
        self._playback = animator._playback
        self._sprites = self._playback.sprites
        self._slot = slot
        self._serial = serial or self._sprites.serial[self._slot]

    @property
    def alive(self) -> bool:
        """False once it is gone. Every other use is then refused."""
        return self._sprites.serial[self._slot] == self._serial

    @property
    def x(self) -> float:
        slot = self._live()
        return (
            self._sprites.x[slot]
            if self._sprites.parent[slot] == core.NONE
            else self._sprites.placement(slot)[0]
        )

    @x.setter
    def x(self, value: Any) -> None:
        slot = self._live()
        self._sprites.x[slot] = _number(value, "x", -_FARTHEST, _FARTHEST)

    @property
    def y(self) -> float:
        slot = self._live()
        return (
            self._sprites.y[slot]
            if self._sprites.parent[slot] == core.NONE
            else self._sprites.placement(slot)[1]
        )

    @y.setter
    def y(self, value: Any) -> None:
        slot = self._live()
        self._sprites.y[slot] = _number(value, "y", -_FARTHEST, _FARTHEST)

    @property
    def z(self) -> float:
        return _tidy(self._sprites.z[self._live()])

    @z.setter
    def z(self, value: Any) -> None:
        slot = self._live()
        self._sprites.z[slot] = _number(value, "z", -_FARTHEST, _FARTHEST)

    @property
    def heading(self) -> float:
        return _tidy(self._sprites.heading[self._live()] / core.ONE)

    @heading.setter
    def heading(self, value: Any) -> None:
        slot = self._live()
        self._sprites.heading[slot] = round(_degrees(value, "heading") * core.ONE) % core.TURN

    @property
    def scale(self) -> float | tuple[float, float]:
        slot = self._live()
        x, y = _tidy(self._sprites.scale_x[slot]), _tidy(self._sprites.scale_y[slot])
        if x == y:
            return x
        return x, y

    @scale.setter
    def scale(self, value: Any) -> None:
        slot = self._live()
        if isinstance(value, (tuple, list)):
            x, y = inputs.pair(value, "scale", -art.MAX_SCALE, art.MAX_SCALE)
        else:
            x = y = _number(value, "scale", -art.MAX_SCALE, art.MAX_SCALE)
        self._sprites.scale_x[slot], self._sprites.scale_y[slot] = x, y

    @property
    def rotation(self) -> float:
        return _tidy(self._sprites.rotation[self._live()])

    @rotation.setter
    def rotation(self, value: Any) -> None:
        slot = self._live()
        self._sprites.rotation[slot] = _degrees(value, "rotation")

    @property
    def opacity(self) -> float:
        return _tidy(self._sprites.opacity[self._live()])

    @opacity.setter
    def opacity(self, value: Any) -> None:
        slot = self._live()
        self._sprites.opacity[slot] = _number(value, "opacity", 0, 1)

    @property
    def tint(self) -> Rgb | None:
        argb = self._sprites.tint[self._live()]
        return None if argb == art.PLAIN else colors.unpack(argb)

    @tint.setter
    def tint(self, value: Any) -> None:
        slot = self._live()
        self._sprites.tint[slot] = art.PLAIN if value is None else colors.packed(value, "tint")

    @property
    def team_color(self) -> Rgb | None:
        argb = self._sprites.team_color[self._live()]
        return None if argb == art.NO_TEAM else colors.unpack(argb)

    @team_color.setter
    def team_color(self, value: Any) -> None:
        slot = self._live()
        self._sprites.team_color[slot] = art.NO_TEAM if value is None else colors.packed(value, "team_color")

    @property
    def layer(self) -> int:
        return self._sprites.layer[self._live()]

    @layer.setter
    def layer(self, value: Any) -> None:
        slot = self._live()
        layer = _number(value, "layer", -art.MAX_LAYER, art.MAX_LAYER)
        if layer % 1:
            raise layer_refusal(value)
        self._sprites.layer[slot] = int(layer)

    @property
    def label(self) -> str | Label | None:
        return self._sprites.labels.get(self._live())  # type: ignore[return-value]

    @label.setter
    def label(self, value: Any) -> None:
        self._animator._label(self._live(), label_of(value))

    @property
    def visible(self) -> bool:
        return self._sprites.flags[self._live()] & art.HIDDEN == 0

    @visible.setter
    def visible(self, value: Any) -> None:
        slot = self._live()
        self._sprites.set_flag(slot, art.HIDDEN, not _flag(value, "visible"))

    @property
    def paused(self) -> bool:
        return self._sprites.flags[self._live()] & art.PAUSED != 0

    @paused.setter
    def paused(self, value: Any) -> None:
        slot = self._live()
        self._playback.retime(slot, self._sprites.speed[slot], _flag(value, "paused"))

    @property
    def speed(self) -> float:
        return self._sprites.speed[self._live()]

    @speed.setter
    def speed(self, value: Any) -> None:
        slot = self._live()
        speed = _number(value, "speed", 0, art.MAX_SPEED)
        self._playback.retime(slot, speed, self._sprites.flags[slot] & art.PAUSED != 0)

    @property
    def stage(self) -> int:
        """The step that shows, from 0. Setting it stops time until another is played, or this is restarted."""
        slot = self._live()
        if self._sprites.flags[slot] & art.STAGED:
            return self._sprites.budget[slot]
        return self._sprites.step[slot] - self._sprites.timelines.node_first[self._sprites.node[slot]]

    @stage.setter
    def stage(self, stage: int) -> None:
        slot = self._live()
        self._playback.set_stage(slot, inputs.whole(stage, "stage", 0, core.LOW_31))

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
        return self._sprites.flags[self._live()] & art.ENDED != 0

    def _live(self) -> int:
        if self._sprites.serial[self._slot] != self._serial:
            raise gone(self, self._serial)
        return self._slot

    def _node(self) -> Node:
        return self._animator._library.nodes[self._sprites.node[self._live()]]

    def _pose(self) -> Pose:
        return self._animator._library.poses[self._sprites.pose(self._live())]

    def _parent_slot(self) -> int:
        return self._sprites.parent[self._live()]

    def _open_spans(self) -> int:
        """A bit for each."""
        return 0 if self.finished else self._sprites.timelines.step_spans[self._sprites.step[self._slot]]

    def _begin(self, node: int, x: Any, y: Any, settings: dict[str, Any], at_random: bool) -> None:
        """For one just claimed. If a setting is refused, it is as if it had never been."""
        try:
            self._sprites.x[self._slot] = _number(x, "x", -_FARTHEST, _FARTHEST)
            self._sprites.y[self._slot] = _number(y, "y", -_FARTHEST, _FARTHEST)
            if settings:
                check_names(settings)
                for name, value in settings.items():
                    setattr(self, name, value)
        except BaseException:
            self._sprites.unclaim(self._slot)
            raise
        self._playback.ask(self._slot, node, 0, at_random, True)

    def _play(self, name: Any, restart: Any, at_random: Any, over: Any) -> None:
        node = self._animator._library.node(self.look, name)
        seconds = 0 if over is None else seconds_of(over)
        self._playback.ask(
            self._slot, node, seconds, _flag(at_random, "random_phase"), _flag(restart, "restart")
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SpriteHandle):
            return NotImplemented
        return self._animator is other._animator and (self._slot, self._serial) == (
            other._slot,
            other._serial,
        )

    def __hash__(self) -> int:
        return hash((self._slot, self._serial))


def event_of(event_type: Any, sprite_type: Any, animator: SpritePool, name: str, row: list[int]) -> Any:
    """A row of the event log as a SpriteEvent."""
    sprite = sprite_type(animator, row[core.EVENT_SLOT], row[core.EVENT_SERIAL])
    clip = animator._library.nodes[row[core.EVENT_SOURCE]].clip.name
    actor = None if animator._actor_of is None else animator._actor_of(sprite)
    x, y = float(row[core.EVENT_X]) / core.ONE, float(row[core.EVENT_Y]) / core.ONE
    return tuple.__new__(event_type, (name, sprite, clip, x, y, actor))


def _is_plain(value: Any) -> bool:
    """Whether it is a float, or an int that converts to one exactly."""
    return type(value) is float or (type(value) is int and _LEAST_EXACT < value < _MOST_EXACT)


def _number(value: Any, name: str, low: float, high: float) -> float:
    if _is_plain(value):
        plain: float = value
        if low <= plain <= high:
            return plain
    return inputs.number(value, name, low, high)


def _degrees(value: Any, name: str) -> float:
    if _is_plain(value):
        plain: float = value
        if abs(plain) <= _FARTHEST:
            return plain % 360 % 360
    return inputs.degrees(value, name)


def _flag(value: Any, name: str) -> bool:
    return value if value is True or value is False else inputs.flag(value, name)


def _tidy(value: float) -> float:
    """As NumPy rounds it for a group."""
    return float(round(value * art.READ_STEPS)) / art.READ_STEPS
