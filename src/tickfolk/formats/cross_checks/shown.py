"""Events and statuses for which a scene has cosmetics or sounds, but which nothing brings about."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from tickfolk.art.look import Look
from tickfolk.core.errors import nearest
from tickfolk.core.findings import Finding, Keys
from tickfolk.formats.cross_checks.project import CheckedScene, Project
from tickfolk.sim import constants as sim
from tickfolk.sim.schema.kind import family_of, records_of

_COMPLAINTS = {
    "event": (
        "unknown-event",
        "No kind or clip has the event {name!r}, so this waits for the game to make it.",
    ),
    "status": (
        "ungiven-status",
        "No effect gives the status {name!r}, so this waits for the game to give it.",
    ),
}


def never_shown(project: Project) -> Iterator[Finding]:
    """A warning where the name is like one that exists, and else a note."""
    if not project.scenes:
        return
    records = [record for kind in family_of(*project.kinds) for _, record in records_of(kind._definition)]
    given = {key: {name for one in records if (name := getattr(one, key, None))} for key in _COMPLAINTS}
    for scene in project.scenes:
        events = {
            *sim.BUILT_IN_EVENTS,
            *given["event"],
            *(name for look in scene.looks for name in _events_of(look)),
        }
        cosmetics = scene.file.cosmetics
        yield from _unknown(scene, ("cosmetics", "events"), cosmetics.events, "event", events)
        yield from _unknown(scene, ("sounds",), scene.file.sounds, "event", events)
        yield from _unknown(scene, ("cosmetics", "statuses"), cosmetics.statuses, "status", given["status"])


def _events_of(look: Look) -> Iterator[str]:
    yield "end"
    for clip in look.clips.values():
        yield from clip.events
        yield from (f"{span}:{end}" for span in clip.spans for end in ("open", "close"))
    for sound in filter(None, (program.sound for program in look.programs.values())):
        yield from (sound, f"{sound}:start", f"{sound}:stop")


def _unknown(
    scene: CheckedScene, place: Keys, table: Mapping[str, object], sort: str, known: set[str]
) -> Iterator[Finding]:
    code, fault = _COMPLAINTS[sort]
    for key in table:
        if (name := key.rpartition(".")[2]) not in known:
            near = nearest(name, sorted(known))
            advice = (
                f"Did you mean {near!r}?"
                if near
                else f'Add {{ {sort} = "{name}" }} to a rule, or remove this.'
            )
            message = f"{fault.format(name=name)} {advice}"
            yield scene.report.finding("warning" if near else "note", (*place, key), code, message)
