"""Reads the pictures of a folder's layout into frames for each clip, and cuts those that are strips."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tickfolk.art.frame import Frame, Patch
from tickfolk.core.errors import TickfolkError
from tickfolk.core.limits import MAX_FRAMES, MAX_PIXELS
from tickfolk.formats.film import USUAL_MS
from tickfolk.formats.images import read_film
from tickfolk.formats.imported import Imported, Slicer, Tag, clips_of, keyed_apart, listed, plain_frame
from tickfolk.formats.looks import strips, words
from tickfolk.formats.looks.layouts import Layout, left_out
from tickfolk.formats.looks.strips import Cell

ROWS = ("down", "left", "right", "up")


class Feet(NamedTuple):
    """Where frames of that `height` stand."""

    x: float
    y: int
    height: int


class Reels(NamedTuple):
    """The frames of each clip, which have no clips of their own."""

    clips: dict[str, Imported]
    notes: list[str]
    is_cut: bool  # whether any picture was
    faced: list[str]  # the clips whose rows were taken for facings
    numbered: list[str]  # those of numbered strips, such as `Attack1`
    feet: Feet | None


def read_reels(
    folder: Path,
    layout: Layout,
    whole: Container[str] = (),
    rows_face: bool = True,
    slicer: Slicer | None = None,
) -> Reels:
    """Numbered pictures are one clip, unless they are strips or animations: `Attack1` and `Attack2` are then two.

    The pictures of the clips in `whole` are left for the caller to cut, so all of their canvas counts toward the
    limit. With `rows_face`, a sheet of four rows is four facings. A `slicer` cuts every still, in place of guesses.
    """
    budget = _Budget()
    names = {
        path: _numbered(name, path) if len(paths) > 1 else name
        for name, paths in layout.items()
        for path in paths
    }
    kept = {path for name, paths in layout.items() for path in paths if name in whole or names[path] in whole}
    pictures = {path: budget.read(path, trimmed=path not in kept) for path in names}
    notes: list[str] = []
    if slicer:
        cuts = _sliced(pictures, slicer, budget)
    else:
        cells = _cells(layout, {path: art for path, art in pictures.items() if path not in kept}, notes)
        cuts = {path: budget.cut(pictures[path].frames[0], cell, path) for path, cell in cells.items()}
    clips: list[tuple[str, Imported]] = []
    faced: dict[Path, str] = {}
    numbered: list[str] = []
    for name, paths in layout.items():
        is_named_apart = name not in whole and not kept.isdisjoint(paths)
        if not is_named_apart and not any(path in cuts or len(pictures[path].frames) > 1 for path in paths):
            clips.append((name, Imported([pictures[path].frames[0] for path in paths], [], [])))
            continue
        for path in paths:
            own = names[path]
            if path not in cuts:
                clips.append((own, pictures[path]))
                continue
            rows = cuts[path]
            numbered += [own] if len(paths) > 1 else []
            if rows_face and are_facings(own, len(rows[0]), len(rows)):
                faced[path] = own
                clips += [
                    (f"{own}_{way}", Imported(_drawn(row), [], []))
                    for way, row in zip(ROWS, rows, strict=True)
                ]
            else:
                clips.append((own, Imported([frame for row in rows for frame in row], [], [])))
    if faced:
        notes.append(
            f"The four rows of {_names(faced)} are taken to look {', '.join(ROWS)}. For another order, give each "
            "clip its `facings` under `clips`."
        )
    reels = keyed_apart(clips, "clip", notes)
    feet = None
    if cuts or any(path.parent != folder for path in pictures.keys() - kept):
        # A sheet that is left whole tells of the feet only if it is as high as a frame.
        heights = {art.frames[0].size[1] for name, art in reels.items() if name not in whole}
        feet = feet_of({name: art.frames for name, art in reels.items() if art.frames[0].size[1] in heights})
    if feet:
        reels = {name: _standing(art, feet) for name, art in reels.items()}
        notes.append(
            f"The feet are taken to be at y = {feet.y}, where the standing figure ends. Give `hotspot` to move them."
        )
    if others := [repr(path.relative_to(folder).as_posix()) for path in left_out(folder, layout)]:
        notes.append(
            f"Left out, as they are not PNG files: {listed(others)}. Save each as a .png, which may be animated."
        )
    return Reels(reels, notes, bool(cuts), [*faced.values()], numbered, feet)


def are_facings(name: str, columns: int, rows: int) -> bool:
    """Whether the rows of a clip's sheet seem to be those of `ROWS`."""
    return rows == len(ROWS) and columns > 1 and not words.direction_in(name)


def imported(folder: Path, layout: Layout, slicer: Slicer | None = None) -> Imported:
    """All the clips as one file's, for a look file that names the folder as its image."""
    reels = read_reels(folder, layout, slicer=slicer)
    frames: list[Frame] = []
    lengths: list[float] = []
    tags = []
    for name, art in reels.clips.items():
        tags.append(Tag(name, range(len(frames), len(frames) + len(art.frames)), passes=art.passes))
        frames += art.frames
        lengths += art.lengths_ms or [USUAL_MS] * len(art.frames)
    clips = clips_of(tags, lengths, reels.notes)
    return Imported(frames, lengths, clips, reels.notes, sliced=partial(imported, folder, layout))


