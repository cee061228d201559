"""Lowers work programs: each timed step becomes a state."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from tickfolk.core.errors import suggest
from tickfolk.core.findings import Keys, Report
from tickfolk.sim.schema.moves import PickUp, PutDown, Wait, WaitFor, WalkTo
from tickfolk.sim.schema.states import Rule, State
from tickfolk.sim.schema.work import Step, Work

HANDLING_TIME = "600ms"
NEAR_A_PLACE = 24
_COMMON = ("action", "event", "spawn")
_VERBS = {  # with the keys that each takes beside the common ones
    "walk_to": ("within", "speed"),
    "work": ("for_",),
    "pick_up": ("for_", "within", "ware"),
    "put_down": ("for_", "use_up"),
    "wait": (),
    "wait_for": ("for_", "within", "ware"),
}


def states_of(
    works: Mapping[str, Work], states: Mapping[str, State], report: Report
) -> tuple[dict[str, State], Callable[[Keys], Keys]]:
    """The states, and one for each step: NAME for the first, then NAME.1, NAME.2 and so on.

    With them comes a function that gives the place at which any of their keys was written.
    """
    made = dict(states)
    origins: dict[str | int, Keys] = {}
    known = [*states, *works]
    for name, work in works.items():
        named: list[tuple[Keys, str | None]] = [(("next",), work.next), (("otherwise",), work.otherwise)]
        named += [(("when", i, "go"), other) for i, rule in enumerate(work.when) for other in rule.states]
        for keys, other in named:
            if other is not None and other not in known:
                message = f"There is no state or work {other!r}. {suggest(other, known)}"
                report.error(("work", name, *keys), "unknown-state", message)
        names = [name, *(f"{name}.{i}" for i in range(1, len(work.steps))), work.next or name]
        loaded = False
        for i, step in enumerate(work.steps):
            origins[names[i]] = ("work", name, "steps", i)
            if names[i] in made:
                report.error(("work", name), "conflicting-keys", f"{names[i]!r} is a state too. Rename one.")
            if _is_sound(step, origins[names[i]], report):
                made[names[i]] = _state(step, work, names[i + 1], work.otherwise or name, loaded)
            loaded = bool(step.pick_up) or (loaded and not step.put_down)
    if works:
        report.stop_on_errors()

    def origin(keys: Keys) -> Keys:
        if keys[:1] != ("states",) or not keys[1:] or keys[1] not in origins:
            return keys
        step = origins[keys[1]]
        is_shared = keys[2:3] == ("when",) and keys[3:] and int(keys[3]) < len(works[str(step[1])].when)
        return (
            (*step[:2], *keys[2:]) if is_shared else (*step, *keys[2:3]) if keys[2:3] != ("when",) else step
        )

    return made, origin


def _is_sound(step: Step, keys: Keys, report: Report) -> bool:
    given = [
        key for key in step.__struct_fields__ if (v := getattr(step, key)) is not None and v is not False
    ]
    verbs = [key for key in given if key in _VERBS]
    if len(verbs) != 1:
        report.error(keys, "bad-step", f"A step does one thing. Give exactly one of: {', '.join(_VERBS)}.")
        return False
    for key in given:
        if key not in (*verbs, *_COMMON, *_VERBS[verbs[0]]):
            report.error(
                (*keys, key.rstrip("_")), "bad-step", f"This has no use with `{verbs[0]}`. Remove it."
            )
    if step.work and step.for_ is None:
        report.error(keys, "bad-step", 'Work takes a time. Add one, such as `for = "4s"`.')
    return True


def _state(step: Step, work: Work, then: str, otherwise: str, loaded: bool) -> State:
    def keys(action: str | None, *rules: Rule) -> dict[str, Any]:
        when = (*work.when, *rules)
        return {"action": step.action or action, "event": step.event, "spawn": step.spawn, "when": when}

    arrived, failed = Rule(arrived=True, go=then), Rule(no_route=True, go=otherwise)
    done = Rule(after=step.wait or step.for_ or HANDLING_TIME, go=then)
    if step.walk_to is not None:
        walk = keys("walkload" if loaded else "walk", arrived, failed)
        return WalkTo(
            place=step.walk_to, places=work.places, within=step.within or 0, speed=step.speed, **walk
        )
    if step.wait_for is not None:
        waiting = keys(None, arrived, *([Rule(after=step.for_, go=otherwise)] if step.for_ else []))
        within = NEAR_A_PLACE if step.within is None else step.within
        return WaitFor(place=step.wait_for, places=work.places, within=within, ware=step.ware, **waiting)
    if step.pick_up:
        reach: dict[str, Any] = {} if step.within is None else {"within": step.within}
        return PickUp(ware=step.ware, **reach, **keys("pick_up", failed, done))
    if step.put_down:
        return PutDown(use_up=bool(step.use_up), **keys("put_down", done))
    return Wait(**keys(step.work, done))
