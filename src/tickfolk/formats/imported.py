"""What the importers of sprite files have in common: frames that are already cut, tags and slices."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from tickfolk.art.clip import Clip, Direction, Track
from tickfolk.art.frame import Box, Frame, Patch, Pixels, Point
from tickfolk.core.errors import TickfolkError

T = TypeVar("T")
Slicer = Callable[[Pixels, str], list[list[Pixels]]]  # from a picture and its name to its rows of cells
DIRECTIONS: tuple[Direction, ...] = ("forward", "reverse", "pingpong", "pingpong_reverse")
HOTSPOT_SLICES = ("hotspot", "origin", "pivot", "anchor")
_MOST_LISTED = 6


@dataclass(frozen=True, slots=True)
class Imported:
    """A file's frames, with its clips under their own names: those of several facings are not yet joined."""

    frames: list[Frame]
    lengths_ms: list[float]  # of each frame
    clips: list[Clip]
    notes: list[str] = field(default_factory=list)
    actions: Mapping[str, str] = field(default_factory=dict)
    passes: int = 0  # of a clip that is made of these frames
    sliced: Callable[[Slicer], Imported] | None = None  # reads it again, where the cells were only guessed


class Tag(NamedTuple):
    """A named run of frames. 0 passes is endless."""

    name: str
    frames: Sequence[int]
    direction: Direction = "forward"
    passes: int = 0


class SliceKey(NamedTuple):
    """Holds from its frame until the next key. The pivot counts from the box's corner."""

    frame: int
    box: Box
    pivot: tuple[float, float] | None


def plain_frame(size: tuple[int, int], body: Patch) -> Frame:
    """A frame that stands on the middle of its bottom edge."""
    return Frame(size, body, (size[0] // 2, size[1]))


def apart(names: Sequence[str], noun: str, notes: list[str]) -> list[str]:
    """The names, made to differ in any letter case: a second `fall` is `fall_2`."""
    written = {name.casefold() for name in names}
    counts: dict[str, int] = {}
    found = []
    for given in names:
        name = given or noun
        if (key := name.casefold()) in counts:
            counts[key] += 1
            while f"{key}_{counts[key]}" in written:
                counts[key] += 1
            name = f"{name}_{counts[key]}"
            notes.append(f"More than one {noun} is named {given!r}, so a later one is {name!r}.")
        counts.setdefault(key, 1)
        found.append(name)
    return found


def keyed_apart(pairs: Sequence[tuple[str, T]], noun: str, notes: list[str]) -> dict[str, T]:
    """Each thing by its name, as `apart` leaves that."""
    names = apart([name for name, _ in pairs], noun, notes)
    return {name: thing for name, (_, thing) in zip(names, pairs, strict=True)}


def clips_of(tags: Sequence[Tag], lengths_ms: Sequence[float], notes: list[str]) -> list[Clip]:
    """A clip for each tag. With no tags, all the frames are the clip "default"."""
    tags = tags or [Tag("default", range(len(lengths_ms)))]
    notes += _nesting(tags)
    clips = []
    for name, tag in zip(apart([tag.name for tag in tags], "tag", notes), tags, strict=True):
        frames = tuple(tag.frames)
        lengths = tuple(lengths_ms[frame] for frame in frames)
        clips.append(Clip(name, (Track(frames),), lengths, direction=tag.direction, passes=tag.passes))
    return clips


def _nesting(tags: Sequence[Tag]) -> list[str]:
    """A note for each tag with others inside it. Aseprite plays those by their own repeats and directions."""
    spans = [(tag.frames, tag.name) for tag in tags if isinstance(tag.frames, range)]
    inner: dict[tuple[range, str], list[str]] = {}
    outer = range(0), ""
    for span, name in sorted(spans, key=lambda one: (one[0].start, -one[0].stop)):
        if span.stop > outer[0].stop:
            outer = span, name
        elif span != outer[0]:
            inner.setdefault(outer, []).append(name)
    return [
        f"The tag {name!r} has {listed(map(repr, names))} inside it. Each is a clip of its own, and "
        f"{name!r} plays those frames as it does its others, without an inner tag's repeat or direction."
        for (_, name), names in inner.items()
    ]


def listed(names: Iterable[str]) -> str:
    """The first few, for a note."""
    names = list(names)
    more = len(names) - _MOST_LISTED
    return ", ".join(names[:_MOST_LISTED]) + (f" and {more} more" if more > 0 else "")


def tagged_frames(name: str, first: int, last: int, count: int, notes: list[str]) -> range:
    """The frames of a tag, which may run past the last of the file's `count`."""
    if not 0 <= first <= last or first >= count:
        raise TickfolkError(
            f"The tag {name!r} runs from frame {first} to {last}, but there are only 0 to {count - 1}. "
            "Mend the tag, or export all the frames."
        )
    if last >= count:
        notes.append(f"The tag {name!r} runs to frame {last}, past the last, so it ends at {count - 1}.")
    return range(first, min(last + 1, count))


def with_slices(
    frames: list[Frame], slices: Sequence[tuple[str, Iterable[SliceKey]]], notes: list[str]
) -> list[Frame]:
    """A slice is a box, and its pivot a point. One pixel with a pivot is only a point."""
    if not slices:
        return frames
    hotspots = [frame.hotspot for frame in frames]
    points: list[dict[str, Point]] = [{} for _ in frames]
    boxes: list[dict[str, Box]] = [{} for _ in frames]
    for name, given in keyed_apart(slices, "slice", notes).items():
        keys = sorted(given, key=lambda key: key.frame)
        ends = [*(key.frame for key in keys[1:]), len(frames)]
        for (start, box, pivot), end in zip(keys, ends, strict=False):
            left, top, width, height = box
            x, y = pivot or (width // 2, height // 2)
            for number in range(start, min(end, len(frames))) if width and height else ():
                if name.casefold() in HOTSPOT_SLICES:
                    hotspots[number] = (left + x, top + y)
                    continue
                if pivot:
                    points[number][name] = (left + x, top + y, 0)
                if not pivot or (width, height) != (1, 1):
                    boxes[number][name] = box
    return [
        replace(frame, hotspot=hotspots[i], points=points[i], boxes=boxes[i])
        for i, frame in enumerate(frames)
    ]
