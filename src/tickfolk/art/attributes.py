"""The settings of a sprite: how each is checked, stored and read back, for one sprite or for many."""

from __future__ import annotations

from typing import Any, Generic, Protocol, TypeVar

import numpy as np

from tickfolk.art import colors
from tickfolk.art import constants as art
from tickfolk.art.lettering import Label
from tickfolk.art.library import Library
from tickfolk.art.playback import Playback
from tickfolk.art.sprites import Sprites
from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.core.limits import MAX_COORDINATE

MAX_SCALE = 1000
MAX_SPEED = 1000
_DIGITS = 4  # what fixed point and 32-bit floats keep of a decimal


class Pool(Protocol):
    _library: Library
    _sprites: Sprites
    _playback: Playback


class Setting:
    """A number in the column of its name. `count` is None for one sprite, and `slots` then is one slot."""

    def __init__(self, name: str, low: float = -MAX_COORDINATE, high: float = MAX_COORDINATE) -> None:
        self.name = name
        self.low = low
        self.high = high

    def check(self, value: Any, count: int | None) -> Any:
        if count is None:
            return inputs.number(value, self.name, self.low, self.high)
        return inputs.numbers(value, self.name, count, self.low, self.high)

    def store(self, pool: Pool, slots: Any, checked: Any) -> None:
        pool._sprites.table.arrays[self.name][slots] = checked

    def read(self, pool: Pool, slots: Any) -> Any:
        return _tidy(pool._sprites.table.arrays[self.name][slots])


class _Position(Setting):
    def read(self, pool: Pool, slots: Any) -> Any:
        sprites = pool._sprites
        axis = "xy".index(self.name)
        if isinstance(slots, int):
            return sprites.placement(slots)[axis]
        values = sprites.table.arrays[self.name][slots]
        for i in np.flatnonzero(sprites.table.arrays["parent"][slots] != core.NONE).tolist():
            values[i] = sprites.placement(int(slots[i]))[axis]
        return values


class _Rotation(Setting):
    def check(self, value: Any, count: int | None) -> Any:
        return (
            inputs.degrees(value, self.name)
            if count is None
            else inputs.many_degrees(value, self.name, count)
        )


class _Heading(_Rotation):
    def check(self, value: Any, count: int | None) -> Any:
        degrees = super().check(value, count)
        return (inputs.to_fixed(degrees) if count is None else inputs.many_to_fixed(degrees)) % core.TURN

    def read(self, pool: Pool, slots: Any) -> Any:
        return np.round(pool._sprites.table.arrays[self.name][slots] / core.ONE, _DIGITS)


class _Layer(Setting):
    def check(self, value: Any, count: int | None) -> Any:
        layer = super().check(value, count)
        if np.any(layer % 1):
            raise TickfolkError(f"layer is {value!r}. Give a whole number.")
        return layer


class _Scale(Setting):
    """A number, or a tuple (x, y). A negative scale flips."""

    def check(self, value: Any, count: int | None) -> Any:
        if count is not None and isinstance(value, tuple) and len(value) == 2:
            return [Setting.check(self, part, count) for part in value]
        if count is None and isinstance(value, tuple | list):
            return inputs.pair(value, self.name, self.low, self.high)
        both = super().check(value, count)
        return both, both

    def store(self, pool: Pool, slots: Any, checked: Any) -> None:
        arrays = pool._sprites.table.arrays
        arrays["scale_x"][slots], arrays["scale_y"][slots] = checked

    def read(self, pool: Pool, slots: Any) -> Any:
        x, y = (_tidy(pool._sprites.table.arrays[name][slots]) for name in ("scale_x", "scale_y"))
        return x if np.array_equal(x, y) else (x, y) if np.ndim(x) else (float(x), float(y))


class _Color(Setting):
    """A colour or None; for many sprites, one for all or a list with one for each."""

    def __init__(self, name: str, none: int) -> None:
        super().__init__(name)
        self.none = none

    def check(self, value: Any, count: int | None) -> Any:
        if isinstance(value, np.ndarray) and value.shape == (count, 3) and value.dtype.kind in "iu":
            parts = inputs.numbers(value.ravel(), self.name, value.size, 0, 255).astype(np.int64)
            return colors.pack(tuple(parts.reshape(-1, 3).T))
        many = count is not None and isinstance(value, list | np.ndarray) and np.iterable(value)
        if many and not any(_is_part(v) for v in value):
            if len(value) != count:
                raise TickfolkError(f"{self.name} has {len(value)} colours. Give one, or a list of {count}.")
            return [self.check(one, None) for one in value]
        return self.none if value is None else colors.pack(colors.rgb(value, self.name))

    def read(self, pool: Pool, slots: Any) -> Any:
        packed = np.atleast_1d(pool._sprites.table.arrays[self.name][slots]).tolist()
        found = [None if argb == self.none else colors.unpack(argb) for argb in packed]
        return found[0] if isinstance(slots, int) else found


