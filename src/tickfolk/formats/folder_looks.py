"""The looks of a folder by name, and the one that is meant when no name is given."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any, NoReturn

from tickfolk.art.look import Look, Named
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.formats import series, tiled, toml, unsupported
from tickfolk.formats.folders import Source, sources_in, walk
from tickfolk.formats.imported import listed
from tickfolk.formats.looks import layouts, plain_pictures
from tickfolk.formats.looks.actions import character_of
from tickfolk.formats.reader import Format

Loader = Callable[[], Look]


def look_files(folder: Path) -> Named[Path]:
    return Named(
        ((toml.stem_of(path), path) for path in series.files_in(folder) if toml.is_look_file(path)), ""
    )


class FolderLooks:
    """`load_file` takes a path, a name or None, and the options."""

    def __init__(
        self,
        folder: Path,
        options: dict[str, Any],
        formats: Sequence[Format],
        load_file: Callable[[Path, str | None, dict[str, Any]], Look],
    ) -> None:
        self._folder, self._options, self._formats, self._load_file = folder, options, formats, load_file

    def every(self) -> Named[Loader]:
        """A way to load each look, with those of the options that it takes."""
        return self._loaders(self._sources(), self._options_of)

    def characters(self) -> list[str]:
        """Their names, the likeliest first; or, if there is none, those of all its looks."""
        sources = self._sources()
        likely = [s for s in sources if s.is_character or (s.path == self._folder and s.is_animated)]
        return list(self._loaders(likely or sources, self._options_of))

    def _options_of(self, source: Source) -> dict[str, Any]:
        return source.options_among(self._options, self._formats)

    def load(self, name: str | None) -> Look:
        """With no name: the folder's one look file, or else its own pictures, or else the one character below it."""
        files = look_files(self._folder)
        if name is None and len(files) > 1:
            self._ask_for_a_name(list(files))
        if files and (name is None or name in files):
            return self._load_file(files[name or next(iter(files))], None, self._options)
        if name is None:
            return self._own_pictures() or self._only_character()
        loaders = self._loaders(self._sources(), lambda source: self._options)
        if name not in loaders:
            look = next(iter(loaders.values()))() if len(loaders) == 1 else self._own_pictures()
            if look and (character := character_of(look, name, self._options.get("actions", {}))):
                return character
        return loaders[name]()

    def _own_pictures(self) -> Look | None:
        """Not if they only show the pack off, or are all sheets of the files beside them; unless `cell` cuts them.

        A tileset takes none away, as its pictures may be the frames of a series.
        """
        formats = [known for known in self._formats if known.claims is not tiled.is_tileset]
        own = [source for source in sources_in(self._folder, formats, deep=False) if source.layout]
        layout = layouts.layout_of(self._folder)
        if not layout or (
            "cell" not in self._options and (not own or all(map(layouts.is_advert, own[0].layout)))
        ):
            return None
        look = plain_pictures.load_folder(self._folder, layout, self._folder.resolve().name, **self._options)
        used = {path.relative_to(self._folder).parts[0] for paths in layout.values() for path in paths}
        return _telling_of(
            look,
            [p.name for p in series.folders_in(self._folder) if p.name not in used and layouts.layout_of(p)],
        )

    def _only_character(self) -> Look:
        sources = self._sources()
        likely = [source for source in sources if source.is_character] or sources
        if len({(source.path.parent, source.path.stem) for source in likely}) == 1:
            likely = likely[:1]  # an editor's file and its export
        loaders = self._loaders(likely, lambda source: self._options)
        if len(loaders) != 1:
            self._ask_for_a_name(list(loaders))
        (only,) = loaders.values()
        return _telling_of(only(), [source.name for source in sources[len(likely) :]])

    def _ask_for_a_name(self, names: list[str]) -> NoReturn:
        raise TickfolkError(
            f"The folder has {len(names)} looks, so name one. {suggest('', names)}", self._folder
        )

    def _sources(self) -> list[Source]:
        if found := sources_in(self._folder, self._formats):
            return found
        files = (file for folder in walk(self._folder) for file in series.files_in(folder))
        if foreign := next((file for file in files if file.suffix.lower() in unsupported.ENDINGS), None):
            raise TickfolkError(
                f"The folder has no look that can be read. {unsupported.refusal(foreign)}", foreign
            )
        raise TickfolkError(
            "No look was found in this folder, or below it. Name one with art in it.", self._folder
        )

    def _loaders(
        self, sources: list[Source], options_of: Callable[[Source], dict[str, Any]]
    ) -> Named[Loader]:
        """A look also answers to a part of its path that no other has, with or without the ending."""
        loaders: dict[str, Loader] = {}
        others: list[tuple[str, Loader]] = []
        stems = Counter(PurePosixPath(source.name).stem.casefold() for source in sources)
        for source in sources:
            short = PurePosixPath(source.name)
            is_shared = stems[short.stem.casefold()] > 1 and short.stem != source.name
            options = options_of(source)
            if source.format is None:
                name = source.name if is_shared else short.name
                own = {
                    source.name: partial(
                        plain_pictures.load_folder, source.path, source.layout, name, **options
                    )
                }
                films = [paths[0] for paths in source.layout.values() if paths[0].suffix.lower() != ".png"]
                others += [
                    (n, partial(self._load_file, p, None, options)) for p in films for n in (p.name, p.stem)
                ]
            elif source.path.is_dir():
                own = self._of_mod(source, source.format, options, is_alone=len(sources) == 1)
            else:
                own = {source.name: partial(self._of_file, source, options, is_shared)}
            for name, loader in own.items():
                loaders.setdefault(name, loader)
                place = PurePosixPath(name)
                others += [
                    (other, loader) for other in {*place.parts, place.stem, name.removesuffix(place.suffix)}
                ]
        counts = Counter(name.casefold() for name, _ in others)
        unique = [(name, loader) for name, loader in others if counts[name.casefold()] == 1]
        return Named(loaders.items(), f"{str(self._folder)!r} has no look", unique)

    def _of_file(self, source: Source, options: dict[str, Any], is_shared: bool) -> Look:
        """Where files share a name, each look is called by its path."""
        look = self._load_file(source.path, None, options)
        look.name = source.name if is_shared else look.name
        return look

    def _of_mod(
        self, source: Source, known: Format, options: dict[str, Any], is_alone: bool
    ) -> dict[str, partial[Look]]:
        """One that cannot be listed is a look that fails to load, so that it hides no other."""
        known.require(options, source.path)
        try:
            names = known.names(source.path, **options) if known.names else []
        except TickfolkError:
            if is_alone:
                raise
            return {source.name: partial(known.load, source.path, None, **options)}
        above = "" if source.path == self._folder else f"{source.name}/"
        return {above + name: partial(known.load, source.path, name, **options) for name in names}


def _telling_of(look: Look, others: list[str]) -> Look:
    if others:
        look.notes += (f"Left out, as they seem to be looks of their own: {listed(map(repr, others))}.",)
    return look
