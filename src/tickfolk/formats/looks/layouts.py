"""Which pictures of a folder, and of the folders in it, make up which clip. It goes by names alone."""

from __future__ import annotations

from collections.abc import Container
from pathlib import Path

from tickfolk.formats import images, series
from tickfolk.formats.imported import keyed_apart
from tickfolk.formats.looks import words
from tickfolk.formats.looks.strips import plain_stem

Layout = dict[str, list[Path]]  # the pictures of each clip, in order

MAX_DEPTH = 3  # as in walk/left/PNG/0.png
_WRAPPERS = {"png", "sequences", "sprites", "sprite", "frames", "images", "poses", "animations"}
_ADVERTS = {"preview", "sample", "cover", "thumbnail", "screenshot", "mockup", "coupon"}


def layout_of(folder: Path, used: Container[Path] = ()) -> Layout:
    """The folder's own series, and then those of its folders that stand for an action or a direction.

    A folder with a character of its own in it is left out, and so are the `used` pictures.
    """
    own = _series_in(folder, used, is_clip=False)
    below = {inner.name: found for inner in series.folders_in(folder) if (found := _below(inner, used, 1))}
    taken = [name for name, found in below.items() if _is_named_clip(name, found)]
    plain = [name for name, found in below.items() if name not in taken and _is_one_series(found)]
    if taken or (not own and len(plain) == len(below)):
        taken = [name for name in below if name in taken or name in plain]
        own = {name: paths for name, paths in own.items() if not is_advert(name)}
    clips = [*own.items(), *(clip for name in taken for clip in below[name].items())]
    return keyed_apart(clips, "clip", [])


def left_out(folder: Path, layout: Layout) -> list[Path]:
    """The pictures among the layout's that are not in it for being no PNG files.

    Neither a shop picture counts, nor one that is named after a clip, or a picture of one, in its folder.
    """
    taken = {path for paths in layout.values() for path in paths}
    names: dict[Path, set[str]] = {}
    for clip, paths in layout.items():
        for path in paths:
            stem = plain_stem(path.stem)
            own = {name.casefold() for name in (clip, path.parent.name, stem, series.unnumbered(stem))}
            for above in path.relative_to(folder).parents:
                names.setdefault(folder / above, set()).update(own)
    return [
        path
        for inner in sorted(names)
        for path in _pictures_in(inner)
        if path.suffix.lower() != ".png"
        and path not in taken
        and plain_stem(path.stem).casefold() not in names[inner]
        and not is_advert(path.stem)
    ]


def is_advert(name: str) -> bool:
    """Whether it is the picture that shows a pack in the shop."""
    return not _ADVERTS.isdisjoint(words.words_of(name))


def is_wrapper(name: str) -> bool:
    """Whether a folder's name, such as "PNG Sequences", says nothing of what is in it."""
    return _WRAPPERS.issuperset(words.words_of(name))


def _pictures_in(folder: Path) -> list[Path]:
    return [path for path in series.files_in(folder) if path.suffix.lower() in images.ENDINGS]


def _series_in(folder: Path, used: Container[Path], is_clip: bool) -> Layout:
    """The PNG files. With none, other pictures do, if they are numbered or named for actions."""
    pictures = [path for path in _pictures_in(folder) if path not in used]
    pngs = [path for path in pictures if path.suffix.lower() == ".png"]
    found = series.grouped(pngs or pictures, plain_stem)
    is_numbered = any(len({path.stem for path in paths}) > 1 for paths in found.values())
    return found if pngs or is_clip or is_numbered or words.tell_of_a_character(found) else {}


def _below(folder: Path, used: Container[Path], depth: int, prefix: str = "") -> Layout:
    """The series in a folder and under it. Each is named by its folders, and by what its files' names add to that."""
    name = prefix if prefix and is_wrapper(folder.name) else _joined(prefix, folder.name)
    own = _series_in(folder, used, is_clip=words.tell_of_a_character([name]))
    clips = [
        (name if len(own) == 1 and not _adds_to(name, file) else _joined(name, file), paths)
        for file, paths in own.items()
    ]
    for inner in series.folders_in(folder) if depth < MAX_DEPTH else ():
        clips += _below(inner, used, depth + 1, name).items()
    clips.sort(key=lambda clip: len(clip[1]) == 1)  # frames keep a name that their sheet has too
    return keyed_apart(clips, "clip", [])


def _adds_to(name: str, file: str) -> bool:
    """Whether a series' name gives an action or a direction where its folders give none."""
    has_direction = words.direction_in(file) and not words.direction_in(name)
    return bool(has_direction or (words.actions_in(file) and not words.actions_in(name)))


def _joined(name: str, more: str) -> str:
    """`walk` and `walk_left` make `walk_left`; `left` and `walk` make `left_walk`."""
    known, given = set(words.words_of(name)), set(words.words_of(more))
    if known <= given:
        return more
    return name if more == "default" or given <= known else f"{name}_{more}"


def _is_named_clip(name: str, found: Layout) -> bool:
    """`Run`, `down_idle` and `Idle Blinking` are; `Flying eye`, with several actions in it, is not."""
    direction = words.direction_in(name)
    rest = [word for word in words.words_of(direction.rest if direction else name) if not word.isdigit()]
    if all(map(words.action_of, rest)):
        return bool(rest or direction)
    named = words.actions_in(name)
    return bool(named or (direction and direction.word in ("left", "right", "up", "down"))) and all(
        words.actions_in(clip) <= named for clip in found
    )


def _is_one_series(found: Layout) -> bool:
    """One clip in one or more facings, under a name that says nothing that we know."""
    names = {direction.rest if (direction := words.direction_in(clip)) else clip for clip in found}
    return len(names) == 1 and not any(map(words.actions_in, found))
