"""Makes a script of the effects that the game gives."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any

import numpy as np

from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.core.findings import Report
from tickfolk.core.inputs import Ints
from tickfolk.sim import constants as sim
from tickfolk.sim.compile import check_effects
from tickfolk.sim.compile.moves import check_suits
from tickfolk.sim.handles import variables
from tickfolk.sim.schema.effects import nested
from tickfolk.sim.schema.kind import Kind
from tickfolk.sim.schema.script import Script
from tickfolk.sim.simulation import Simulation

_DEEPEST = 16  # statuses within statuses; the schema refuses fewer


def script_for(s: Simulation, slots: Ints, effects: Sequence[Any]) -> Script:
    """`spawn` may be a Kind or a path. A name is of a kind in this world, or else a stock kind's.

    It is not looked for beside the doer's file, which a world that came from a save would not know.
    """
    given: dict[str, Kind] = {}

    def plain(tables: Any, depth: int) -> Any:
        if not isinstance(tables, list | tuple) or depth > _DEEPEST:
            return tables
        return [with_names(table, depth) if isinstance(table, Mapping) else table for table in tables]

    def with_names(table: Mapping[str, Any], depth: int) -> dict[str, Any]:
        table = dict(table)
        if isinstance(table.get("spawn"), Kind | PathLike):
            kind = s.find_kind(table["spawn"])
            table["spawn"] = f"{kind.name} {len(given)}"
            given[table["spawn"]] = kind
        return table | ({"do": plain(table["do"], depth + 1)} if "do" in table else {})

    def find(name: str) -> Kind:
        known = s.compiler.latest[name].kind if name in s.compiler.latest else None
        kind = given.get(name) or known or s.find_kind(name)
        check_suits(kind, s.space.side_view)
        return kind

    listed = effects[0] if len(effects) == 1 and isinstance(effects[0], list | tuple) else effects
    script = check_effects.build_script({"tick_rate": s.tick_rate, "do": plain(listed, 0)}, Report(), find)
    _require_variables(s, slots, script)
    return script


def _require_variables(s: Simulation, slots: Ints, script: Script) -> None:
    """Each doer must have those that an expression calls its own, unless an effect before it gives them."""
    made: set[str] = set()
    for keys, effect in nested(("do",), script.keys.do):
        for _, text in () if check_effects.in_status(keys) else check_effects.expressions_of(effect):
            for one in check_effects.own_variables(text):
                name = str(one.operand)
                if name not in made and len(lacking := slots[np.isnan(variables.read(s, slots, name))]):
                    advice = suggest(name, [*variables.names_of(s, lacking[:1]), *sim.NUMBERS])
                    message = f"{variables.described(s, lacking[0])} has no number {name!r}. {advice}"
                    raise TickfolkError(check_effects.at_column(text, one.column, message))
        made.update((effect.set or effect.add or ()) if effect.to == "self" else ())
