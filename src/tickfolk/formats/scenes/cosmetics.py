"""Reads a scene's cosmetics, and the looks and colours that any part of a scene names."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tickfolk.art import colors
from tickfolk.art.lettering import Label
from tickfolk.art.look import Look
from tickfolk.art.sprite import FLASH_SECONDS
from tickfolk.core import durations, schema
from tickfolk.core.errors import suggest
from tickfolk.core.findings import Keys, Report
from tickfolk.core.schema import Record, TickRate
from tickfolk.formats import catalog
from tickfolk.formats.files import beside
from tickfolk.formats.scenes import cosmetic_keys as keys_of
from tickfolk.formats.scenes.cosmetic_keys import CosmeticKeys, LookSource
from tickfolk.formats.scenes.homes import Homes
from tickfolk.formats.scenes.level import blame
from tickfolk.view.camera import SHAKE_SECONDS
from tickfolk.view.cosmetics import (
    MOST_STATUSES,
    Bar,
    Cosmetics,
    Dressing,
    Flash,
    Number,
    Reaction,
    Shake,
    names_in,
)

_HEALTHY, _HURT = (110, 206, 96), (232, 72, 64)


class CosmeticsReader:
    """Files are looked for in `homes`. `given` are looks that need no loading, by their keys."""

    def __init__(self, homes: Homes | None, report: Report, given: Mapping[Keys, Look] | None = None) -> None:
        self._homes, self._report, self._given = homes, report, given or {}
        self._tick_rate: int | None = None

    def look(self, given: str | LookSource, keys: Keys) -> Look:
        source = LookSource(source=given) if isinstance(given, str) else given
        options: dict[str, str | Path] = {
            key: self._file(value)
            for key in ("palette", "art", "game_dir")
            if (value := getattr(source, key))
        }
        if source.game:
            options["game"] = source.game
        with blame(self._report, keys, "bad-look"):
            near = self._homes.near(source.source, "look") if self._homes else None
            return self._given.get(keys) or catalog.load_look(source.source, source.name, near, **options)

    def clip(self, look: Look, name: str, keys: Keys) -> None:
        if not look.find(name):
            advice = suggest(name, [*look.clips, *look.programs])
            raise self._report.refusal(keys, "unknown-clip", f"{look.name!r} has no clip {name!r}. {advice}")

    def color(self, color: colors.Color, keys: Keys) -> colors.Rgb:
        with blame(self._report, keys, "bad-value"):
            return colors.rgb(color, "It")

    def read(self, file: CosmeticKeys, tick_rate: int) -> Cosmetics:
        self._tick_rate = tick_rate
        if len(names_in(file.statuses)) > MOST_STATUSES:
            message = f"Up to {MOST_STATUSES} statuses can be shown. Leave some out."
            raise self._report.refusal(("cosmetics", "statuses"), "too-large", message)
        return Cosmetics(
            {name: self._reaction(keys, ("cosmetics", "events", name)) for name, keys in file.events.items()},
            {
                name: self._dressing(keys, ("cosmetics", "statuses", name))
                for name, keys in file.statuses.items()
            },
            {kind: self._bar(keys, ("cosmetics", "bars", kind)) for kind, keys in file.bars.items()},
        )

    def _reaction(self, keys: keys_of.EventKeys, place: Keys) -> Reaction:
        flash = number = shake = None
        if (given := keys.flash) is not None:
            given = given if isinstance(given, keys_of.FlashKeys) else keys_of.FlashKeys(color=given)
            flash = Flash(
                self.color(given.color, (*place, "flash")), self._seconds(given.for_, FLASH_SECONDS)
            )
        if (text := keys.number) is not None:
            text = text if isinstance(text, keys_of.NumberKeys) else keys_of.NumberKeys(color=text)
            color = self.color(text.color, (*place, "number"))
            with blame(self._report, (*place, "number", "font"), "bad-value"):
                label = Label(
                    text.text, color, text.size, None if text.font is None else self._file(text.font)
                )
            number = Number(label, self._seconds(text.for_, 0), text.rise)
        if (jolt := keys.shake) is not None:
            jolt = jolt if isinstance(jolt, keys_of.ShakeKeys) else keys_of.ShakeKeys(pixels=jolt)
            shake = Shake(jolt.pixels, self._seconds(jolt.for_, SHAKE_SECONDS))
        look = self._shown(keys, place, ("play", "layer", "attach"))
        return Reaction(flash, number, shake, look, keys.play, keys.layer, keys.attach)

    def _dressing(self, keys: keys_of.StatusKeys, place: Keys) -> Dressing:
        tint = None if keys.tint is None else self.color(keys.tint, (*place, "tint"))
        look = self._shown(keys, place, ("play", "point", "behind"))
        return Dressing(tint, look, keys.play, keys.point, keys.behind)

    def _shown(
        self, keys: keys_of.EventKeys | keys_of.StatusKeys, place: Keys, its: tuple[str, ...]
    ) -> Look | None:
        if keys.look is None:
            for key in (key for key in its if key in schema.given_of(keys)):
                raise self._report.refusal((*place, key), "missing-key", "This is for a `look`. Add one.")
            return None
        look = self.look(keys.look, (*place, "look"))
        if keys.play is not None:
            self.clip(look, keys.play, (*place, "play"))
        return look

    def _bar(self, keys: keys_of.BarKeys | bool, place: Keys) -> Bar | None:
        """It turns red when low, unless it has a colour of its own."""
        if isinstance(keys, bool):
            return self._bar(keys_of.BarKeys(), place) if keys else None
        of_team = keys.color == "team"
        color = _HEALTHY if keys.color is None or of_team else self.color(keys.color, (*place, "color"))
        low = self.color(keys.low or (_HURT if keys.color is None else color), (*place, "low"))
        return Bar(color, low, of_team, keys.size, keys.above, keys.hide_full)

    def _seconds(self, time: str | None, usual: float) -> float:
        return usual if time is None else float(durations.seconds(time, self._tick_rate))

    def _file(self, name: str) -> Path:
        return Path(name) if self._homes is None else beside(self._homes.near(name), name)


class _Arguments(Record, frozen=True, kw_only=True):
    tick_rate: TickRate
    cosmetics: CosmeticKeys


def from_python(given: Any, tick_rate: int) -> Cosmetics:
    looks: dict[Keys, Look] = {}

    def plain(value: Any, keys: Keys) -> Any:
        if isinstance(value, Look) and keys[-1] == "look":
            looks[keys] = value
            return value.name or "look"
        if isinstance(value, Mapping) and len(keys) <= 4:
            return {key: plain(inner, (*keys, key)) for key, inner in value.items()}
        return str(value) if isinstance(value, Path) else value

    report = Report("")
    file = schema.parse(
        {"tick_rate": tick_rate, "cosmetics": plain(given, ("cosmetics",))}, _Arguments, report
    )
    return CosmeticsReader(None, report, looks).read(file.cosmetics, tick_rate)