class _Budget:
    """Holds all the pictures of a folder to the limits of one look. Each is trimmed before the next is read."""

    def __init__(self) -> None:
        self._frames = self._pixels = 0

    def read(self, path: Path, trimmed: bool) -> Imported:
        film = read_film(path)
        frames = [plain_frame((p.shape[1], p.shape[0]), Patch.trimmed(p)) for p in film.pictures]
        kept = [frame.body.pixels for frame in frames] if trimmed else film.pictures
        self._spend(len(frames), sum(picture.size // 4 for picture in kept), path)
        return Imported(frames, film.lengths_ms or [], [], passes=film.passes)

    def cut(self, strip: Frame, cell: Cell, path: Path) -> list[list[Frame]]:
        xs, ys = (range(0, strip.size[axis], cell[axis]) for axis in (0, 1))
        self._spend(len(xs) * len(ys) - 1, 0, path)
        return [[plain_frame(cell, Patch.trimmed(strip.body.within(x, y, *cell))) for x in xs] for y in ys]

    def slice(self, still: Frame, slicer: Slicer, path: Path) -> list[list[Frame]]:
        rows = slicer(still.body.within(0, 0, *still.size), path.name)
        self._spend(sum(map(len, rows)) - 1, 0, path)
        return [
            [plain_frame((cell.shape[1], len(cell)), Patch.trimmed(cell)) for cell in row] for row in rows
        ]

    def _spend(self, frames: int, pixels: int, path: Path) -> None:
        self._frames += frames
        self._pixels += pixels
        if self._frames > MAX_FRAMES or self._pixels > MAX_PIXELS:
            raise TickfolkError(
                f"The folder passes {MAX_FRAMES:,} frames or {MAX_PIXELS:,} pixels here. Split it.", path
            )


def _sliced(pictures: dict[Path, Imported], slicer: Slicer, budget: _Budget) -> dict[Path, list[list[Frame]]]:
    """The rows of each still that has several cells. A still of one cell is replaced by that in `pictures`."""
    cuts = {}
    for path, art in pictures.items():
        if len(art.frames) == 1:
            rows = budget.slice(art.frames[0], slicer, path)
            if len(rows) * len(rows[0]) > 1:
                cuts[path] = rows
            else:
                pictures[path] = replace(art, frames=rows[0])
    return cuts


def _cells(layout: Layout, pictures: dict[Path, Imported], notes: list[str]) -> dict[Path, Cell]:
    """The size of a frame in each picture that is to be cut.

    Pictures of one height are cut if a strip among them is named for an action or a direction, and is not one of a
    numbered series, which is likely frames already. Any other guess is only a note.
    """
    cells: dict[Path, Cell] = {}
    by_height: dict[int, dict[Path, Frame]] = {}
    for path, art in pictures.items():
        still = art.frames[0]
        if len(art.frames) == 1 and (cell := strips.stated_cell(path.stem, still.size)):
            cells |= {path: cell} if cell != still.size else {}
        elif len(art.frames) == 1:
            by_height.setdefault(still.size[1], {})[path] = still
    if cells:
        notes.append(f"Cut into frames as their names say: {_names(cells)}.")
    alone = {paths[0]: name for name, paths in layout.items() if len(paths) == 1}
    is_character = words.tell_of_a_character(layout)
    telling = {path for path, name in alone.items() if is_character and words.tell_of_a_character([name])}
    guesses: dict[tuple[Cell, bool], list[Path]] = {}
    for stills in by_height.values():
        if alone.keys().isdisjoint(stills):
            continue
        found = strips.guessed_cells([*stills.values()], squares=not telling.isdisjoint(stills))
        cut = {path: cell for path, cell in zip(stills, found, strict=True) if cell}
        is_sure = not telling.isdisjoint(cut)
        for path, cell in cut.items():
            if is_sure or path in alone:
                guesses.setdefault((cell, is_sure), []).append(path)
        cells |= cut if is_sure else {}
    for ((wide, tall), is_sure), paths in guesses.items():
        notes.append(
            f"Cut into frames of {wide} by {tall}, which is a guess: {_names(paths)}. Give `cell` for another size."
            if is_sure
            else uncut(paths, (wide, tall))
        )
    return cells


def uncut(paths: Iterable[Path], cell: Cell) -> str:
    return f"Left whole, but perhaps several frames: {_names(paths)}. Try a `cell` of {cell[0]} by {cell[1]}."


def _names(paths: Iterable[Path]) -> str:
    return listed(repr(path.name) for path in paths)


def _numbered(name: str, path: Path) -> str:
    """The clip's name, and the number that ends the file's."""
    stem = strips.plain_stem(path.stem)
    number = words.words_of(stem)[-1:]
    return stem if stem.casefold().startswith(name.casefold()) else "_".join([name, *number])


def _drawn(row: list[Frame]) -> list[Frame]:
    """Without the empty cells that fill up a short row."""
    return row[: max((i for i, frame in enumerate(row) if frame.body.pixels.size), default=0) + 1]


def feet_of(clips: Mapping[str, Sequence[Frame]]) -> Feet | None:
    """Packs leave room under the feet, which are on the lowest row that the idle draws. None if there is no room."""
    first = {
        action: frames for name, frames in reversed([*clips.items()]) for action in words.actions_in(name)
    }
    frames = next((first[action] for action in ("idle", "stand", "walk", "run") if action in first), ())
    y = max((frame.body.y + len(frame.body.pixels) for frame in frames), default=0)
    return Feet(frames[0].hotspot[0], y, frames[0].size[1]) if frames and 0 < y < frames[0].size[1] else None


def _standing(art: Imported, feet: Feet) -> Imported:
    frames = [
        replace(f, hotspot=(f.hotspot[0], feet.y)) if f.size[1] == feet.height else f for f in art.frames
    ]
    return replace(art, frames=frames)
