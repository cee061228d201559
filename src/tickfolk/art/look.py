"""All the frames, clips and programs of one character."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from tickfolk.art.clip import Clip, Track
from tickfolk.art.frame import Frame
from tickfolk.art.program import Program
from tickfolk.core import inputs
from tickfolk.core.errors import UnknownName, suggest

if TYPE_CHECKING:
    from PIL import Image

T = TypeVar("T")


class Named(Mapping[str, T], Generic[T]):
    """A mapping whose names match in any letter case. An exact match goes first.

    `unlisted` items are found by name, but are neither counted nor iterated over.
    """

    def __init__(
        self, items: Iterable[tuple[str, T]], absent: str, unlisted: Iterable[tuple[str, T]] = ()
    ) -> None:
        self._exact = dict(items)
        self._unlisted = dict(unlisted)
        self._folded = {
            name.casefold(): item for name, item in (*self._unlisted.items(), *reversed(self._exact.items()))
        }
        self._absent = absent

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name.casefold() in self._folded

    def __getitem__(self, name: str) -> T:
        if name not in self:
            raise UnknownName(f"{self._absent} {name!r}. {suggest(name, self)}")
        return self._exact.get(name, self._folded[name.casefold()])

    def __iter__(self) -> Iterator[str]:
        return iter(self._exact)

    def __len__(self) -> int:
        return len(self._exact)

    def __repr__(self) -> str:
        return repr(self._exact)


class Look:
    """A character's art, as `load` and `make_look` return it. It never changes, and sprites share it.

    `actions` maps an actor's action to a clip or program of another name. `notes` says what the reader had to
    assume or leave out. `parts` are clips such as `walk_left` that were joined into one of `clips`: they
    still answer to their names. `sounds` has the files that came with it, by the names of their events.
    """

    def __init__(
        self,
        name: str,
        frames: Iterable[Frame],
        clips: Iterable[Clip],
        programs: Iterable[Program] = (),
        actions: Mapping[str, str] | None = None,
        notes: Iterable[str] = (),
        parts: Iterable[Clip] = (),
        sounds: Mapping[str, tuple[Path, ...]] | None = None,
    ) -> None:
        self.name = name
        self.frames = tuple(frames)
        self.clips = Named(
            ((c.name, c) for c in clips), f"The look {name!r} has no clip", ((c.name, c) for c in parts)
        )
        self.programs = Named(((p.name, p) for p in programs), f"The look {name!r} has no program")
        self.actions = Named((actions or {}).items(), f"The look {name!r} maps no action")
        self.notes = tuple(notes)
        self.sounds = dict(sounds or {})
        self._marked: dict[str, set[str]] = {}

    def image(self, frame: int) -> Image.Image:
        """A frame in RGBA at scale 1 on its untrimmed canvas, with no shadow or team colour."""
        from PIL import Image

        chosen = self.frames[inputs.whole(frame, f"The frame of {self.name!r}", 0, len(self.frames) - 1)]
        return Image.fromarray(chosen.body.within(0, 0, *chosen.size))

    def find(self, name: str) -> Clip | Program | None:
        """What a name plays: through `actions` if it is there, then a program before a clip."""
        if name in self.actions:
            name = self.actions[name]
        if name in self.programs:
            return self.programs[name]
        # `get` would word a refusal first, which takes long.
        return self.clips[name] if name in self.clips else None  # noqa: SIM401

    def _markings(self, sort: str) -> set[str]:
        """The names of all its "points", or its "boxes"."""
        if sort not in self._marked:
            self._marked[sort] = {name for frame in self.frames for name in getattr(frame, sort)}
        return self._marked[sort]

    def __repr__(self) -> str:
        return f"<Look {self.name!r}: {len(self.frames)} frames, clips {', '.join(self.clips)}>"


def plain_look(
    name: str, frames: Sequence[Frame], lengths_ms: Iterable[float], notes: Iterable[str] = ()
) -> Look:
    """Its one clip, "default", plays all the frames in turn."""
    return Look(
        name, frames, [Clip("default", (Track(tuple(range(len(frames)))),), tuple(lengths_ms))], notes=notes
    )