class _Label(Setting):
    """Text, a Label or None; for many sprites, one for all or a list with one for each."""

    def check(self, value: Any, count: int | None) -> Any:
        if count is not None and isinstance(value, list | tuple | np.ndarray) and np.iterable(value):
            if len(value) != count:
                raise TickfolkError(f"label has {len(value)} texts. Give one, or a list of {count}.")
            return [self.check(one, None)[0] for one in value]
        if not isinstance(value, str | Label | None):
            raise TickfolkError(f"label is {value!r}. Give text, a Label, or None.")
        return [value] * (1 if count is None else count)

    def store(self, pool: Pool, slots: Any, checked: Any) -> None:
        laid: dict[Any, tuple[tuple[int, ...], int]] = {}
        for slot, given in zip(np.atleast_1d(slots).tolist(), checked, strict=True):
            if given == pool._sprites.labels.get(slot):
                continue
            if given not in laid:
                label = given if isinstance(given, Label) else Label(given or "")
                laid[given] = pool._library.letters(label), label._packed
            pool._sprites.set_label(slot, given, *laid[given])

    def read(self, pool: Pool, slots: Any) -> Any:
        labels = pool._sprites.labels
        return labels.get(slots) if isinstance(slots, int) else list(map(labels.get, slots.tolist()))


class _Visible(Setting):
    def check(self, value: Any, count: int | None) -> Any:
        return super().check(inputs.flag(value, self.name) if count is None else value, count) != 0

    def store(self, pool: Pool, slots: Any, checked: Any) -> None:
        flags = pool._sprites.table.arrays["flags"]
        flags[slots] = (flags[slots] | art.HIDDEN) - checked * art.HIDDEN

    def read(self, pool: Pool, slots: Any) -> Any:
        return pool._sprites.table.arrays["flags"][slots] & art.HIDDEN == 0


class _Paused(_Visible):
    def store(self, pool: Pool, slots: Any, checked: Any) -> None:
        _retime(pool._playback, slots, pool._sprites.table.arrays["speed"][slots], checked)

    def read(self, pool: Pool, slots: Any) -> Any:
        return pool._sprites.table.arrays["flags"][slots] & art.PAUSED != 0


class _Speed(Setting):
    def store(self, pool: Pool, slots: Any, checked: Any) -> None:
        _retime(pool._playback, slots, checked, SETTINGS["paused"].read(pool, slots))


def _retime(playback: Playback, slots: Any, speeds: Any, pauses: Any) -> None:
    for one in zip(*(np.atleast_1d(column).tolist() for column in (slots, speeds, pauses)), strict=True):
        playback.retime(*one)


def _is_part(value: Any) -> bool:
    return isinstance(value, int | float | np.number)


def _tidy(values: Any) -> Any:
    return np.round(values.astype(np.float64), _DIGITS) if values.dtype == np.float32 else values


SETTINGS = {
    setting.name: setting
    for setting in (
        _Position("x"),
        _Position("y"),
        Setting("z"),
        _Heading("heading"),
        _Scale("scale", -MAX_SCALE, MAX_SCALE),
        _Rotation("rotation"),
        Setting("opacity", 0, 1),
        _Color("tint", art.PLAIN),
        _Color("team_color", art.NO_TEAM),
        _Layer("layer", -art.MAX_LAYER, art.MAX_LAYER),
        _Label("label"),
        _Visible("visible"),
        _Paused("paused"),
        _Speed("speed", 0, MAX_SPEED),
    )
}


def check_all(settings: dict[str, Any], count: int | None) -> list[tuple[Setting, Any]]:
    """Keyword arguments, checked before any of them is stored."""
    for name in settings:
        if name not in SETTINGS:
            raise TickfolkError(f"A sprite has no setting {name!r}. {suggest(name, SETTINGS)}")
    return [(SETTINGS[name], SETTINGS[name].check(value, count)) for name, value in settings.items()]


T = TypeVar("T")


class Attribute(Generic[T]):
    """A setting as an attribute of a sprite or of a group."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._setting = SETTINGS[name]

    def __get__(self, holder: Any, owner: type) -> T:
        value: Any = self
        if holder is not None:
            value = self._setting.read(holder._animator, holder._live())
            if isinstance(value, np.ndarray):
                inputs.read_only(value)
            elif isinstance(value, np.generic):
                value = value.item()
        return value  # type: ignore[no-any-return]

    def __set__(self, holder: Any, value: Any) -> None:
        slots = holder._live()
        checked = self._setting.check(value, None if isinstance(slots, int) else len(slots))
        self._setting.store(holder._animator, slots, checked)
