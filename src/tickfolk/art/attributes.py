"""The settings of many sprites at once: how each is checked, stored and read back. `handle` has those of one."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from tickfolk.art import colors
from tickfolk.art import constants as art
from tickfolk.art.lettering import Label
from tickfolk.art.playback import Playback
from tickfolk.art.pool import SpritePool
from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.core.limits import MAX_COORDINATE, MAX_SECONDS

Slots = NDArray[np.int32]
_SHORTEST_STRETCH = 0.001


class Setting:
    """A number in the column of its name."""

    def __init__(self, name: str, low: float = -MAX_COORDINATE, high: float = MAX_COORDINATE) -> None:
        self.name = name
        self.low = low
        self.high = high

    def check(self, value: Any, count: int) -> Any:
        return inputs.numbers(value, self.name, count, self.low, self.high)

    def store(self, pool: SpritePool, slots: Slots, checked: Any) -> None:
        pool._sprites.table.arrays[self.name][slots] = checked

    def read(self, pool: SpritePool, slots: Slots) -> Any:
        values = pool._sprites.table.arrays[self.name][slots]
        return _tidy(values) if values.dtype == np.float32 else values


class _Position(Setting):
    def read(self, pool: SpritePool, slots: Slots) -> Any:
        sprites = pool._sprites
        axis = "xy".index(self.name)
        values = sprites.table.arrays[self.name][slots]
        for i in np.flatnonzero(sprites.table.arrays["parent"][slots] != core.NONE).tolist():
            values[i] = sprites.placement(int(slots[i]))[axis]
        return values


class _Rotation(Setting):
    def check(self, value: Any, count: int) -> Any:
        return inputs.many_degrees(value, self.name, count)


class _Heading(_Rotation):
    def check(self, value: Any, count: int) -> Any:
        return inputs.many_to_fixed(super().check(value, count)) % core.TURN

    def read(self, pool: SpritePool, slots: Slots) -> Any:
        return _tidy(pool._sprites.table.arrays[self.name][slots] / core.ONE)


class _Layer(Setting):
    def check(self, value: Any, count: int) -> Any:
        layer = super().check(value, count)
        if np.any(layer % 1):
            raise layer_refusal(value)
        return layer


class _Scale(Setting):
    """A number, or a tuple (x, y). A negative scale flips."""

    def check(self, value: Any, count: int) -> Any:
        if isinstance(value, tuple) and len(value) == 2:
            return [Setting.check(self, part, count) for part in value]
        both = super().check(value, count)
        return both, both

    def store(self, pool: SpritePool, slots: Slots, checked: Any) -> None:
        arrays = pool._sprites.table.arrays
        arrays["scale_x"][slots], arrays["scale_y"][slots] = checked

    def read(self, pool: SpritePool, slots: Slots) -> Any:
        x, y = (_tidy(pool._sprites.table.arrays[name][slots]) for name in ("scale_x", "scale_y"))
        return x if np.array_equal(x, y) else (x, y)


class _Color(Setting):
    """A colour or None for all, or a list with one for each."""

    def __init__(self, name: str, none: int) -> None:
        super().__init__(name)
        self.none = none

    def check(self, value: Any, count: int) -> Any:
        if isinstance(value, np.ndarray) and value.shape == (count, 3) and value.dtype.kind in "iu":
            parts = inputs.numbers(value.ravel(), self.name, value.size, 0, 255).astype(np.int64)
            return colors.pack(tuple(parts.reshape(-1, 3).T))
        if isinstance(value, list | np.ndarray) and np.iterable(value) and not any(map(_is_part, value)):
            if len(value) != count:
                raise TickfolkError(f"{self.name} has {len(value)} colours. Give one, or a list of {count}.")
            return [self._packed(one) for one in value]
        return self._packed(value)

    def read(self, pool: SpritePool, slots: Slots) -> Any:
        packed = pool._sprites.table.arrays[self.name][slots].tolist()
        return [None if argb == self.none else colors.unpack(argb) for argb in packed]

    def _packed(self, value: Any) -> int:
        return self.none if value is None else colors.packed(value, self.name)


class _Label(Setting):
    """Text, a Label or None for all, or a list with one for each."""

    def check(self, value: Any, count: int) -> Any:
        if isinstance(value, list | tuple | np.ndarray) and np.iterable(value):
            if len(value) != count:
                raise TickfolkError(f"label has {len(value)} texts. Give one, or a list of {count}.")
            return list(map(label_of, value))
        return [label_of(value)] * count

    def store(self, pool: SpritePool, slots: Slots, checked: Any) -> None:
        labels = pool._sprites.labels
        for slot, given in zip(slots.tolist(), checked, strict=True):
            if given != labels.get(slot):
                pool._label(slot, given)

    def read(self, pool: SpritePool, slots: Slots) -> Any:
        return list(map(pool._sprites.labels.get, slots.tolist()))


class _Visible(Setting):
    def check(self, value: Any, count: int) -> Any:
        return super().check(value, count) != 0

    def store(self, pool: SpritePool, slots: Slots, checked: Any) -> None:
        flags = pool._sprites.table.arrays["flags"]
        flags[slots] = (flags[slots] | art.HIDDEN) - checked * art.HIDDEN

    def read(self, pool: SpritePool, slots: Slots) -> Any:
        return pool._sprites.table.arrays["flags"][slots] & art.HIDDEN == 0


class _Paused(_Visible):
    def store(self, pool: SpritePool, slots: Slots, checked: Any) -> None:
        _retime(pool._playback, slots, pool._sprites.table.arrays["speed"][slots], checked)

    def read(self, pool: SpritePool, slots: Slots) -> Any:
        return pool._sprites.table.arrays["flags"][slots] & art.PAUSED != 0


class _Speed(Setting):
    def store(self, pool: SpritePool, slots: Slots, checked: Any) -> None:
        _retime(pool._playback, slots, checked, SETTINGS["paused"].read(pool, slots))


def _retime(playback: Playback, slots: Slots, speeds: Any, pauses: Any) -> None:
    for one in zip(slots.tolist(), speeds.tolist(), pauses.tolist(), strict=True):
        playback.retime(*one)


def _is_part(value: Any) -> bool:
    return isinstance(value, int | float | np.number)


def _tidy(values: Any) -> Any:
    return np.rint(values.astype(np.float64) * art.READ_STEPS) / art.READ_STEPS


def layer_of(value: Any, name: str) -> int:
    return inputs.whole(value, name, -art.MAX_LAYER, art.MAX_LAYER)


def layer_refusal(value: Any) -> TickfolkError:
    return TickfolkError(f"layer is {value!r}. Give a whole number.")


def label_of(value: Any) -> str | Label | None:
    if value is None or isinstance(value, (str, Label)):
        return value
    raise TickfolkError(f"label is {value!r}. Give text, a Label, or None.")


def seconds_of(over: float | None) -> float:
    return 0 if over is None else inputs.number(over, "over", _SHORTEST_STRETCH, MAX_SECONDS)


SETTINGS = {
    setting.name: setting
    for setting in (
        _Position("x"),
        _Position("y"),
        Setting("z"),
        _Heading("heading"),
        _Scale("scale", -art.MAX_SCALE, art.MAX_SCALE),
        _Rotation("rotation"),
        Setting("opacity", 0, 1),
        _Color("tint", art.PLAIN),
        _Color("team_color", art.NO_TEAM),
        _Layer("layer", -art.MAX_LAYER, art.MAX_LAYER),
        _Label("label"),
        _Visible("visible"),
        _Paused("paused"),
        _Speed("speed", 0, art.MAX_SPEED),
    )
}


def check_names(names: Iterable[str]) -> None:
    for name in names:
        if name not in SETTINGS:
            raise TickfolkError(f"A sprite has no setting {name!r}. {suggest(name, SETTINGS)}")


def check_all(settings: dict[str, Any], count: int) -> list[tuple[Setting, Any]]:
    """Keyword arguments, checked before any of them is stored."""
    check_names(settings)
    return [(SETTINGS[name], SETTINGS[name].check(value, count)) for name, value in settings.items()]


T = TypeVar("T")


class Attribute(Generic[T]):
    """A setting as an attribute of a group."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._setting = SETTINGS[name]

    def __get__(self, holder: Any, owner: type) -> T:
        value: Any = self
        if holder is not None:
            value = self._setting.read(holder._animator, holder._live())
            if isinstance(value, np.ndarray):
                inputs.read_only(value)
        return value  # type: ignore[no-any-return]

    def __set__(self, holder: Any, value: Any) -> None:
        slots = holder._live()
        checked = self._setting.check(value, len(slots))
        self._setting.store(holder._animator, slots, checked)
