"""Kinds and scripts as a file holds them: their keys, with every default written out."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any

import msgspec

from tickfolk.core import schema
from tickfolk.core.errors import TickfolkError
from tickfolk.core.findings import Report
from tickfolk.formats.saves import validate
from tickfolk.formats.saves.layout import KindData, ScriptData
from tickfolk.sim.compile.check_effects import build_script
from tickfolk.sim.compile.validate import define, link
from tickfolk.sim.schema.kind import Kind, family_of
from tickfolk.sim.schema.script import Script


class KindList:
    """The kinds of a file that is being written."""

    def __init__(self) -> None:
        self.data: list[KindData] = []
        self._places: dict[Kind, int] = {}

    def __call__(self, kind: Kind) -> int:
        """Its place."""
        if kind not in self._places:
            new = [one for one in dict.fromkeys(family_of(kind)) if one not in self._places][::-1]
            self._places.update((one, len(self.data) + i) for i, one in enumerate(new))
            self.data += [KindData(one.name, _filled(one._definition), self._uses(one._uses)) for one in new]
        return self._places[kind]

    def script(self, script: Script) -> ScriptData:
        return ScriptData(_filled(script.keys), self._uses(script.uses))

    def _uses(self, uses: dict[str, Kind]) -> dict[str, int]:
        return {name: self(other) for name, other in uses.items()}


def kinds_of(listed: Sequence[KindData]) -> list[Kind]:
    @cache
    def defined(place: int) -> Kind:
        kind = listed[place]
        validate.require(kind.keys.get("extends") is None, "a kind extends another")
        return define(kind.keys, kind.name, Report(), lambda name: defined(kind.uses[name]))

    kinds = []
    for place, kind in enumerate(listed):
        try:
            kinds.append(link(defined(place)))
        except TickfolkError as error:
            raise _unreadable(f"kind {kind.name!r}", error) from None
    return kinds


def script_of(data: ScriptData, kinds: Sequence[Kind]) -> Script:
    try:
        return build_script(data.keys, Report(), lambda name: kinds[data.uses[name]])
    except TickfolkError as error:
        raise _unreadable("effects", error) from None


def _unreadable(what: str, error: TickfolkError) -> TickfolkError:
    return TickfolkError(
        f"This version cannot read the file's {what}. Upgrade tickfolk, or use another copy of the file.\n{error}"
    )


def _filled(value: Any) -> Any:
    """Plain data with every default written out, so that a later change of one leaves the file as it was meant."""
    if isinstance(value, msgspec.Struct):
        config = value.__struct_config__
        tag = {config.tag_field: config.tag} if config.tag_field else {}
        return tag | {
            key: _filled(getattr(value, f.name)) for key, f in schema.fields_of(type(value)).items()
        }
    if isinstance(value, dict):
        return {key: _filled(item) for key, item in value.items()}
    return list(map(_filled, value)) if isinstance(value, tuple) else value
