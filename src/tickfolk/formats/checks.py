"""What `check` finds. It runs the loaders' own validators, and keeps what they report."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from tickfolk.art.look import Look
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.core.findings import Finding, Keys, Refused, Report
from tickfolk.formats import catalog, cross_checks, series, tiled, toml
from tickfolk.formats.cross_checks.project import CheckedScene, Project
from tickfolk.formats.files import beside, missing
from tickfolk.formats.kind_file import load_kind, read_kind
from tickfolk.formats.scenes.ground_file import read_backdrop, read_tiles
from tickfolk.formats.scenes.readers import reader_of
from tickfolk.formats.scenes.scene_file import SceneReader, read_written
from tickfolk.sim import constants as sim
from tickfolk.sim.schema.kind import Kind
from tickfolk.sim.schema.states import actions_of
from tickfolk.view.clip_resolver import clip_name_for


def check(path: Path, **options: Any) -> list[Finding]:
    """The findings for a file, or for a folder and those below it. Raises only if there is nothing to check."""
    if not path.exists() and not series.is_pattern(path):
        raise TickfolkError(missing(path))
    project = Project(whole=path.is_dir() or toml.sort_of(path) != "kind")
    return _check(path, project, options) + cross_checks.findings_of(project)


def _check(path: Path, project: Project, options: dict[str, Any]) -> list[Finding]:
    """What each file shows by itself. The kinds and scenes that load are added to the project."""
    if path.is_dir():
        ours = sorted(
            file
            for ending in ("toml", "tmx", "tmj")
            for file in path.rglob(f"*.{ending}")
            if _is_ours(file, path)
        )
        named = {_map_of(file) for file in ours}  # these are checked with their scenes, and so from the side
        found = [
            finding for file in ours if file.resolve() not in named for finding in _check(file, project, {})
        ]
        claimed = next((known for known in catalog.FORMATS if known.check and known.claims(path)), None)
        if claimed is not None and claimed.check is not None:
            found += claimed.check(path, **options)
        if ours or claimed:
            return list(dict.fromkeys(found))
    sort = None if path.is_dir() else toml.sort_of(path)
    if sort is None and (path.suffix.lower() == ".toml" or tiled.is_map(path)):
        sort = "scene"
    if sort in _OUR_FILES:
        return _caught(path, lambda: _OUR_FILES[sort](path, project))
    known = catalog.format_of(path, options)
    if known.check is not None:
        return known.check(path, **options)
    return _caught(path, lambda: _notes(path, catalog.load_look(path, None, None, **options).notes))


def _is_ours(file: Path, folder: Path) -> bool:
    hidden = any(part.startswith(".") for part in file.relative_to(folder).parts)
    return not hidden and file.is_file() and (toml.sort_of(file) is not None or tiled.is_map(file))


def _map_of(file: Path) -> Path | None:
    """The Tiled map that a scene file names."""
    with suppress(TickfolkError):
        if toml.sort_of(file) == "scene" and (terrain := read_written(file).file.terrain) and terrain.map:
            return beside(file, terrain.map).resolve()
    return None


def _caught(path: Path, run: Callable[[], list[Finding]]) -> list[Finding]:
    try:
        return run()
    except Refused as error:
        return list(error.findings)
    except TickfolkError as error:
        return [Finding(error.file or str(path), error.line or 0, "error", "unreadable", error.message)]


def _notes(path: Path, notes: tuple[str, ...]) -> list[Finding]:
    return [Finding(str(path), 0, "note", "assumed", note) for note in notes]


def _kind(path: Path, project: Project) -> list[Finding]:
    """A kind is held against the look of the same name beside it, if there is one."""
    kind, report = read_kind(path)
    project.kinds.append(kind)
    if (look := beside(path, f"{toml.stem_of(path)}.look.toml")).is_file():
        for keys, message in _lacking(kind, catalog.load_look(look)):
            report.warning(keys, "missing-action", message)
    return report.findings


def _scene(path: Path, project: Project) -> list[Finding]:
    reader = reader_of(path)
    scene = reader.scene()
    report: Report = reader.report
    kinds = [*dict.fromkeys(reader.level.kinds), *_only_dressed(reader)]
    project.kinds += kinds
    worn = [look for kind in [*scene.looks] for look in scene._looks_of(kind)]
    worn += [*(prop.look for prop in scene._props), *scene._cosmetics.looks()]
    project.scenes.append(CheckedScene(reader.file, report, kinds, worn))
    spawned = {reader.level.kinds[i].name: i for i in reversed(range(len(reader.file.spawn)))}
    for compiled in scene.world._simulation.compiler.kinds:
        name = compiled.kind.name
        place: Keys = (
            ("looks", name) if name in reader.file.looks else ("spawn", spawned.get(name, 0), "kind")
        )
        looks = scene._looks_of(name)
        if not looks and name not in reader.file.looks:
            report.warning(
                place, "no-look", f"Nothing shows a {name!r}. Give it a look under [looks], or [] for none."
            )
        for look in looks:
            for _, message in _lacking(compiled.kind, look):
                report.warning(place, "missing-action", message)
    return (
        report.findings
        + _notes(path, tuple(note for note in scene.notes if note not in reader.reported))
        + [finding for file in sorted(reader.level.kind_files) for finding in _check(file, project, {})]
    )


def _only_dressed(reader: SceneReader) -> Iterator[Kind]:
    """The kinds that a scene gives a look, a layer or cosmetics but does not spawn, and so the game does."""
    files = reader.kind_files_nearby()
    for name in dict.fromkeys(kind for _, kind in reader.kinds_named()):
        if name in files and files[name] not in reader.level.kind_files:
            with suppress(TickfolkError):  # its faults are not the scene's
                yield load_kind(files[name])


def _lacking(kind: Kind, look: Look) -> Iterator[tuple[Keys, str]]:
    """A look with a single clip shows that for everything, on purpose."""
    told = {sim.BUILT_IN_NAMES[sim.NOTHING]}
    for name, state in kind._definition.states.items() if len(look.clips) > 1 else ():
        moving, still = ("Walk", state.action or "Ready") if kind._definition.drill else actions_of(state)
        for action in (moving, still) if state.walks else (still,):
            if action not in told and clip_name_for(look, action) is None:
                told.add(action)
                advice = suggest(action, [*look.clips, *look.programs])
                message = (
                    f"The look {look.name!r} lacks {action!r}, shown by {kind.name!r} in {name!r}. {advice}"
                )
                yield ("states", name, "action" if action == state.action else "still_action"), message


_OUR_FILES: dict[str, Callable[[Path, Project], list[Finding]]] = {
    "kind": _kind,
    "scene": _scene,
    "ground": lambda path, _: [] if read_backdrop(path) else read_tiles(path)[2].findings,
}
