"""Shows one look on a few wanderers. A character pack is shown as a game would use it."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np

from tickfolk.api.loading import load
from tickfolk.api.scene import Scene
from tickfolk.api.world import World
from tickfolk.art.clip import Clip
from tickfolk.art.look import Look
from tickfolk.formats import catalog
from tickfolk.formats.imported import listed
from tickfolk.formats.reader import UnknownOption
from tickfolk.space.grid.grid import Grid
from tickfolk.tools.viewer.director import Director
from tickfolk.view.clip_resolver import clip_name_for
from tickfolk.view.ground import Ground

_TEAMS = ("crimson", "royalblue", "gold", "limegreen")
_LARGEST_FIGURE = 64  # pixels, at which the wanderers are still apart


class Parade(Director):
    """A look that was drawn for a larger world is shrunk."""

    def __init__(self, shown: Scene) -> None:
        super().__init__(shown)
        self._shrinking = _shrinking(shown.looks_of("wanderer")[0])

    def before_draw(self) -> None:
        if self._shrinking > 1:
            self.view.sprites(self.world.actors()).scale = 1 / self._shrinking


def open_parade(path: Path, name: str | None, seed: int | None, options: dict[str, Any]) -> Director:
    """The scene's notes are the look's, after the choices that were made for it."""
    notes = []
    if name is None and (names := catalog.characters_in(path, options)):
        name, *others = names
        if others:
            notes.append(f"Showing {name!r}. To see another, add its name: {listed(map(repr, others))}.")
    try:
        look = load(path, name, **options, mirror=True)
    except UnknownOption:  # a look file or a mod, which is shown as it was written
        return Director(_scene(load(path, name, **options), seed, notes))
    if any(track.mirrored for track in _walk_of(look).tracks):
        notes.append(
            "It is mirrored where a side is not drawn, taking one facing to look right. In a game, give mirror=True."
        )
    if (times := _shrinking(look)) > 1:
        notes.append(f"It is drawn at 1/{times} of its size, to fit the field.")
    return Parade(_scene(look, seed, notes))


def _scene(look: Look, seed: int | None, notes: list[str]) -> Scene:
    """In four team colours."""
    world = World(Grid(np.zeros((11, 20), bool)), seed=1 if seed is None else seed)
    for row, team in enumerate(_TEAMS):
        world.spawn_many("wanderer", np.arange(8) * 64 + 96, 80 + 64 * row, np.arange(8) * 45, team=team)
    shown = Scene(world, {"wanderer": look})
    shown.title, shown.notes = look.name, (*notes, *look.notes)
    shown.camera.zoom = 2
    shown._ground = Ground.plain(world.space)
    return shown


def _walk_of(look: Look) -> Clip:
    """What a wanderer shows as he goes, as a rule."""
    walk = look.find(clip_name_for(look, "walk") or clip_name_for(look, "idle") or "")
    return walk if isinstance(walk, Clip) else next(iter(look.clips.values()))


def _shrinking(look: Look) -> int:
    side: int = max(max(look.frames[number].body.pixels.shape[:2]) for number in _walk_of(look).frames())
    return -(-side // _LARGEST_FIGURE)
