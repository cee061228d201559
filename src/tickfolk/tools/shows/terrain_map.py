"""Any picture of a terrain, as a scene for the animals."""

from __future__ import annotations

from pathlib import Path

from tickfolk import Scene, World, load_terrain
from tickfolk.formats import stock, toml

_SCREEN = (1280, 720)
_SEA_ROWS = 24  # of a map that names no water line


def scene_of_map(path: Path, seed: int | None) -> Scene:
    """All of the map in view, with the sea at its foot and the demo's sounds."""
    terrain = load_terrain(path)
    terrain.water = terrain.height - min(_SEA_ROWS, terrain.height // 32)
    scene = Scene(World(terrain, 50, 1 if seed is None else seed))
    scene.title = path.stem
    scene.camera.size = _SCREEN
    scene.camera.zoom = min(_SCREEN[0] / terrain.width, _SCREEN[1] / terrain.height, 2)
    sounds = toml.read_toml(stock.find("scene", "animals"))[0]["sounds"]
    scene.sounds = {event: stock.find("sound", name) for event, name in sounds.items()}
    return scene
