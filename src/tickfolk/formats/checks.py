"""What `check` finds. It runs the loaders' own validators, and keeps what they report."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from tickfolk.art.look import Look
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.core.findings import Finding, Keys, Refused, Report
from tickfolk.formats import catalog, cross_checks, folders, movingai, series, tiled, toml, unsupported
from tickfolk.formats.cross_checks.project import CheckedScene, Project
from tickfolk.formats.files import beside, missing, read_bytes
from tickfolk.formats.folders import Source
from tickfolk.formats.images import read_film
from tickfolk.formats.kind_file import load_kind, read_kind
from tickfolk.formats.looks import plain_pictures
from tickfolk.formats.saves import codec, envelope
from tickfolk.formats.scenes.extending import has_map
from tickfolk.formats.scenes.ground_file import read_backdrop, read_tiles
from tickfolk.formats.scenes.readers import reader_of
from tickfolk.formats.scenes.scene_file import SceneReader, parse_scene, read_parent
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
        return _folder(path, project, options)
    sort = _sort_of(path) or ("scene" if path.suffix.lower() == ".toml" and not toml.sort_of(path) else None)
    if sort is not None:
        return _caught(path, lambda: _OTHER_FILES[sort](path, project))
    return _source(Source(path.name, path, catalog.format_of(path, options)), options)


def _folder(root: Path, project: Project, options: dict[str, Any]) -> list[Finding]:
    """Each source of looks, each other file that can be read, and a note of those that cannot."""
    files = [file for folder in folders.walk(root) for file in series.files_in(folder)]
    others = sorted(file for file in files if file.suffix.lower() in _OTHER_ENDINGS and _is_other(file))
    named = {part.resolve() for file in others for part in _parts_of(file)}
    sources = folders.sources_in(root, catalog.FORMATS)
    if not others and not sources:
        catalog.looks_in(root, None, options)  # which says why there is nothing
    found = [f for source in sources for f in _source(source, source.options_among(options, catalog.FORMATS))]
    for file in others:
        if file.resolve() not in named:
            found += _caught(file, partial(_check, file, project, {}))
    return list(dict.fromkeys(found + _unsupported(files)))


def _source(source: Source, options: dict[str, Any]) -> list[Finding]:
    path = source.path
    if source.format is None:
        return _pictures(source, options)
    if source.format.check is not None:
        return source.format.check(path, **options)
    return _caught(path, lambda: _notes(path, catalog.load_look(path, None, None, **options).notes))


def _pictures(source: Source, options: dict[str, Any]) -> list[Finding]:
    """Every damaged one is named. Those that make no character are only decoded: no game need load them as a look."""
    found = []
    if source.is_character or options:
        load = partial(plain_pictures.load_folder, source.path, source.layout, source.name, **options)
        found = _caught(source.path, lambda: _notes(source.path, load().notes))
        if all(finding.severity != "error" for finding in found):
            return found
    pictures = [picture for paths in source.layout.values() for picture in paths]
    return [f for file in pictures for f in _caught(file, partial(_decoded, read_film, file))] or found


def _decoded(read: Callable[[Path], object], path: Path) -> list[Finding]:
    read(path)
    return []


def _unsupported(files: list[Path]) -> list[Finding]:
    """One note for each ending, as a pack may have hundreds of vector files."""
    alike: dict[str, list[Path]] = {}
    for file in files:
        if file.suffix.lower() in unsupported.ENDINGS:
            alike.setdefault(file.suffix.lower(), []).append(file)
    found = []
    for ending, (first, *more) in alike.items():
        also = f" The same goes for {len(more)} more {ending} file{'s' * (len(more) > 1)}." if more else ""
        found.append(Finding(str(first), 0, "note", "unsupported", f"{unsupported.refusal(first)}{also}"))
    return found


def _sort_of(path: Path) -> str | None:
    """Which of the files that hold no look this is, if any."""
    if (sort := toml.sort_of(path)) is not None:
        return sort if sort in _OTHER_FILES else None
    if tiled.is_map(path):
        return "scene"
    head = read_bytes(path, len(envelope.SIGNATURE)) if path.is_file() else b""
    if head == envelope.SIGNATURE:
        return "save"
    return "grid" if path.suffix.lower() == ".map" and b"type oct" in head.lower() else None


def _is_other(file: Path) -> bool:
    """One that cannot be opened counts, so that it is reported."""
    try:
        return _sort_of(file) is not None
    except TickfolkError:
        return True


def _parts_of(file: Path) -> Iterator[Path]:
    """What is checked only with a scene file: a base that has no map, and its Tiled map, seen from the side."""
    with suppress(TickfolkError):
        if toml.sort_of(file) == "scene":
            data, report = toml.read_toml(file)
            if (base := read_parent(data, file, report)) and not has_map(base.data):
                yield base.path
            written = parse_scene(data, file, report)
            if (terrain := written.file.terrain) and terrain.map:
                yield beside(written.homes.near(terrain.map), terrain.map)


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
    worn = scene._worn_looks()
    worn += [*(prop.look for prop in scene._props), *scene._cosmetics.looks()]
    project.scenes.append(CheckedScene(reader.file, report, kinds, worn))
    spawned = {reader.level.kinds[i].name: i for i in reversed(range(len(reader.file.spawn)))}
    for compiled in scene.world._simulation.compiler.kinds:
        name = compiled.kind.name
        place: Keys = (
            ("looks", name) if name in reader.file.looks else ("spawn", spawned.get(name, 0), "kind")
        )
        looks = scene.looks_of(name)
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


_OTHER_ENDINGS = (".toml", ".tmx", ".tmj", ".json", ".xml", ".map", ".save", ".replay")
_OTHER_FILES: dict[str, Callable[[Path, Project], list[Finding]]] = {
    "kind": _kind,
    "scene": _scene,
    "ground": lambda path, _: [] if read_backdrop(path) else read_tiles(path)[2].findings,
    "grid": lambda path, _: _decoded(movingai.read_map, path),
    "save": lambda path, _: _decoded(lambda file: codec.decode(read_bytes(file), with_replay=True), path),
}
