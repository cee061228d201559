"""Lowers formulas to bytecode, and effects and scripts to rows."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tickfolk.sim import constants as sim
from tickfolk.sim.compile.units import Numbers, Units, is_length
from tickfolk.sim.schema.effects import VERBS, Effect, numbers_of, verbs_of
from tickfolk.sim.state.tables import Tables

_COLUMN_OF = {"status": "name", "cure": "name", "signal": "name", "event": "name", "spawn": "kind"}


class EffectCompiler:
    """For one kind or script. `script` compiles the effects of a status, and gives their key."""

    def __init__(self, tables: Tables, units: Units, script: Callable[[tuple[Effect, ...]], int]) -> None:
        self._tables, self._units, self._script = tables, units, script

    def span(self, effects: Sequence[Effect]) -> tuple[int, int]:
        """The first of their rows, and the end."""
        return self.append(self.rows(effects))

    def append(self, rows: Sequence[Numbers]) -> tuple[int, int]:
        for row in rows:
            self._tables.effects.append(row)
        return self._tables.effects.used - len(rows), self._tables.effects.used

    def rows(self, effects: Sequence[Effect]) -> list[Numbers]:
        return list(map(self._row, effects))

    def _row(self, effect: Effect) -> Numbers:
        units, verb = self._units, verbs_of(effect)[0]
        aims = effect.aim in sim.AIMS
        n = units.numbers(effect, "aim" if aims else None) | {"verb": list(VERBS).index(verb)}
        if verb in n:
            n[_COLUMN_OF.get(verb, "amount")] = n.pop(verb)
        if aims:
            n["aims_at"] = sim.AIMS.index(str(effect.aim))
        if effect.within is None:
            n["to"] = sim.PARTIES.index(str(effect.to))
        else:
            n |= {"to": sim.OTHER, "who": units.who(effect.to)}
        if effect.team is not None:
            n["team"] = units.team(effect.team)
        if effect.do:
            n["script"] = self._script(effect.do)
        table = self._tables.assignments
        n["first_assignment"] = table.used
        for name, formula in numbers_of(effect)[1].items():
            number = units.name(name) if effect.to == "world" else units.number(name)
            scale = units.scale if effect.to != "world" and is_length(number) else 1
            table.append({"number": number, "formula": units.formula(formula, scale)})
        return n | {"end_assignment": table.used}
